/* With Q the steps among the states still on their way and b their chances of entering the target
 * next, the chance of arriving at time t is Q^(t-1)·b: the terms of a series. */
#include "chain/solve/arrival.h"

#include "chain/solve/hitting.h"
#include "chain/solve/reach.h"
#include "chain/solve/series/finish.h"

#define MAX_QUICK_CELLS 200000

typedef struct {
    const bool *target, *avoid;
    guint64 first, last; /* the times of the rows */
} Timetable;

static void store(Values row, const Vector *chances, Overflow *overflow)
{
    for (State i = 0; i < row.count; i++) {
        vector_export(&row, i, chances, i, overflow);
        row.real[i] = MIN(row.real[i], 1);
    }
}

/* Fills the rows from time 1 on. `there` is 1 on the target. */
static bool fill_later(Arrival *arrival, const Problem *problem, const Timetable *times,
                       const Vector *there, GError **error)
{
    g_autofree bool *open = reach_possible(problem->chain, times->target, times->avoid);
    g_autoptr(Vector) entering = vector_for_states(problem);
    vector_add_step(entering, open, there, BACKWARD, problem);
    g_autoptr(Series) series = series_new(problem, open, entering, NULL, times->last);
    series->needs_last = true;
    if (times->first > 0 && !series_finish(series, error))
        return false;
    Overflow overflow = {0};
    for (size_t row = times->first == 0; row < arrival->at->rows; row++) {
        if (!progress_update(problem->progress, (double)row / (double)arrival->at->rows, error) ||
            (row > 1 && !series_step(series, error)))
            return false;
        g_autoptr(Vector) arrived = vector_copy(there);
        vector_add_all(arrived, series->total);
        store(matrix_row(arrival->arrived, row), arrived, &overflow);
        store(matrix_row(arrival->at, row), series->term, &overflow);
    }
    if (overflow.too_small || series->faded)
        progress_notice(problem->progress, "Probabilities below 1e-300 are 0 as a decimal.");
    return true;
}

static Arrival *attempt(const Problem *problem, const Timetable *times, GError **error)
{
    size_t rows = times->last - times->first + 1, size = problem->chain->size;
    if (problem->fractions && problem->asked == ARITHMETIC_AUTO && rows * size > MAX_QUICK_CELLS)
        return fail_null(error, ERROR_LIMIT, "The table is too long for quick fractions.");
    g_autoptr(Arrival) arrival = g_new(Arrival, 1);
    *arrival = (Arrival){matrix_new(rows, size, problem->fractions),
                         matrix_new(rows, size, problem->fractions)};
    g_autoptr(Vector) there = vector_for_states(problem);
    for (State i = 0; i < size; i++)
        vector_set_integer(there, i, times->target[i]);
    if (times->first == 0) {
        store(matrix_row(arrival->arrived, 0), there, &(Overflow){0});
        store(matrix_row(arrival->at, 0), there, &(Overflow){0});
    }
    return times->last == 0 || fill_later(arrival, problem, times, there, error)
               ? g_steal_pointer(&arrival)
               : NULL;
}

static Arrival *find(const Chain *chain, const Timetable *times, Arithmetic arithmetic,
                     Progress *progress, GError **error)
{
    Problem problem;
    if (!reach_check_apart(chain, times->target, times->avoid, error) ||
        !problem_choose(&problem, chain, NULL, arithmetic, progress, error))
        return NULL;
    progress_begin(progress, "Stepping");
    for (;;) {
        GError *failure = NULL;
        Arrival *arrival = attempt(&problem, times, &failure);
        if (arrival || !problem_fall_back(&problem, failure, error))
            return arrival;
    }
}

Arrival *arrival_find(const Chain *chain, const bool *target, const bool *avoid, guint64 time,
                      Arithmetic arithmetic, Progress *progress, GError **error)
{
    return find(chain, &(Timetable){target, avoid, time, time}, arithmetic, progress, error);
}

Arrival *arrival_table(const Chain *chain, const bool *target, const bool *avoid, guint64 time,
                       Arithmetic arithmetic, Progress *progress, GError **error)
{
    if (time >= MAX_HITTING_CELLS / chain->size)
        return fail_null(error, ERROR_LIMIT,
                         "A table of %s steps from %s states is past the limit of %s cells. Ask "
                         "for fewer steps, or for the last alone.",
                         number_grouped(time).text, number_grouped(chain->size).text,
                         number_grouped(MAX_HITTING_CELLS).text);
    return find(chain, &(Timetable){target, avoid, 0, time}, arithmetic, progress, error);
}

void arrival_free(Arrival *arrival)
{
    if (!arrival)
        return;
    matrix_free(arrival->arrived);
    matrix_free(arrival->at);
    g_free(arrival);
}
