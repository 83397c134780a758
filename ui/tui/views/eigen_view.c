/* The eigenvalues, listed and in the unit circle, and what they say about speed. */
#include "chain/run/mixing.h"
#include "chain/run/spectrum.h"
#include "chain/solve/stationary.h"
#include "tui/views/cursor.h"
#include "tui/views/sum.h"
#include "tui/views/table.h"
#include "tui/widgets/plot.h"

#include <math.h>

#define DIGITS 4
#define CIRCLE_SEGMENTS 120
#define LIST_MIN_WIDTH 38
#define QUICK_MIXING_STATES 500

typedef struct {
    Spectrum *spectrum;
    GPtrArray *texts;
    Stationary *stationary; /* NULL if it could not be found */
    double mixing;          /* NAN likewise */
} Result;

static void result_free(void *data)
{
    Result *result = data;
    g_clear_pointer(&result->spectrum, spectrum_free);
    g_clear_pointer(&result->stationary, stationary_free);
    g_ptr_array_unref(result->texts);
    g_free(result);
}

static bool compute(Answer *answer, Progress *progress, GError **error)
{
    const Chain *chain = answer->chain;
    Result *result = answer->result = g_new0(Result, 1);
    result->texts = g_ptr_array_new_with_free_func(g_free);
    result->spectrum = spectrum_compute(chain, ARITHMETIC_AUTO, progress, error);
    if (!result->spectrum)
        return false;
    for (size_t i = 0; i < result->spectrum->count; i++)
        g_ptr_array_add(result->texts, eigenvalue_text(&result->spectrum->eigenvalues[i], DIGITS));
    result->stationary = stationary_find(chain, ARITHMETIC_AUTO, progress, NULL);
    if (chain->size > QUICK_MIXING_STATES ||
        !mixing_time(chain, MIXING_USUAL_DISTANCE, &result->mixing, progress, NULL))
        result->mixing = (double)NAN;
    answer->rows = result->spectrum->count;
    answer->columns = 2;
    return progress_update(progress, 1, error);
}

static const Eigenvalue *eigenvalue_at(const Answer *answer, size_t row)
{
    return &((const Result *)answer->result)->spectrum->eigenvalues[row];
}

static void row_name(const Answer *answer G_GNUC_UNUSED, size_t row, GString *out,
                     Style *style G_GNUC_UNUSED)
{
    g_string_append_printf(out, "λ%zu", row + 1);
}

static void heading(const Answer *answer G_GNUC_UNUSED, size_t column, GString *out)
{
    g_string_append(out, column ? "size" : "value");
}

static bool is_known(const Eigenvalue *eigenvalue)
{
    return eigenvalue->uncertainty < 1e-5;
}

static Entry entry(const Answer *answer, size_t row, size_t column)
{
    const Eigenvalue *eigenvalue = eigenvalue_at(answer, row);
    if (column == 0)
        return entry_of_words(((const Result *)answer->result)->texts->pdata[row], STYLE_PLAIN);
    if (!is_known(eigenvalue))
        return entry_of_real((double)NAN);
    return entry_of_real(eigenvalue->modulus > eigenvalue->uncertainty ? eigenvalue->modulus : 0);
}

/* A cell is about twice as tall as it is wide, and odd sides give the origin a cell of its own. */
static void paint_circle(const View *view, Area inside)
{
    int height = (MIN(inside.height, (inside.width + 1) / 2) - 1) | 1, width = 2 * height - 1;
    Area area =
        area_part(inside, (inside.width - width) / 2, (inside.height - height) / 2, width, height);
    Plot plot = {area, -1, 1, -1, 1, false};
    area_fill(area_part(area, 0, height / 2, width, 1), STYLE_FAINT, U'─');
    area_fill(area_part(area, width / 2, 0, 1, height), STYLE_FAINT, U'│');
    area_put(area, width / 2, height / 2, STYLE_FAINT, U'┼');
    for (int i = 0; i < CIRCLE_SEGMENTS; i++) {
        double from = 2 * G_PI * i / CIRCLE_SEGMENTS, to = 2 * G_PI * (i + 1) / CIRCLE_SEGMENTS;
        plot_line(&plot, STYLE_FAINT, cos(from), sin(from), cos(to), sin(to));
    }
    if (view->hidden)
        return;
    for (size_t row = 0; row < view->answer->rows; row++) {
        const Eigenvalue *each = eigenvalue_at(view->answer, row);
        plot_mark(&plot, style_series(1), CLAMP(each->real, -1, 1), CLAMP(each->imaginary, -1, 1),
                  U'●');
    }
    const Eigenvalue *selected = eigenvalue_at(view->answer, view->row);
    plot_mark(&plot, STYLE_ACCENT | STYLE_BOLD, CLAMP(selected->real, -1, 1),
              CLAMP(selected->imaginary, -1, 1), U'◆');
}

static void describe_speed(const Answer *answer, GString *out)
{
    const Result *result = answer->result;
    const Spectrum *spectrum = result->spectrum;
    if (spectrum->count > 1 && !isnan(spectrum->gap->real[0])) {
        g_string_append(out, "gap = 1 − |λ2| = ");
        sum_append_value(out, spectrum->gap, 0);
        g_string_append(out, "\nrelaxation time = 1/gap = ");
        sum_append_value(out, spectrum->relaxation_time, 0);
    }
    if (isinf(result->mixing))
        g_string_append(out, "\nIt never forgets its start.");
    else if (!isnan(result->mixing))
        g_string_append_printf(out,
                               "\nmixing time = %s: by then every start is within %s of the limit",
                               entry_of_real(result->mixing).decimal.text,
                               number_shortest(MIXING_USUAL_DISTANCE).text);
}

static void paint(View *view, Area area)
{
    int width = MIN(2 * (area.height - 2) + 3, area.width - LIST_MIN_WIDTH);
    paint_circle(view, area_box(area_cut_right(&area, width), "unit circle"));
    Area inside = area_box(area, "eigenvalues");
    g_autoptr(GString) speed = g_string_new(NULL);
    describe_speed(view->answer, speed);
    view_paint_note(view, &inside, MIN(table_height(view), 4), g_strchug(speed->str));
    table_paint(view, area, inside, "");
}

static void status(const View *view, GString *out)
{
    const Eigenvalue *second = eigenvalue_at(view->answer, MIN(1, view->answer->rows - 1));
    if (view->answer->rows == 1 || !is_known(second))
        g_string_append(out, "1 is always an eigenvalue, and none lies outside the circle.");
    else if (((const Result *)view->answer->result)->spectrum->gap->real[0] == 0)
        g_string_append(out,
                        "A second eigenvalue is on the circle: a part of the start never fades.");
    else
        g_string_append_printf(out,
                               "The distance to the limit shrinks by about |λ2| = %s each step.",
                               entry(view->answer, 1, 1).decimal.text);
}

static void explain_one(const Answer *answer, GString *out)
{
    const Stationary *stationary = ((const Result *)answer->result)->stationary;
    g_string_append(out, "π·A = 1·π: a stationary π is an eigenvector of the transpose of A, with "
                         "eigenvalue 1, scaled to add up to 1.");
    if (!stationary)
        return;
    if (stationary->classes->closed_count > 1) {
        g_string_append_printf(out, " Each of the %u closed classes has one.",
                               stationary->classes->closed_count);
        return;
    }
    State state = *closed_class(stationary->classes, 0)->states;
    g_auto(Sum) sum = sum_new();
    sum_add_column(&sum, answer, state, "π", stationary->share);
    sum_close(&sum);
    g_autofree char *symbol = g_strdup_printf("π(%s)", answer->chain->names[state]);
    sum_append(g_string_append_c(out, '\n'), symbol, &sum, stationary->share, state);
}

static void explain_trace(const Answer *answer, GString *out)
{
    const Chain *chain = answer->chain;
    const Result *result = answer->result;
    g_auto(Sum) values = sum_new(), diagonal = sum_new();
    double trace = 0;
    for (State state = 0; state < chain->size; state++) {
        const char *text = result->texts->pdata[state];
        if (sum_next(&values))
            g_string_append_printf(values.numbers, strpbrk(text, "-i") ? "(%s)" : "%s", text);
        gssize loop = chain_edge(chain, state, state);
        trace += loop < 0 ? 0 : chain->probability[loop];
        if (loop >= 0 && sum_next(&diagonal))
            g_string_append(diagonal.numbers, sum_chance(answer, state, (size_t)loop).text);
    }
    sum_close(&values);
    sum_close(&diagonal);
    g_string_append_printf(out, "\nThe eigenvalues add up to the diagonal of A:\n%s = %s",
                           values.numbers->str, diagonal.numbers->str);
    if (diagonal.terms > 1)
        g_string_append_printf(out, " = %s", number_rounded(trace, DIGITS + 1).text);
}

static void explain(const View *view, GString *out)
{
    const Eigenvalue *eigenvalue = eigenvalue_at(view->answer, view->row);
    const char *text = ((const Result *)view->answer->result)->texts->pdata[view->row];
    if (view->row == 0 || g_str_equal(text, "1")) {
        explain_one(view->answer, out);
        return;
    }
    double size = eigenvalue->modulus;
    NumberText shown = number_rounded(size, DIGITS);
    if (!is_known(eigenvalue))
        g_string_append(out, "Rounding moves this eigenvalue too far to say more about it.");
    else if (size <= eigenvalue->uncertainty)
        g_string_append(out, "This part of the distribution is multiplied by 0: it vanishes.");
    else if (size >= 1 - eigenvalue->uncertainty)
        g_string_append_printf(out,
                               "Each step multiplies a part of the distribution by %s, of size "
                               "1: it swings round for ever.",
                               text);
    else
        g_string_append_printf(out,
                               "Each step multiplies a part of the distribution by %s. Ten "
                               "steps leave %s^10 = %s of it.",
                               text, shown.text, number_rounded(pow(size, 10), 3).text);
    explain_trace(view->answer, out);
}

static const Command commands[] = {CURSOR_COMMANDS(SIDEWAYS_ARROWS), TEACHING_COMMANDS, {0}};

const Analysis eigen_analysis = {
    VIEW_PANE("Eigenvalues", commands),
    .compute = compute,
    .free_result = result_free,
    .paint = paint,
    .status = status,
    .explain = explain,
    .row_name = row_name,
    .heading = heading,
    .entry = entry,
};
