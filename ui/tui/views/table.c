#include "tui/views/table.h"

#include "base/display.h"
#include "tui/widgets/bar.h"
#include "tui/widgets/scroll.h"

#include <math.h>
#include <string.h>

#define FRACTION_WIDTH 13
#define DIGITS 4
#define GAP 3
#define MIN_BAR_WIDTH 6

Entry entry_of_value(const Values *values, size_t index)
{
    Entry entry = entry_of_real(values->real[index]);
    NumberText fraction = values_short_fraction(values, index, FRACTION_WIDTH);
    if (strchr(fraction.text, '/'))
        entry.fraction = fraction;
    else if (*fraction.text)
        entry.decimal = fraction;
    return entry;
}

Entry entry_of_real(double value)
{
    if (isnan(value))
        return entry_of_words("–", STYLE_FAINT);
    int whole_digits = fabs(value) >= 1 && fabs(value) < 1e9 ? 1 + (int)log10(fabs(value)) : 0;
    return (Entry){.decimal = number_rounded(value, MAX(DIGITS, whole_digits + 1)),
                   .style = value == 0 || isinf(value) ? STYLE_FAINT : STYLE_PLAIN};
}

Entry entry_of_words(const char *words, Style style)
{
    return (Entry){.words = words, .style = style};
}

int table_height(const View *view)
{
    return (int)MIN(view->answer->rows, 1000) + 1;
}

typedef struct {
    int fraction, decimal; /* the widths of the two parts */
    int width;
} Column;

typedef struct {
    View *view;
    Area area;
    int rows, pitch; /* in sight, and the lines for each */
    GString *text;
    int gap;
    bool fractions;
} Table;

static int row_y(const Table *table, int row)
{
    return (row + 1) * table->pitch;
}

static Column measure_column(const Table *table, size_t index, int room)
{
    const View *view = table->view;
    Column column = {0};
    view->analysis->heading(view->answer, index, g_string_truncate(table->text, 0));
    column.width = display_width(table->text->str);
    for (int row = 0; row < table->rows && !view->hidden; row++) {
        Entry entry = view->analysis->entry(view->answer, view->first_row + (size_t)row, index);
        if (table->fractions)
            column.fraction = MAX(column.fraction, display_width(entry.fraction.text));
        column.decimal = MAX(column.decimal, display_width(entry.decimal.text));
        column.width = MAX(column.width, entry.words ? display_width(entry.words) : 0);
    }
    int numbers = column.decimal + (column.fraction ? column.fraction + 2 : 0);
    column.width = MIN(MAX(column.width, numbers), room);
    return column;
}

static void paint_column(const Table *table, size_t index, Column column, int x)
{
    const View *view = table->view;
    Area area = table->area;
    view->analysis->heading(view->answer, index, g_string_truncate(table->text, 0));
    area_text_right(area, x, table->pitch - 1, column.width,
                    index == view->column ? STYLE_BOLD : STYLE_FAINT, table->text->str);
    for (int row = 0; row < table->rows; row++) {
        size_t at = view->first_row + (size_t)row;
        Entry entry = view->hidden ? entry_of_words("?", STYLE_WARNING)
                                   : view->analysis->entry(view->answer, at, index);
        int y = row_y(table, row);
        area_text_right(area, x, y, column.width, entry.style,
                        entry.words ? entry.words : entry.decimal.text);
        if (*entry.fraction.text && table->fractions)
            area_text_right(area, x, y, column.width - column.decimal - 2, entry.style,
                            entry.fraction.text);
        if (at == view->row && index == view->column)
            area_restyle(area_part(area, x - 1, y, column.width + 2, 1),
                         STYLE_ACCENT | STYLE_REVERSE);
    }
}

/* Gives the x after the names. */
static int paint_names(const Table *table, const char *corner)
{
    const View *view = table->view;
    Area area = area_part(table->area, 0, 0, table->area.width * 2 / 5, table->area.height);
    int right = area_text(area, 2, table->pitch - 1, STYLE_FAINT, corner);
    for (int row = 0; row < table->rows; row++) {
        size_t at = view->first_row + (size_t)row;
        Style style = STYLE_PLAIN;
        view->analysis->row_name(view->answer, at, g_string_truncate(table->text, 0), &style);
        if (at == view->row) {
            area_put(area, 0, row_y(table, row), STYLE_ACCENT, U'▸');
            style |= STYLE_BOLD;
        }
        int end = area_text(area, 2, row_y(table, row), style, table->text->str);
        right = MAX(right, end);
    }
    return MIN(right, area.width);
}

/* The first column from which the cursor's is in sight. */
static size_t follow_column(const Table *table, int room)
{
    const View *view = table->view;
    size_t first = view->column;
    int used = table->gap + measure_column(table, first, room).width;
    while (first > view->first_column &&
           (used += table->gap + measure_column(table, first - 1, room).width) <= room)
        first--;
    return first;
}

/* Closes the gaps, and then drops the fractions, if that brings every column into sight. */
static void squeeze(Table *table, int room)
{
    const Table tighter[] = {
        *table,
        {table->view, table->area, table->rows, table->pitch, table->text, GAP - 1, true},
        {table->view, table->area, table->rows, table->pitch, table->text, GAP - 1, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tighter); i++) {
        int used = 0;
        for (size_t column = 0; column < table->view->answer->columns && used <= room; column++)
            used += tighter[i].gap + measure_column(&tighter[i], column, room).width;
        if (used <= room) {
            *table = tighter[i];
            table->view->first_column = 0;
            return;
        }
    }
}

void table_paint(View *view, Area box, Area inside, const char *corner)
{
    const Answer *answer = view->answer;
    g_autoptr(GString) text = g_string_new(NULL);
    Table table = {view, inside, 0,   2 * table_height(view) <= inside.height ? 2 : 1,
                   text, GAP,    true};
    table.rows = (int)MIN(answer->rows, (size_t)MAX(inside.height - 1, 0));
    view->first_row = scroll_follow(view->first_row, view->row, table.rows, answer->rows);
    scroll_paint(box, view->first_row, table.rows, answer->rows);
    TableGeometry *geometry = &view->geometry;
    *geometry = (TableGeometry){
        .top = inside.top - view->area.top + table.pitch, .pitch = table.pitch, .rows = table.rows};

    int x = paint_names(&table, corner), room = inside.width - x - 1;
    squeeze(&table, room);
    size_t index = view->first_column = follow_column(&table, room);
    if (index > 0)
        area_put(inside, x + 1, table.pitch - 1, STYLE_ACCENT, U'◂');
    for (; index < answer->columns && geometry->columns < VIEW_MAX_COLUMNS; index++) {
        Column column = measure_column(&table, index, room - table.gap);
        if (x + table.gap + column.width >= inside.width) {
            area_put(inside, inside.width - 1, table.pitch - 1, STYLE_ACCENT, U'▸');
            return;
        }
        paint_column(&table, index, column, x + table.gap);
        x += table.gap + column.width;
        geometry->right_edges[geometry->columns++] = inside.left - view->area.left + x + 1;
    }

    int width = inside.width - x - table.gap;
    if (!view->analysis->bar || view->hidden || width < MIN_BAR_WIDTH)
        return;
    for (int row = 0; row < table.rows; row++) {
        size_t at = view->first_row + (size_t)row;
        bar_paint(inside, x + table.gap, row_y(&table, row), width,
                  at == view->row ? STYLE_ACCENT : STYLE_FAINT, view->analysis->bar(view, at));
    }
}
