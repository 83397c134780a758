/* Pearson's test where every expected count is at least 5, and shuffles where one is not.
 *
 * The shuffles leave out the last step of each row. That step is not free, since it has to lead on
 * to the rest of the sequence, while the others could have come in any order (Whittle, 1955). */
#include "chain/make/fit/contingency.h"

#include "chain/make/fit/shuffles.h"
#include "chain/make/fit/statistics.h"

#include <math.h>

#define SOUND_EXPECTED_COUNT 5
#define RARE_TOTAL (2 * SOUND_EXPECTED_COUNT)
#define FEWEST_STEPS 10

/* Where the curve and the shuffles both put p above this they agree that nothing shows, and the
 * curve's figure stands, as the one that a reader can check. */
#define UNREMARKABLE 0.2

/* Shuffles are not quite exact for stretches of time: without this, simulated chains with many
 * thin states raise up to 6.5 % of false alarms. */
#define POOLED_MARGIN (4.0 / 3)

typedef struct {
    guint32 row, column;
    double count;
    bool holds_last; /* of its row's steps */
} Count;

struct Contingency {
    bool pools;
    GArray *cells;          /* of Count: the open table, row after row */
    GArray *rows, *columns; /* of double: its totals */
    double row_total;       /* of the open row */
    guint32 last, latest;   /* where its last step so far was taken, and that step's cell */

    double statistic, freedom, steps;
    bool thin;
    Shuffles *shuffles;
};

Contingency *contingency_new(bool pools)
{
    Contingency *tables = g_new(Contingency, 1);
    *tables = (Contingency){.pools = pools,
                            .cells = g_array_new(FALSE, FALSE, sizeof(Count)),
                            .rows = g_array_new(FALSE, TRUE, sizeof(double)),
                            .columns = g_array_new(FALSE, TRUE, sizeof(double)),
                            .shuffles = shuffles_new()};
    return tables;
}

void contingency_free(Contingency *tables)
{
    if (!tables)
        return;
    g_array_unref(tables->cells);
    g_array_unref(tables->rows);
    g_array_unref(tables->columns);
    shuffles_free(tables->shuffles);
    g_free(tables);
}

void contingency_add(Contingency *tables, guint32 column, double count, guint32 last)
{
    if (count == 0)
        return;
    if (tables->row_total == 0 || last > tables->last) {
        tables->last = last;
        tables->latest = tables->cells->len;
    }
    Count cell = {tables->rows->len, column, count, false};
    g_array_append_val(tables->cells, cell);
    if (column >= tables->columns->len)
        g_array_set_size(tables->columns, column + 1);
    g_array_index(tables->columns, double, column) += count;
    tables->row_total += count;
}

void contingency_end_row(Contingency *tables)
{
    if (tables->row_total == 0)
        return;
    g_array_index(tables->cells, Count, tables->latest).holds_last = true;
    g_array_append_val(tables->rows, tables->row_total);
    tables->row_total = 0;
}

typedef struct {
    double count, sum, least; /* of the totals above 0 */
} Margin;

static Margin margin_of(const GArray *totals)
{
    Margin margin = {.least = G_MAXDOUBLE};
    for (guint i = 0; i < totals->len; i++) {
        double total = g_array_index(totals, double, i);
        if (total > 0)
            margin = (Margin){margin.count + 1, margin.sum + total, fmin(margin.least, total)};
    }
    return margin;
}

static void add_pearson(Contingency *tables, Margin rows, Margin columns)
{
    double squares = 0;
    for (guint i = 0; i < tables->cells->len; i++) {
        const Count *cell = &g_array_index(tables->cells, Count, i);
        squares += cell->count * cell->count / g_array_index(tables->rows, double, cell->row) /
                   g_array_index(tables->columns, double, cell->column);
    }
    tables->statistic += rows.sum * fmax(squares - 1, 0);
    tables->freedom += (rows.count - 1) * (columns.count - 1);
    tables->steps += rows.sum;
    tables->thin |= rows.least * columns.least < SOUND_EXPECTED_COUNT * rows.sum;
}

static void set_last_steps_aside(Contingency *tables)
{
    for (guint i = 0; i < tables->cells->len; i++) {
        Count *cell = &g_array_index(tables->cells, Count, i);
        g_array_index(tables->rows, double, cell->row) -= cell->holds_last;
        g_array_index(tables->columns, double, cell->column) -= cell->holds_last;
        cell->count -= cell->holds_last;
    }
}

static void add_shuffled(Contingency *tables)
{
    double likeness = 0;
    for (guint i = 0; i < tables->cells->len; i++)
        likeness += x_log_x(g_array_index(tables->cells, Count, i).count);
    shuffles_add(tables->shuffles, tables->rows, tables->columns, likeness);
}

static GArray *zeros(guint count)
{
    return g_array_set_size(g_array_new(FALSE, TRUE, sizeof(double)), count);
}

/* Adds two tables: the rare columns by themselves, and the others beside the rare ones' sum. */
static void add_shuffled_in_parts(Contingency *tables)
{
    g_autoptr(GArray) rare_rows = zeros(tables->rows->len);
    g_autoptr(GArray) rare_columns = zeros(tables->columns->len);
    double *columns = (double *)(void *)tables->columns->data;
    guint commonest = 0;
    for (guint i = 1; i < tables->columns->len; i++)
        commonest = columns[i] > columns[commonest] ? i : commonest;
    double rare_likeness = 0, likeness = 0, pooled = 0;
    for (guint i = 0; i < tables->cells->len; i++) {
        const Count *cell = &g_array_index(tables->cells, Count, i);
        if (cell->column == commonest || columns[cell->column] >= RARE_TOTAL) {
            likeness += x_log_x(cell->count);
            continue;
        }
        rare_likeness += x_log_x(cell->count);
        g_array_index(rare_rows, double, cell->row) += cell->count;
        g_array_index(rare_columns, double, cell->column) += cell->count;
        pooled += cell->count;
    }
    shuffles_add(tables->shuffles, rare_rows, rare_columns, rare_likeness);

    for (guint i = 0; i < rare_rows->len; i++)
        likeness += x_log_x(g_array_index(rare_rows, double, i));
    for (guint i = 0; i < rare_columns->len; i++)
        columns[i] -= g_array_index(rare_columns, double, i);
    g_array_append_val(tables->columns, pooled);
    shuffles_add(tables->shuffles, tables->rows, tables->columns, likeness);
}

void contingency_end_table(Contingency *tables)
{
    Margin rows = margin_of(tables->rows), columns = margin_of(tables->columns);
    if (rows.count > 1 && columns.count > 1) {
        add_pearson(tables, rows, columns);
        set_last_steps_aside(tables);
        (tables->pools ? add_shuffled_in_parts : add_shuffled)(tables);
    }
    g_array_set_size(tables->cells, 0);
    g_array_set_size(tables->rows, 0);
    g_array_set_size(tables->columns, 0);
}

bool contingency_test(const Contingency *tables, ChiSquare *test, Progress *progress,
                      GError **error)
{
    *test = (ChiSquare){.statistic = tables->statistic,
                        .freedom = tables->freedom,
                        .p_value = chi_square_tail(tables->statistic, tables->freedom),
                        .enough_data = tables->steps >= FEWEST_STEPS};
    if (!tables->thin)
        return progress_update(progress, 1, error);
    ShuffleResult result;
    if (!shuffles_run(tables->shuffles, &result, progress, error))
        return false;
    test->enough_data &= result.least_p_value < SIGNIFICANCE;
    if (tables->pools)
        result.p_value = fmin(result.p_value * POOLED_MARGIN, 1);
    test->shuffled = fmin(test->p_value, result.p_value) <= UNREMARKABLE;
    if (test->shuffled)
        test->p_value = result.p_value;
    return true;
}
