#include "chain/make/fit/shuffles.h"

#include "chain/make/fit/statistics.h"

#include <string.h>

enum {
    FEWEST_DRAWS = 20, /* beating them all is then significant */
    MOST_DRAWS = 1999,
    ENOUGH_REACHED = 50, /* so many draws as extreme as the data settle p (Besag and Clifford) */
    WORK = 1000000,      /* cells that all the draws together may fill */
    URN_DEPTH = 34,
    ROWS_PER_UPDATE = 1 << 10
};

/* A p-value outside these needs no more draws. */
#define BEYOND_DOUBT 1e-9
#define PLAINLY_LUCK 0.4

/* A table's totals lie in `totals` as an urn and then the rows. The urn is a heap whose leaves,
 * from `columns` up to 2 · columns, are the columns' totals, and whose other nodes sum their two.
 */
typedef struct {
    guint32 columns, rows;
} TableShape;

struct Shuffles {
    GArray *shapes, *totals;
    guint32 widest;
    double likeness, baseline; /* twice their difference is the likelihood-ratio statistic, G */
    double cells, work;        /* how many there are, and how many one draw can fill */
};

Shuffles *shuffles_new(void)
{
    Shuffles *shuffles = g_new0(Shuffles, 1);
    shuffles->shapes = g_array_new(FALSE, FALSE, sizeof(TableShape));
    shuffles->totals = g_array_new(FALSE, TRUE, sizeof(double));
    return shuffles;
}

void shuffles_free(Shuffles *shuffles)
{
    g_array_unref(shuffles->shapes);
    g_array_unref(shuffles->totals);
    g_free(shuffles);
}

static guint32 count_above(const GArray *totals, double floor)
{
    guint32 count = 0;
    for (guint i = 0; i < totals->len; i++)
        count += g_array_index(totals, double, i) > floor;
    return count;
}

/* Appends the totals above `floor`, and gives the sum of x_log_x() over them. */
static double append_above(GArray *to, const GArray *totals, double floor)
{
    double sum = 0;
    for (guint i = 0; i < totals->len; i++) {
        double total = g_array_index(totals, double, i);
        if (total > floor)
            g_array_append_val(to, total);
        sum += x_log_x(total);
    }
    return sum;
}

void shuffles_add(Shuffles *shuffles, const GArray *rows, const GArray *columns, double likeness)
{
    /* A row of one step adds nothing to the likeness, wherever it falls, so it is not drawn. */
    TableShape shape = {count_above(columns, 0), count_above(rows, 1)};
    guint32 all_rows = count_above(rows, 0);
    if (shape.columns < 2 || all_rows < 2 || shape.rows == 0)
        return;
    guint begin = shuffles->totals->len;
    g_array_set_size(shuffles->totals, begin + shape.columns);
    double margins = append_above(shuffles->totals, columns, 0);
    margins += append_above(shuffles->totals, rows, 1);
    double *urn = &g_array_index(shuffles->totals, double, begin);
    for (size_t node = shape.columns - 1; node > 0; node--)
        urn[node] = urn[2 * node] + urn[2 * node + 1];

    g_array_append_val(shuffles->shapes, shape);
    shuffles->widest = MAX(shuffles->widest, shape.columns);
    shuffles->likeness += likeness;
    shuffles->baseline += margins - x_log_x(urn[1]);
    shuffles->cells += (double)all_rows * shape.columns;
    shuffles->work += fmin(urn[1], (double)shape.rows * shape.columns);
}

typedef struct {
    Random random;
    double *nodes;
    size_t columns;
} Urn;

/* Takes one step out of the columns below a node. */
static void take_one(Urn *urn, size_t node)
{
    double place = floor(random_unit(&urn->random) * urn->nodes[node]--);
    while (node < urn->columns) {
        double left = urn->nodes[2 * node];
        bool right = place >= left;
        place -= right * left;
        node = 2 * node + right;
        urn->nodes[node]--;
    }
}

/* Takes a row's steps out of the urn, and gives the likeness of the cells that they fill. */
static double take_row(Urn *urn, double total)
{
    struct {
        size_t node;
        double steps;
    } pending[URN_DEPTH];
    pending[0].node = 1;
    pending[0].steps = total;
    double likeness = 0;
    for (size_t count = 1; count-- > 0;) {
        size_t node = pending[count].node;
        double steps = pending[count].steps;
        for (; steps > 1 && node < urn->columns; node *= 2) {
            double left =
                hypergeometric_draw(&urn->random, steps, urn->nodes[2 * node], urn->nodes[node]);
            urn->nodes[node] -= steps;
            pending[count].node = 2 * node + 1;
            pending[count].steps = steps - left;
            count += left < steps;
            steps = left;
        }
        if (steps == 1)
            take_one(urn, node);
        else
            urn->nodes[node] -= steps;
        likeness += x_log_x(steps);
    }
    return likeness;
}

/* Sets *likeness to that of random tables. */
static bool draw(const Shuffles *shuffles, Urn *urn, double *likeness, double done,
                 Progress *progress, GError **error)
{
    const double *totals = (const double *)(void *)shuffles->totals->data;
    size_t rows = 0;
    *likeness = 0;
    for (guint i = 0; i < shuffles->shapes->len; i++) {
        TableShape shape = g_array_index(shuffles->shapes, TableShape, i);
        urn->columns = shape.columns;
        memcpy(urn->nodes, totals, 2 * urn->columns * sizeof *totals);
        totals += 2 * urn->columns;
        for (guint32 row = 0; row < shape.rows; row++) {
            if (rows++ % ROWS_PER_UPDATE == 0 && !progress_update(progress, done, error))
                return false;
            *likeness += take_row(urn, *totals++);
        }
    }
    return true;
}

/* How G was spread over the draws, as its distance above the data's own. */
typedef struct {
    unsigned draws, reached;
    double sum, squares;
    double highest; /* of the draws and the data */
    unsigned at_highest;
} Spread;

static void spread_add(Spread *spread, double gap, double tolerance)
{
    spread->draws++;
    spread->reached += gap >= -tolerance;
    spread->sum += gap;
    spread->squares += gap * gap;
    if (gap > spread->highest + tolerance) {
        spread->highest = gap;
        spread->at_highest = 0;
    }
    spread->at_highest += gap >= spread->highest - tolerance;
}

static double spread_p_value(const Spread *spread)
{
    double draws = spread->draws;
    if (spread->reached == ENOUGH_REACHED)
        return ENOUGH_REACHED / draws;
    double share = (spread->reached + 1) / (draws + 1);
    if (spread->reached > 0)
        return share;
    /* Beyond all the draws, G thins out as a chi-square curve with their mean and variance does.
     * The variance is raised by two of its standard errors. */
    double mean = spread->sum / draws;
    double variance = (spread->squares / draws - mean * mean) * (1 + 2 * sqrt(2 / draws));
    double freedom = fmax(variance / 2, 1);
    return fmin(share, chi_square_tail(freedom - mean, freedom));
}

static bool spread_is_settled(const Spread *spread)
{
    if (spread->draws < 2 * FEWEST_DRAWS)
        return false;
    double p_value = spread_p_value(spread);
    return spread->reached == ENOUGH_REACHED || p_value > PLAINLY_LUCK || p_value < BEYOND_DOUBT;
}

bool shuffles_run(const Shuffles *shuffles, ShuffleResult *result, Progress *progress,
                  GError **error)
{
    /* However thin a cell is, luck gives it less than 2 of G on average. */
    double bound =
        chi_square_tail(2 * (shuffles->likeness - shuffles->baseline), 2 * shuffles->cells);
    *result = (ShuffleResult){bound, bound};
    if (shuffles->cells == 0 || bound < BEYOND_DOUBT)
        return true;

    unsigned most = (unsigned)fmin(fmax(WORK / shuffles->work, FEWEST_DRAWS), MOST_DRAWS);
    g_autofree double *nodes = g_new(double, 2 * (size_t)shuffles->widest);
    Urn urn = {.random = random_seeded(0, 0), .nodes = nodes};
    Spread spread = {.at_highest = 1};
    while (spread.draws < most && !spread_is_settled(&spread)) {
        double likeness;
        if (!draw(shuffles, &urn, &likeness, (double)spread.draws / most, progress, error))
            return false;
        spread_add(&spread, 2 * (likeness - shuffles->likeness), 1e-12 * shuffles->likeness);
    }
    *result = (ShuffleResult){spread_p_value(&spread), spread.at_highest / (spread.draws + 1.0)};
    return true;
}
