#include "tui/views/cursor.h"

#include "base/argument.h"
#include "chain/run/step.h"

#include <string.h>

#define WHEEL_ROWS 3
#define NOT_FOUND SIZE_MAX

static size_t moved(size_t place, gint64 by, size_t count)
{
    return (size_t)CLAMP((gint64)place + by, 0, (gint64)MAX(count, 1) - 1);
}

static void move_by(View *view, gint64 rows, gint64 columns)
{
    if (!view->answer)
        return;
    view->row = moved(view->row, rows, view->answer->rows);
    view->column = moved(view->column, columns, view->answer->columns);
    g_clear_pointer(&view->explanation, g_free);
}

bool view_move(void *self, const char *argument, GError **error)
{
    static const char *const ways[] = {"up",        "down",  "left", "right", "page-up",
                                       "page-down", "first", "last", "next",  NULL};
    View *view = self;
    guint way = 0;
    if (!argument_choice("the way", argument, ways, &way, error))
        return false;
    gint64 page = MAX(view->geometry.rows - 1, 1), far = G_MAXINT32;
    bool at_end = view->answer && view->column + 1 >= view->answer->columns;
    const gint64 steps[][2] = {{-1, 0},   {1, 0},     {0, -1},
                               {0, 1},    {-page, 0}, {page, 0},
                               {-far, 0}, {far, 0},   {0, at_end ? -far : 1}};
    move_by(view, steps[way][0], steps[way][1]);
    return true;
}

/* By its whole name, else by the beginning of it, else by its number. */
static size_t find_label(const View *view, bool is_row, const char *wanted)
{
    const Analysis *analysis = view->analysis;
    size_t count = is_row ? view->answer->rows : view->answer->columns, found = NOT_FOUND;
    g_autoptr(GString) label = g_string_new(NULL);
    for (size_t i = 0; i < count && (is_row ? !!analysis->row_name : !!analysis->heading); i++) {
        Style style;
        g_string_truncate(label, 0);
        if (is_row)
            analysis->row_name(view->answer, i, label, &style);
        else
            analysis->heading(view->answer, i, label);
        if (g_str_equal(label->str, wanted))
            return i;
        if (found == NOT_FOUND && g_ascii_strncasecmp(label->str, wanted, strlen(wanted)) == 0)
            found = i;
    }
    guint64 number;
    if (found == NOT_FOUND && count > 0 && argument_count("", wanted, 1, count, &number, NULL))
        return number - 1;
    return found;
}

static bool select_wanted(View *view, GError **error)
{
    g_auto(GStrv) words = g_steal_pointer(&view->wanted);
    g_autofree char *whole = g_strjoinv(" ", words);
    size_t row = find_label(view, true, whole), column = view->column;
    if (row == NOT_FOUND && words[1]) {
        g_autofree char *heading = g_strjoinv(" ", words + 1);
        row = find_label(view, true, words[0]);
        column = find_label(view, false, heading);
    }
    if (row == NOT_FOUND || column == NOT_FOUND)
        return fail(error, ERROR_INPUT, "There is no such %s here: %s",
                    row == NOT_FOUND ? "row" : "column", whole);
    view->row = row;
    view->column = column;
    move_by(view, 0, 0);
    return true;
}

bool view_select(void *self, const char *argument, GError **error)
{
    View *view = self;
    g_clear_pointer(&view->wanted, g_strfreev);
    if (!g_shell_parse_argv(argument, NULL, &view->wanted, NULL))
        view->wanted = g_strsplit(argument, " ", 2);
    return view->job || !view->answer || select_wanted(view, error);
}

void view_settle(View *view)
{
    move_by(view, 0, 0);
    g_autoptr(GError) error = NULL;
    if (view->wanted && !select_wanted(view, &error))
        app_complain(view->app, error);
}

void view_mouse(void *self, Mouse mouse)
{
    View *view = self;
    const TableGeometry *table = &view->geometry;
    if (mouse.action == MOUSE_WHEEL_UP || mouse.action == MOUSE_WHEEL_DOWN)
        move_by(view, mouse.action == MOUSE_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS, 0);
    if (mouse.action != MOUSE_PRESS || mouse.y < table->top ||
        mouse.y >= table->top + table->rows * table->pitch)
        return;
    int column = 0;
    while (column + 1 < table->columns && mouse.x >= table->right_edges[column])
        column++;
    view->row = view->first_row;
    view->column = view->first_column;
    move_by(view, (mouse.y - table->top) / table->pitch, column);
}

bool view_why(void *self, const char *argument, GError **error)
{
    return command_switch(argument, &((View *)self)->why, error);
}

bool view_hide(void *self, const char *argument, GError **error)
{
    return command_switch(argument, &((View *)self)->hidden, error);
}

bool view_play(void *self, const char *argument, GError **error)
{
    return command_switch(argument, &((View *)self)->playing, error);
}

static bool change_time(View *view, const char *argument, bool forward, GError **error)
{
    guint64 steps = 1;
    if (!argument_count("the number of steps", argument, 0, STEP_MAX_TIME, &steps, error))
        return false;
    view->playing = false;
    view->time =
        forward ? MIN(view->time + steps, STEP_MAX_TIME) : view->time - MIN(steps, view->time);
    view_ask(view);
    return true;
}

bool view_step(void *self, const char *argument, GError **error)
{
    return change_time(self, argument, true, error);
}

bool view_back(void *self, const char *argument, GError **error)
{
    return change_time(self, argument, false, error);
}
