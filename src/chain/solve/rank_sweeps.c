/* With P the links' matrix, in which a page without links has a row of zeros, the ranks are in
 * proportion to the solution of y = 1 + d y P. If some y' leaves the residual r, its error is
 * r (I - dP)^-1, and that inverse has no negative entry. So |r| <= ε everywhere puts each entry of
 * y' within a share ε of the truth. A much-linked page is too large for that in doubles, but
 * |r| <= δ y costs only δ times the number of links after which all surfers have jumped. */
#include "chain/solve/rank_sweeps.h"

#include <float.h>
#include <math.h>

#define TOLERANCE 1e-9
#define MAX_SWEEPS 5000
#define SWEEPS_BETWEEN_REVIEWS 50

/* The links into each page, without self-links. */
typedef struct {
    State size;
    size_t *start;
    State *source;
    double *chance;  /* damping included */
    double *leaving; /* for each page, 1 - the chance of its self-link */
    double *jumping; /* and the chance of a jump from it */
} Inlinks;

static void inlinks_clear(Inlinks *in)
{
    g_free(in->start);
    g_free(in->source);
    g_free(in->chance);
    g_free(in->leaving);
    g_free(in->jumping);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inlinks, inlinks_clear)

static Inlinks inlinks_of(const Chain *links, double damping, double jump)
{
    State size = links->size;
    size_t edges = chain_edge_count(links);
    Inlinks in = {size,
                  g_new0(size_t, size + 2),
                  g_new(State, edges + 1),
                  g_new(double, edges + 1),
                  g_new(double, size),
                  g_new(double, size)};
    size_t *next = in.start + 1;
    for (State from = 0; from < size; from++)
        for (size_t e = links->row_start[from]; e < links->row_start[from + 1]; e++)
            next[links->target[e] + 1] += links->target[e] != from;
    for (State page = 0; page < size; page++)
        next[page + 1] += next[page];
    for (State from = 0; from < size; from++) {
        size_t begin = links->row_start[from], end = links->row_start[from + 1];
        double leaving = in.jumping[from] = begin == end ? 1 : jump;
        for (size_t e = begin; e < end; e++) {
            State to = links->target[e];
            if (to == from)
                continue;
            size_t slot = next[to]++;
            in.source[slot] = from;
            leaving += in.chance[slot] = damping * links->probability[e];
        }
        in.leaving[from] = leaving;
    }
    return in;
}

static inline double inflow(const Inlinks *in, const double *y, State page)
{
    double sum = 0;
    for (size_t e = in->start[page]; e < in->start[page + 1]; e++)
        sum += in->chance[e] * y[in->source[e]];
    return sum;
}

/* One sweep, then a rescaling so that as much jumps away as jumps in: that removes the error in the
 * total, which would fade slowest. Gives the largest change, in units of what the bound allows. */
static double sweep(const Inlinks *in, double *y, double relative)
{
    double worst = 0, jumped = 0;
    for (State page = 0; page < in->size; page++) {
        double next = (1 + inflow(in, y, page)) / in->leaving[page];
        double change = fabs(next - y[page]) * in->leaving[page];
        double allowed = TOLERANCE + relative * next;
        if (change > worst * allowed)
            worst = change / allowed;
        y[page] = next;
        jumped += next * in->jumping[page];
    }
    double scale = in->size / jumped;
    for (State page = 0; page < in->size && worst > 1; page++)
        y[page] *= scale;
    return worst;
}

/* The residuals, in long doubles and with room for the rounding of the chances. */
static bool meets_bound(const Inlinks *in, const double *y, double relative)
{
    for (State page = 0; page < in->size; page++) {
        long double sum = 1;
        for (size_t e = in->start[page]; e < in->start[page + 1]; e++)
            sum += (long double)(in->chance[e] * y[in->source[e]]);
        double outflow = y[page] * in->leaving[page];
        double residual = fabs((double)(sum - (long double)outflow)) + 4 * DBL_EPSILON * outflow;
        if (!(residual <= TOLERANCE + relative * y[page]))
            return false;
    }
    return true;
}

static void normalize(Values *values)
{
    long double sum = 0;
    for (size_t i = 0; i < values->count; i++)
        sum += (long double)values->real[i];
    for (size_t i = 0; i < values->count; i++)
        values->real[i] /= (double)sum;
}

Values *rank_by_sweeps(const Chain *links, double damping, double jump, Progress *progress,
                       GError **error)
{
    g_auto(Inlinks) in = inlinks_of(links, damping, jump);
    g_autoptr(Values) rank = values_new(links->size, false);
    double *y = rank->real;
    for (State page = 0; page < links->size; page++)
        y[page] = 1;

    /* After so many links, the surfers who have not yet jumped add under 1 to any entry. */
    double horizon =
        jump > 0 ? 1 + (log(links->size) - 2 * log(jump) + 8) / jump : (double)INFINITY;
    double relative = TOLERANCE / horizon, first = 0, reviewed = (double)INFINITY;
    progress_begin(progress, "Ranking");
    for (int count = 1; count <= MAX_SWEEPS; count++) {
        double change = sweep(&in, y, relative);
        if (change <= 1 && meets_bound(&in, y, relative)) {
            normalize(rank);
            return g_steal_pointer(&rank);
        }
        first = fmax(first, change);
        if (!progress_update(progress, change > 1 ? 1 - log(change) / log(first) : 1, error))
            return NULL;
        if (count % SWEEPS_BETWEEN_REVIEWS != 0)
            continue;
        double reviews_left = (double)(MAX_SWEEPS - count) / SWEEPS_BETWEEN_REVIEWS;
        if (!(change < reviewed && change * pow(change / reviewed, reviews_left) <= 1))
            break;
        reviewed = change;
    }
    return fail_null(error, ERROR_UNSOLVED, "the ranks settle too slowly");
}
