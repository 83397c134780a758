/* Each state's class, and what follows from it: its share of the long run and its return time, or
 * how long it is until a closed class is entered, and which. */
#include "chain/solve/absorption.h"
#include "chain/solve/hitting.h"
#include "chain/solve/long_run.h"
#include "tui/views/cursor.h"
#include "tui/views/sum.h"
#include "tui/views/table.h"

#include <math.h>

#define MAX_ENDING_CELLS 1000000

typedef enum {
    CLASS,
    PERIOD,
    SHARE,
    RETURN,
    STEPS,
    ENDING
} Topic;

typedef struct {
    LongRun *run;
    Values *return_times; /* these three are NULL where they say nothing */
    Hitting *closing;
    Matrix *ending;
    GPtrArray *labels;        /* for each class */
    Topic topics[ENDING + 1]; /* of the first columns; ENDING takes all the rest */
    size_t ending_column;
} Result;

static void result_free(void *data)
{
    Result *result = data;
    g_clear_pointer(&result->run, long_run_free);
    g_clear_pointer(&result->closing, hitting_free);
    values_free(result->return_times);
    matrix_free(result->ending);
    g_ptr_array_unref(result->labels);
    g_free(result);
}

static void find_endings(Result *result, const Chain *chain, Progress *progress)
{
    const Classes *classes = result->run->classes;
    g_autofree bool *closed = g_new(bool, chain->size);
    for (State state = 0; state < chain->size; state++)
        closed[state] = class_of_state(classes, state)->closed;
    result->closing = hitting_find(chain, closed, NULL, ARITHMETIC_AUTO, progress, NULL);
    if (classes->closed_count > 1 &&
        (double)classes->closed_count * chain->size <= MAX_ENDING_CELLS)
        result->ending = absorption_find(chain, classes, ARITHMETIC_AUTO, progress, NULL);
}

static bool compute(Answer *answer, Progress *progress, GError **error)
{
    const Chain *chain = answer->chain;
    Result *result = answer->result = g_new0(Result, 1);
    result->labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Values) start = chain_parse_start(chain, NULL, error);
    result->run = start ? long_run_find(chain, start, ARITHMETIC_AUTO, progress, error) : NULL;
    if (!result->run)
        return false;
    const Classes *classes = result->run->classes;
    for (State i = 0; i < classes->count; i++) {
        const StateClass *class = &classes->all[i];
        const char *kind = !class->closed ? "transient" : class->size > 1 ? "closed" : "absorbing";
        g_ptr_array_add(result->labels, g_strdup_printf("%s #%u", kind, i + 1));
    }
    bool moves_for_ever = chain->size - classes->transient_count > classes->closed_count;
    if (moves_for_ever)
        result->return_times = stationary_return_times(chain, result->run->stationary, NULL);
    if (classes->transient_count > 0)
        find_endings(result, chain, progress);

    const bool shown[] = {true, true, moves_for_ever, result->return_times, result->closing};
    for (Topic topic = CLASS; topic < ENDING; topic++)
        if (shown[topic])
            result->topics[result->ending_column++] = topic;
    result->topics[result->ending_column] = ENDING;
    answer->rows = chain->size;
    answer->columns = result->ending_column + (result->ending ? classes->closed_count : 0);
    return progress_update(progress, 1, error);
}

static Topic topic_of(const Result *result, size_t column)
{
    return result->topics[MIN(column, result->ending_column)];
}

static void heading(const Answer *answer, size_t column, GString *out)
{
    static const char *const headings[] = {"class", "period", "stationary", "return time",
                                           "steps to end"};
    const Result *result = answer->result;
    if (topic_of(result, column) != ENDING) {
        g_string_append(out, headings[topic_of(result, column)]);
        return;
    }
    const Classes *classes = result->run->classes;
    State index = classes->closed[column - result->ending_column];
    if (classes->all[index].size == 1)
        g_string_append_printf(out, "ends in %s",
                               answer->chain->names[*classes->all[index].states]);
    else
        g_string_append_printf(out, "ends in #%u", index + 1);
}

static Entry entry(const Answer *answer, size_t row, size_t column)
{
    const Result *result = answer->result;
    State index = result->run->classes->class_of[row];
    const StateClass *class = &result->run->classes->all[index];
    switch (topic_of(result, column)) {
    case CLASS:
        return entry_of_words(result->labels->pdata[index], style_class(index));
    case PERIOD:
        return entry_of_real(class->period ? class->period : (double)NAN);
    case SHARE:
        return entry_of_value(result->run->stationary->share, row);
    case RETURN:
        return entry_of_value(result->return_times, row);
    case STEPS:
        return entry_of_value(result->closing->mean, row);
    default:
        return entry_of_value(result->ending->cells,
                              row * result->ending->columns + column - result->ending_column);
    }
}

static double bar(const View *view, size_t row)
{
    const Result *result = view->answer->result;
    return result->return_times ? result->run->stationary->share->real[row] : 0;
}

static void paint(View *view, Area area)
{
    const Result *result = view->answer->result;
    const Classes *classes = result->run->classes;
    g_autofree char *title =
        view->hidden ? g_strdup("classes")
                     : g_strdup_printf("classes: %s closed, %s transient",
                                       number_grouped(classes->closed_count).text,
                                       number_grouped(classes->count - classes->closed_count).text);
    Area inside = area_box(area, title);
    view_paint_note(view, &inside, MIN(table_height(view), 9), result->run->reason);
    table_paint(view, area, inside, "state");
}

static void status(const View *view, GString *out)
{
    static const char *const meanings[] = {
        "States share a class if each can reach the other. No step leaves a closed one.",
        "Every return to the state takes a multiple of this many steps.",
        "The state's share of the time, once the chain is in its class.",
        "The mean number of steps from the state back to it.",
        "The mean number of steps until the transient states are left for good.",
        "The chance of ending there, from this state.",
    };
    g_string_append(out, meanings[topic_of(view->answer->result, view->column)]);
}

static void explain_class(const Chain *chain, const Classes *classes, State state, GString *out)
{
    const StateClass *class = class_of_state(classes, state);
    g_autofree char *members = class_describe(chain, class);
    g_string_append_printf(out,
                           class->size > 1 ? "The states %s can all reach each other. "
                                           : "%s is a class by itself. ",
                           members);
    for (const State *from = class->states; from < class->states + class->size; from++)
        for (size_t e = chain->row_start[*from]; e < chain->row_start[*from + 1]; e++)
            if (class_of_state(classes, chain->target[e]) != class) {
                g_string_append_printf(out,
                                       "The step %s → %s leaves the class, and no way leads "
                                       "back: it is transient.",
                                       chain->names[*from], chain->names[chain->target[e]]);
                return;
            }
    g_string_append(out, "No step leaves the class: it is closed.");
}

static void explain_period(const Chain *chain, const Classes *classes, State state, GString *out)
{
    State period = class_of_state(classes, state)->period;
    const char *name = chain->names[state];
    if (period == 0)
        g_string_append_printf(out, "No path leads from %s back to it, so it has no period.", name);
    else if (chain_edge(chain, state, state) >= 0)
        g_string_append_printf(out, "%s can be back in 1 step, so its period is 1.", name);
    else if (period == 1)
        g_string_append_printf(out,
                               "The lengths of the paths from %s back to it have no common "
                               "divisor but 1.",
                               name);
    else
        g_string_append_printf(out,
                               "The class falls into %u groups, and each step goes on to the "
                               "next group. So a path from %s back to it has %u, %u, %u… steps.",
                               period, name, period, 2 * period, 3 * period);
}

/* One column of the endings, as a vector. */
static Values *ending_chances(const Matrix *ending, size_t column)
{
    Values *chances = values_new(ending->rows, ending->cells->exact);
    for (size_t row = 0; row < ending->rows; row++) {
        Values all = matrix_row(ending, row);
        chances->real[row] = all.real[column];
        if (all.exact)
            fmpq_set(chances->exact + row, all.exact + column);
    }
    return chances;
}

static void explain_sum(const View *view, Topic topic, GString *out)
{
    const Answer *answer = view->answer;
    const Result *result = answer->result;
    State state = (State)view->row;
    g_autoptr(Values) chances =
        topic == ENDING ? ending_chances(result->ending, view->column - result->ending_column)
                        : NULL;
    const Values *share = result->run->stationary->share;
    const Values *values = topic == SHARE   ? share
                           : topic == STEPS ? result->closing->mean
                                            : chances;
    const char *letter = topic == SHARE ? "π" : topic == STEPS ? "m" : "h";
    g_auto(Sum) sum = sum_new();
    if (topic == SHARE) {
        g_string_append(out, "In the long run a state holds what flows into it in one step:\n");
        sum_add_column(&sum, answer, state, letter, share);
    } else {
        g_string_append(out, topic == STEPS
                                 ? "The mean m is one step, plus the average one step later:\n"
                                 : "The chance h is the average of the chances one step later:\n");
        if (topic == STEPS)
            sum_add_one(&sum);
        sum_add_row(&sum, answer, state, letter, values);
    }
    sum_close(&sum);
    g_autofree char *symbol = g_strdup_printf("%s(%s)", letter, answer->chain->names[state]);
    sum_append(out, symbol, &sum, values, state);
}

static void explain(const View *view, GString *out)
{
    const Chain *chain = view->answer->chain;
    const Result *result = view->answer->result;
    const Classes *classes = result->run->classes;
    State state = (State)view->row;
    const char *name = chain->names[state];
    Topic topic = topic_of(result, view->column);
    bool closed = class_of_state(classes, state)->closed;
    if (topic == CLASS) {
        explain_class(chain, classes, state, out);
    } else if (topic == PERIOD) {
        explain_period(chain, classes, state, out);
    } else if (!closed && topic <= RETURN) {
        g_string_append_printf(out,
                               "%s is transient: sooner or later the chain leaves it for good. "
                               "Its share is 0, and a return may never come.",
                               name);
    } else if (closed && topic >= STEPS) {
        g_string_append_printf(out, "%s is already in a closed class, and stays there.", name);
    } else if (topic == RETURN) {
        g_string_append_printf(out,
                               "A state that has the share π of the steps is visited once in "
                               "every 1/π:\n1 / π(%s) = 1 / (%s) = ",
                               name, working_number(result->run->stationary->share, state).text);
        sum_append_value(out, result->return_times, state);
    } else {
        explain_sum(view, topic, out);
    }
}

static const Command commands[] = {CURSOR_COMMANDS(SIDEWAYS_ARROWS), TEACHING_COMMANDS, {0}};

const Analysis classes_analysis = {
    VIEW_PANE("Classes", commands),
    .compute = compute,
    .free_result = result_free,
    .paint = paint,
    .status = status,
    .explain = explain,
    .row_name = view_state_name,
    .heading = heading,
    .entry = entry,
    .bar = bar,
};
