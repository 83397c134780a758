/* Paths one above the other, so that their factors can be compared step by step. */
#include "base/display.h"
#include "chain/run/path.h"
#include "tui/views/cursor.h"
#include "tui/views/sum.h"
#include "tui/widgets/bar.h"
#include "tui/widgets/scroll.h"

#include <math.h>
#include <string.h>

#define LABEL_WIDTH 9
#define MAX_NAME_WIDTH 14
#define PATH_LINES 4

typedef struct {
    Path *path;
    double *log_so_far; /* after each factor */
} Compared;

typedef struct {
    GArray *paths;  /* of Compared */
    double highest; /* of the logarithms */
    char *verdict;  /* NULL for a single path */
} Result;

static void compared_clear(void *data)
{
    path_free(((Compared *)data)->path);
    g_free(((Compared *)data)->log_so_far);
}

static void result_free(void *data)
{
    Result *result = data;
    g_array_unref(result->paths);
    g_free(result->verdict);
    g_free(result);
}

static const Compared *compared_at(const Answer *answer, size_t row)
{
    return &g_array_index(((const Result *)answer->result)->paths, Compared, row);
}

/* Paths stand between semicolons, or each in quotes as on the command line. */
static GStrv split_paths(const Chain *chain, const char *text)
{
    GStrv quoted = NULL;
    if (*text == '"' && !strchr(text, ';') && g_shell_parse_argv(text, NULL, &quoted, NULL) &&
        chain_find(chain, quoted[0], NULL) == NO_STATE)
        return quoted;
    g_strfreev(quoted);
    return g_strsplit(text, ";", -1);
}

static bool compute(Answer *answer, Progress *progress G_GNUC_UNUSED, GError **error)
{
    const Chain *chain = answer->chain;
    Result *result = answer->result = g_new0(Result, 1);
    *result = (Result){g_array_new(FALSE, FALSE, sizeof(Compared)), -(double)INFINITY, NULL};
    g_array_set_clear_func(result->paths, compared_clear);
    g_autoptr(Values) start = chain_parse_start(chain, NULL, error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_auto(GStrv) texts = split_paths(chain, answer->argument);
    for (char **text = texts; *text; text++) {
        if (!*g_strstrip(*text))
            continue;
        Path *path = start ? path_parse(chain, start, *text, ARITHMETIC_AUTO, NULL, error) : NULL;
        if (!path)
            return false;
        Compared compared = {path, g_new(double, path->length)};
        for (size_t i = 0; i < path->length; i++)
            compared.log_so_far[i] =
                log(path->factors->real[i]) + (i ? compared.log_so_far[i - 1] : 0);
        g_array_append_val(result->paths, compared);
        g_ptr_array_add(paths, path);
        result->highest = fmax(result->highest, path->log_probability);
        answer->columns = MAX(answer->columns, path->length);
    }
    answer->rows = paths->len;
    if (paths->len > 1)
        result->verdict = path_verdict((const Path *const *)paths->pdata, paths->len, chain);
    return paths->len > 0 ||
           fail(error, ERROR_USAGE, "Type paths with ; between them: a b c; a c b");
}

static NumberText factor_text(const Answer *answer, const Path *path, size_t step)
{
    gssize edge = step && path->steps[step] == 1
                      ? chain_edge(answer->chain, path->states[step - 1], path->states[step])
                      : -1;
    return edge < 0 ? working_number(path->factors, step)
                    : sum_chance(answer, path->states[step - 1], (size_t)edge);
}

/* From a logarithm, so that a long path does not come out as 0. */
static NumberText so_far_text(double logarithm)
{
    if (logarithm > -600 || isinf(logarithm))
        return number_rounded(exp(logarithm), 4);
    NumberText text;
    double decades = logarithm / G_LN10;
    g_snprintf(text.text, sizeof text.text, "%.5se%.0f",
               number_rounded(pow(10, decades - floor(decades)), 2).text, floor(decades));
    return text;
}

/* With the sign that stands before it. */
static int step_width(const Answer *answer, size_t step)
{
    int width = 0;
    for (size_t row = 0; row < answer->rows; row++) {
        const Compared *compared = compared_at(answer, row);
        if (step >= compared->path->length)
            continue;
        int name = display_width(path_state_name(compared->path, step, answer->chain));
        width = MAX(width, MIN(name, MAX_NAME_WIDTH));
        width = MAX(width, display_width(factor_text(answer, compared->path, step).text));
        width = MAX(width, display_width(so_far_text(compared->log_so_far[step]).text));
    }
    return width + 3;
}

static void paint_step(const View *view, Area area, size_t row, size_t step)
{
    const Compared *compared = compared_at(view->answer, row);
    const Path *path = compared->path;
    int width = area.width - 3;
    if (step > 0) {
        area_put(area, 0, 0, STYLE_FAINT, U'→');
        area_put(area, 0, 1, STYLE_FAINT, U'×');
    }
    area_text_centre(area, 2, 0, width, STYLE_BOLD,
                     path_state_name(path, step, view->answer->chain));
    area_text_centre(area, 2, 1, width, path->factors->real[step] == 0 ? STYLE_BAD : STYLE_PLAIN,
                     factor_text(view->answer, path, step).text);
    if (!view->hidden)
        area_text_centre(area, 2, 2, width, STYLE_FAINT,
                         so_far_text(compared->log_so_far[step]).text);
    if (row == view->row && step == MIN(view->column, path->length - 1))
        area_restyle(area_part(area, 2, 1, width, 1), STYLE_ACCENT | STYLE_REVERSE);
}

static void paint_total(const View *view, Area line, size_t row)
{
    const Path *path = compared_at(view->answer, row)->path;
    g_autoptr(GString) total = g_string_new(NULL);
    if (path->probability->real[0] > 0)
        sum_append_value(total, path->probability, 0);
    else
        g_string_append(total, so_far_text(path->log_probability).text);
    int end = area_text(line, 2, 0, STYLE_BOLD, view->hidden ? "?" : total->str);
    int x = MAX(end + 2, line.width * 2 / 5);
    double highest = ((const Result *)view->answer->result)->highest;
    if (!view->hidden && isfinite(path->log_probability))
        bar_paint(line, x, 0, line.width - x, row == view->row ? STYLE_ACCENT : STYLE_FAINT,
                  exp(path->log_probability - highest));
}

static void paint_path(View *view, Area area, size_t row)
{
    static const char *const labels[PATH_LINES] = {"path", "factor", "so far", "chance"};
    Area left = area_cut_left(&area, LABEL_WIDTH);
    for (int line = 0; line < PATH_LINES; line++)
        area_text(left, 2, line, STYLE_FAINT, labels[line]);
    if (row == view->row)
        area_put(left, 0, 0, STYLE_ACCENT, U'▸');
    paint_total(view, area_part(area, 0, PATH_LINES - 1, area.width, 1), row);
    size_t length = compared_at(view->answer, row)->path->length;
    for (size_t step = view->first_column; step < length; step++) {
        int width = step_width(view->answer, step);
        if (width > area.width) {
            area_put(area, 0, 0, STYLE_ACCENT, U'…');
            break;
        }
        paint_step(view, area_cut_left(&area, width), row, step);
    }
}

static void paint(View *view, Area area)
{
    const Answer *answer = view->answer;
    const char *verdict = ((const Result *)answer->result)->verdict;
    Area inside = area_box(area, "the chance of each path, factor by factor");
    int needed = (int)MIN(answer->rows, 3) * (PATH_LINES + 1) - 1;
    if (verdict)
        view_paint_note(view, &inside, needed, verdict);
    if (inside.height > needed + 1)
        area_cut_top(&inside, 1);
    int pitch = PATH_LINES + (inside.height >= needed);
    int visible =
        (int)MIN(answer->rows, (size_t)MAX((inside.height + pitch - PATH_LINES) / pitch, 1));
    view->first_row = scroll_follow(view->first_row, view->row, visible, answer->rows);
    scroll_paint(area, view->first_row, visible, answer->rows);

    size_t first = view->column;
    for (int used = LABEL_WIDTH + step_width(answer, first); first > view->first_column; first--)
        if ((used += step_width(answer, first - 1)) > inside.width)
            break;
    view->first_column = first;
    view->geometry =
        (TableGeometry){.top = inside.top - view->area.top, .pitch = pitch, .rows = visible};
    for (int i = 0; i < visible; i++)
        paint_path(view, area_part(inside, 0, i * pitch, inside.width, PATH_LINES),
                   view->first_row + (size_t)i);
}

static void status(const View *view, GString *out)
{
    const Path *path = compared_at(view->answer, view->row)->path;
    const char *const *names = view->answer->chain->names;
    size_t step = MIN(view->column, path->length - 1);
    NumberText factor = factor_text(view->answer, path, step);
    if (step == 0)
        g_string_append_printf(out, "The chain starts in %s with chance %s.",
                               path_state_name(path, 0, view->answer->chain), factor.text);
    else
        g_string_append_printf(out, "From %s the next state is %s with chance %s.",
                               names[path->states[step - 1]],
                               path_state_name(path, step, view->answer->chain), factor.text);
}

static void explain(const View *view, GString *out)
{
    const Path *path = compared_at(view->answer, view->row)->path;
    g_autofree char *formula = path_formula(path, view->answer->chain);
    g_autofree char *working = path_working(path);
    g_autofree char *obstacle = path_obstacle(path, view->answer->chain);
    g_string_append_printf(
        out, "%s\n= %s\n%s", formula, working,
        obstacle ? obstacle
                 : "Each step depends only on the state before it, so the chances multiply.");
}

static bool edit_paths(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    View *view = self;
    g_autofree char *line = g_strconcat("paths ", view->argument, argument ? "; " : "", NULL);
    app_prompt(view->app, line);
    return true;
}

static bool add_path(void *self, const char *argument G_GNUC_UNUSED, GError **error)
{
    return edit_paths(self, "another", error);
}

static const Command commands[] = {
    CURSOR_COMMANDS(SIDEWAYS_ARROWS),
    {"add", NULL, "a", "add a path", "type one more path", add_path, 0},
    {"change", NULL, "Enter", "edit", "change the paths", edit_paths, 0},
    TEACHING_COMMANDS,
    {0},
};

const Analysis paths_analysis = {
    VIEW_PANE("Paths", commands),
    .compute = compute,
    .free_result = result_free,
    .paint = paint,
    .status = status,
    .explain = explain,
};
