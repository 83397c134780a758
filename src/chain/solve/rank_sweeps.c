/* With P the links' matrix, in which a page without links has a row of zeros, the ranks are in
 * proportion to the solution of y = 1 + d y P. If some y' leaves the residual r, its error is
 * r (I - dP)^-1, and that inverse has no negative entry. So |r| <= ε everywhere puts each entry of
 * y' within a share ε of the truth. A much-linked page is too large for that in doubles, but
 * |r| <= δ y costs only δ times the number of links after which all surfers have jumped. */
#include "chain/solve/rank_sweeps.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>

#define TOLERANCE 1e-9
#define SWEEPS_BETWEEN_REVIEWS 25

/* Pages with more links into them than this are not told apart when sorting. */
#define SORTED_DEGREES 64

typedef struct __attribute__((packed, aligned(4))) {
    double chance; /* damping included */
    State source;
} Inlink;

typedef struct {
    double leaving; /* 1 - the chance of its self-link */
    State degree;   /* the links into it */
    bool dead_end;
} Page;

/* The pages are renumbered by rising degree. That makes the length of each inner loop predictable,
 * and sweeps a page after most of those that feed it. */
typedef struct {
    State size;
    State *place; /* the new number of each page */
    Page *pages;
    Inlink *links; /* page after page, without self-links */
} Inlinks;

static void inlinks_clear(Inlinks *in)
{
    g_free(in->place);
    g_free(in->pages);
    g_free(in->links);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inlinks, inlinks_clear)

/* Sets the places and the degrees. Gives, by old number, where each page's links begin. */
static size_t *sort_pages(Inlinks *in, const Chain *links)
{
    g_autofree State *degree = g_new0(State, in->size);
    for (State from = 0; from < in->size; from++)
        for (size_t e = links->row_start[from]; e < links->row_start[from + 1]; e++)
            degree[links->target[e]] += links->target[e] != from;
    State next_page[SORTED_DEGREES + 2] = {0};
    size_t next_link[SORTED_DEGREES + 2] = {0};
    for (State page = 0; page < in->size; page++)
        next_page[MIN(degree[page], SORTED_DEGREES) + 1]++;
    for (size_t kind = 0; kind < SORTED_DEGREES; kind++) {
        next_link[kind + 1] = next_link[kind] + kind * next_page[kind + 1];
        next_page[kind + 1] += next_page[kind];
    }
    size_t *begin = g_new(size_t, in->size);
    for (State page = 0; page < in->size; page++) {
        State kind = MIN(degree[page], SORTED_DEGREES);
        in->place[page] = next_page[kind]++;
        in->pages[in->place[page]].degree = degree[page];
        begin[page] = next_link[kind];
        next_link[kind] += degree[page];
    }
    return begin;
}

static Inlinks inlinks_of(const Chain *links, double damping, double jump)
{
    State size = links->size;
    Inlinks in = {size, g_new(State, size), memory_new(Page, size),
                  memory_new(Inlink, chain_edge_count(links) + 1)};
    g_autofree size_t *next = sort_pages(&in, links);
    for (State from = 0; from < size; from++) {
        size_t begin = links->row_start[from], end = links->row_start[from + 1];
        double leaving = begin == end ? 1 : jump;
        for (size_t e = begin; e < end; e++) {
            if (links->target[e] == from)
                continue;
            Inlink link = {damping * links->probability[e], in.place[from]};
            in.links[next[links->target[e]]++] = link;
            leaving += link.chance;
        }
        in.pages[in.place[from]].leaving = leaving;
        in.pages[in.place[from]].dead_end = begin == end;
    }
    return in;
}

/* The iterate is in proportion to y: `unit` is what jumps to each page, the 1 of the equation. */
typedef struct {
    double *y;
    double unit;
    double jump;
    double relative; /* the δ that the bound allows */
} Iterate;

/* One sweep, after which as much jumps in as jumps away: that removes the error in the total, which
 * would fade slowest. Gives the largest change, in units of what the bound allows. */
static double sweep(const Inlinks *in, Iterate *iterate)
{
    const double jumping[] = {iterate->jump, 1};
    double *y = iterate->y, unit = iterate->unit, relative = iterate->relative;
    double worst = 0, jumped = 0;
    const Inlink *link = in->links;
    for (State i = 0; i < in->size; i++) {
        Page page = in->pages[i];
        double inflow = unit;
        for (const Inlink *end = link + page.degree; link < end; link++)
            inflow += link->chance * y[link->source];
        double change = fabs(inflow - y[i] * page.leaving), next = inflow / page.leaving;
        double allowed = TOLERANCE * unit + relative * next;
        if (G_UNLIKELY(change > worst * allowed))
            worst = change / allowed;
        y[i] = next;
        jumped += next * jumping[page.dead_end];
    }
    if (worst > 1)
        iterate->unit = jumped / in->size;
    return worst;
}

/* The residuals, summed with compensation and with room for the rounding of the chances. */
static bool meets_bound(const Inlinks *in, const Iterate *iterate)
{
    const double *y = iterate->y;
    const Inlink *link = in->links;
    for (State i = 0; i < in->size; i++) {
        double inflow = iterate->unit, lost = 0, outflow = y[i] * in->pages[i].leaving;
        for (const Inlink *end = link + in->pages[i].degree; link < end; link++) {
            double term = link->chance * y[link->source] - lost, sum = inflow + term;
            lost = (sum - inflow) - term;
            inflow = sum;
        }
        double residual = fabs(inflow - outflow) + 6 * DBL_EPSILON * outflow;
        if (!(residual <= TOLERANCE * iterate->unit + iterate->relative * y[i]))
            return false;
    }
    return iterate->unit > DBL_MIN / DBL_EPSILON;
}

static Values *ranks_of(const Inlinks *in, const double *y)
{
    Values *rank = values_new(in->size, false);
    long double sum = 0;
    for (State i = 0; i < in->size; i++)
        sum += (long double)y[i];
    for (State page = 0; page < in->size; page++)
        rank->real[page] = y[in->place[page]] / (double)sum;
    return rank;
}

Values *rank_by_sweeps(const Chain *links, double damping, double jump, int max_sweeps,
                       Progress *progress, GError **error)
{
    g_auto(Inlinks) in = inlinks_of(links, damping, jump);
    g_autofree double *y = g_new(double, in.size);
    for (State page = 0; page < in.size; page++)
        y[page] = 1;

    /* After so many links, the surfers who have not yet jumped add under 1 to any entry. */
    double horizon =
        jump > 0 ? 1 + (log(links->size) - 2 * log(jump) + 8) / jump : (double)INFINITY;
    Iterate iterate = {y, jump > 0 ? jump : 1, jump, TOLERANCE / horizon};
    double first = 0, reviewed = (double)INFINITY;
    progress_begin(progress, "Ranking");
    for (int count = 1; count <= max_sweeps; count++) {
        double change = sweep(&in, &iterate);
        if (change <= 1 && meets_bound(&in, &iterate))
            return ranks_of(&in, y);
        first = fmax(first, change);
        if (!progress_update(progress, change > 1 ? 1 - log(change) / log(first) : 1, error))
            return NULL;
        if (count % SWEEPS_BETWEEN_REVIEWS != 0)
            continue;
        double reviews_left = (double)(max_sweeps - count) / SWEEPS_BETWEEN_REVIEWS;
        if (!(change < reviewed && change * pow(change / reviewed, reviews_left) <= 1))
            break;
        reviewed = change;
    }
    return fail_null(error, ERROR_UNSOLVED,
                     "no method can vouch for the ranks at this damping; lower it");
}
