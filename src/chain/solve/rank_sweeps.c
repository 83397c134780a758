/* With P the links' matrix, in which a page without links has a row of zeros, the ranks are in
 * proportion to the solution of y = 1 + d y P. If some y' leaves the residual r, its error is
 * r (I - dP)^-1, and that inverse has no negative entry. So |r| <= ε everywhere puts each entry of
 * y' within a share ε of the truth. A much-linked page is too large for that in doubles, but
 * |r| <= δ y costs only δ times the number of links after which all surfers have jumped.
 * If jumps favour some pages, a weight for each takes the place of the 1, in the bound too. */
#include "chain/solve/rank_sweeps.h"

#include "base/memory.h"
#include "chain/solve/linear/vector.h"

#include <float.h>
#include <math.h>

#define TOLERANCE 1e-9
#define SWEEPS_BETWEEN_REVIEWS 25

/* Pages with more links into them than this are not told apart when sorting. */
#define SORTED_DEGREES 64

#define SMALLEST_SHARE 1e-6

/* The iterate starts at this size, so that no rank that is large enough to show underflows. */
#define START_SIZE 0x1p500

/* Most links of a page have one and the same chance, its share. So the unknown is what the page
 * sends along each, y times the share, and such a plain link is just the number of its source. */
typedef struct {
    State source;
    double shares; /* its chance, in shares of its source */
} WeightedLink;

typedef struct {
    double leaving;        /* 1 - the chance of its self-link, in shares */
    double jumping;        /* the chance of a jump from it, in shares */
    State plain, weighted; /* the links into it */
} Page;

/* The pages are renumbered by rising degree. That makes the length of each inner loop predictable,
 * and sweeps a page after most of those that feed it. */
typedef struct {
    State size;
    State *place; /* the new number of each page */
    Page *pages;
    State *plain; /* the links into page after page, without self-links */
    WeightedLink *weighted;
    double damping;
} Inlinks;

static void inlinks_clear(Inlinks *in)
{
    g_free(in->place);
    g_free(in->pages);
    g_free(in->plain);
    g_free(in->weighted);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inlinks, inlinks_clear)

static double share_of(const Chain *links, State page)
{
    size_t first = links->row_start[page];
    bool usable = first < links->row_start[page + 1] && links->probability[first] >= SMALLEST_SHARE;
    return usable ? links->probability[first] : 1;
}

/* Sets the places. Turns each page's counts of links into where those begin, and gives how many
 * weighted links there are. */
static guint32 sort_pages(Inlinks *in, guint32 *plain, guint32 *weighted)
{
    State next_page[SORTED_DEGREES + 2] = {0};
    guint32 next_link[SORTED_DEGREES + 2] = {0};
    for (State page = 0; page < in->size; page++)
        next_page[MIN(plain[page], SORTED_DEGREES) + 1]++;
    for (State kind = 0; kind < SORTED_DEGREES; kind++) {
        next_link[kind + 1] = next_link[kind] + kind * next_page[kind + 1];
        next_page[kind + 1] += next_page[kind];
    }
    for (State page = 0; page < in->size; page++) {
        State degree = plain[page], kind = MIN(degree, SORTED_DEGREES);
        State place = in->place[page] = next_page[kind]++;
        in->pages[place] = (Page){.plain = degree, .weighted = weighted[page]};
        plain[page] = next_link[kind];
        next_link[kind] += degree;
    }
    guint32 weighted_count = 0;
    for (State place = 0; place < in->size; weighted_count += in->pages[place++].weighted)
        weighted[place] = weighted_count;
    return weighted_count;
}

static Inlinks inlinks_of(const Chain *links, double damping, double jump)
{
    State size = links->size;
    Inlinks in = {size,
                  g_new0(State, size),
                  memory_new(Page, size),
                  memory_new(State, chain_edge_count(links) + 1),
                  NULL,
                  damping};
    g_autofree guint32 *plain = g_new0(guint32, size), *weighted = g_new0(guint32, size);
    for (State from = 0; from < size; from++) {
        double share = share_of(links, from);
        for (size_t e = links->row_start[from]; e < links->row_start[from + 1]; e++)
            (links->probability[e] == share ? plain : weighted)[links->target[e]] +=
                links->target[e] != from;
    }
    in.weighted = g_new0(WeightedLink, (size_t)sort_pages(&in, plain, weighted) + 1);

    for (State from = 0; from < size; from++) {
        size_t begin = links->row_start[from], end = links->row_start[from + 1];
        double share = share_of(links, from), shares = 0;
        State source = in.place[from];
        for (size_t e = begin; e < end; e++) {
            State to = links->target[e];
            if (to == from)
                continue;
            if (links->probability[e] == share) {
                in.plain[plain[to]++] = source;
                shares++;
            } else {
                WeightedLink link = {source, links->probability[e] / share};
                in.weighted[weighted[in.place[to]]++] = link;
                shares += link.shares;
            }
        }
        Page *page = &in.pages[source];
        page->jumping = begin == end ? 1 : jump / share;
        page->leaving = page->jumping + damping * shares;
    }
    return in;
}

typedef struct {
    double *sent;         /* in proportion to y times the share */
    double unit;          /* what jumps to each page: the 1 of the equation, in that proportion */
    double relative;      /* the δ that the bound allows */
    double unseen;        /* a residual that adds nothing that could show */
    const double *weight; /* of a jump to each page, 1 on average; NULL if all are 1 */
} Iterate;

static inline double jumps_to(const Iterate *iterate, State page)
{
    return iterate->weight ? iterate->unit * iterate->weight[page] : iterate->unit;
}

/* After so many links, the surfers who have not yet jumped add less than its size to any entry. */
static double links_to_forget(const Inlinks *in, const Iterate *iterate, double jump)
{
    double least = iterate->unit;
    for (State i = 0; iterate->weight && i < in->size; i++)
        if (iterate->sent[i] > 0 && iterate->sent[i] < least)
            least = iterate->sent[i];
    double spread = fmin(log(iterate->unit) - log(least), -log(SMALLEST_RESULT));
    return jump > 0 ? 1 + (log(in->size) + spread - 2 * log(jump) + 8) / jump : (double)INFINITY;
}

/* One sweep, after which as much jumps in as jumps away: that removes the error in the total, which
 * would fade slowest. Gives the largest change, in units of what the bound allows. */
static double sweep(const Inlinks *in, Iterate *iterate)
{
    double *restrict sent = iterate->sent;
    const Iterate now = *iterate;
    double damping = in->damping;
    double worst = 0, jumped = 0;
    const State *plain = in->plain;
    const WeightedLink *weighted = in->weighted;
    for (State i = 0; i < in->size; i++) {
        const Page *page = &in->pages[i];
        double linked = 0;
        for (const State *end = plain + page->plain; plain < end; plain++)
            linked += sent[*plain];
        for (const WeightedLink *end = weighted + page->weighted; weighted < end; weighted++)
            linked += weighted->shares * sent[weighted->source];
        double landed = jumps_to(&now, i), inflow = landed + damping * linked;
        double change = fabs(inflow - sent[i] * page->leaving);
        double allowed = TOLERANCE * landed + now.relative * inflow + now.unseen;
        if (G_UNLIKELY(change > worst * allowed))
            worst = change / allowed;
        sent[i] = inflow / page->leaving;
        jumped += sent[i] * page->jumping;
    }
    if (worst > 1)
        iterate->unit = jumped / in->size;
    return worst;
}

/* Kahan's summation. */
static void add_compensated(double *sum, double *lost, double term)
{
    double adjusted = term - *lost, next = *sum + adjusted;
    *lost = (next - *sum) - adjusted;
    *sum = next;
}

/* The residuals, summed with compensation and with room for the rounding of the chances. */
static bool meets_bound(const Inlinks *in, const Iterate *iterate)
{
    const double *sent = iterate->sent;
    const State *plain = in->plain;
    const WeightedLink *weighted = in->weighted;
    for (State i = 0; i < in->size; i++) {
        const Page *page = &in->pages[i];
        double linked = 0, lost = 0, outflow = sent[i] * page->leaving;
        for (State k = 0; k < page->plain; k++)
            add_compensated(&linked, &lost, sent[*plain++]);
        for (State k = 0; k < page->weighted; k++, weighted++)
            add_compensated(&linked, &lost, weighted->shares * sent[weighted->source]);
        double residual =
            fabs(jumps_to(iterate, i) + in->damping * linked - outflow) + 8 * DBL_EPSILON * outflow;
        if (!(residual <=
              TOLERANCE * jumps_to(iterate, i) + iterate->relative * outflow + iterate->unseen))
            return false;
    }
    return iterate->unit > DBL_MIN / DBL_EPSILON / SMALLEST_SHARE;
}

static Values *ranks_of(const Chain *links, const Inlinks *in, const double *sent,
                        Progress *progress)
{
    Values *rank = values_new(in->size, false);
    double sum = 0, lost = 0;
    for (State page = 0; page < in->size; page++) {
        rank->real[page] = sent[in->place[page]] / share_of(links, page);
        add_compensated(&sum, &lost, rank->real[page]);
    }
    Overflow overflow = {0};
    for (State page = 0; page < in->size; page++) {
        bool tiny = rank->real[page] < SMALLEST_RESULT * sum;
        overflow.too_small += tiny && rank->real[page] > 0;
        rank->real[page] = tiny ? 0 : rank->real[page] / sum;
    }
    overflow_report(&overflow, "ranks", progress, NULL);
    return rank;
}

Values *rank_by_sweeps(const Chain *links, double damping, double jump, const double *landing,
                       int max_sweeps, Progress *progress, GError **error)
{
    g_auto(Inlinks) in = inlinks_of(links, damping, jump);
    g_autofree double *sent = g_new0(double, in.size);
    g_autofree double *weight = landing ? g_new(double, in.size) : NULL;
    for (State page = 0; page < in.size; page++) {
        double part = landing ? landing[page] * in.size : 1;
        sent[in.place[page]] = START_SIZE * part * share_of(links, page);
        if (weight)
            weight[in.place[page]] = part;
    }
    Iterate iterate = {sent, START_SIZE * (jump > 0 ? jump : 1), .weight = weight};
    double first = 0, reviewed = (double)INFINITY;
    progress_begin(progress, "Ranking");
    for (int count = 1; count <= max_sweeps; count++) {
        iterate.unseen = iterate.unit * SMALLEST_RESULT * TOLERANCE * jump;
        double change = sweep(&in, &iterate);
        if (count == 1 || change <= 1)
            iterate.relative = TOLERANCE / links_to_forget(&in, &iterate, jump);
        if (change <= 1 && meets_bound(&in, &iterate))
            return ranks_of(links, &in, sent, progress);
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
                     "No method can vouch for the ranks at this damping; lower it.");
}
