#include "cli/report/form.h"

#include "base/display.h"

#include <math.h>

#define TEXT_DIGITS 10
#define SHORT_FRACTION 17

/* A table stands apart from its neighbours by an empty line. */
static void separate(Report *report, bool table)
{
    if (report->after_table || (table && (report->out->len || report->written)))
        g_string_append_c(report->out, '\n');
    report->after_table = false;
}

static void text_line(Report *report, const char *label, const char *text)
{
    separate(report, false);
    if (*label) {
        display_append(report->out, label);
        g_string_append(report->out, *text ? ": " : ":");
    }
    display_append(report->out, text);
    g_string_append_c(report->out, '\n');
    report_flush_if_long(report);
}

static NumberText text_decimal(double value)
{
    return isnan(value) ? (NumberText){"-"} : number_rounded(value, TEXT_DIGITS);
}

/* The fraction to show beside the decimal, or "" where it would be long or say nothing more. */
static char *text_fraction(Report *report, const Values *values, size_t index)
{
    char *text = report_exact_text(report, values, index);
    if (!text)
        text = g_strdup(values_short_fraction(values, index, SHORT_FRACTION).text);
    if (*text && g_str_equal(text, text_decimal(values->real[index]).text))
        *text = '\0';
    return text;
}

/* An item of an object in a list is a cell of the list's table; any other is a line. */
static void text_item(Report *report, const char *label, const char *text, const char *fraction)
{
    Frame *list = report->top - (report->top > report->frames);
    if (report->top->kind == FRAME_OBJECT && list->kind == FRAME_LIST) {
        int column = grid_find_column(list->grid, label);
        if (column < 0) {
            column = (int)grid_add_column(list->grid, label, fraction != NULL);
            grid_add_column(list->grid, "", true);
        }
        grid_set(list->grid, (guint)column, list->rows - 1, text);
        grid_set(list->grid, (guint)column + 1, list->rows - 1, fraction ? fraction : "");
    } else {
        g_autofree char *both =
            fraction && *fraction ? g_strdup_printf("%s (%s)", text, fraction) : NULL;
        text_line(report, label, both ? both : text);
    }
}

static void write_item(Report *report, const char *label, Item item)
{
    g_autofree char *fraction = NULL;
    switch (item.kind) {
    case ITEM_TEXT:
        text_item(report, label, item.text, NULL);
        break;
    case ITEM_COUNT:
        text_item(report, label, report_count_text(item.number).text, "");
        break;
    case ITEM_FLAG:
        text_item(report, label, item.number ? "yes" : "no", NULL);
        break;
    case ITEM_NULL:
        text_item(report, label, "none", NULL);
        break;
    case ITEM_REAL:
        text_item(report, label, text_decimal(item.real).text, "");
        break;
    case ITEM_VALUE:
        fraction = text_fraction(report, item.values, item.number);
        text_item(report, label, text_decimal(item.values->real[item.number]).text, fraction);
        break;
    }
}

static void write_names(Report *report, const char *label, const char *const *names, size_t count)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append(g_string_append(joined, i ? ", " : ""), names[i]);
    text_item(report, label, joined->str, NULL);
}

static void write_column(Report *report, const char *label, const Values *values)
{
    Grid *grid = report_columns(report)->grid;
    guint decimals = grid_add_column(grid, label, true);
    guint fractions = grid_add_column(grid, "", true);
    for (size_t i = 0; i < values->count; i++) {
        grid_set(grid, decimals, i, text_decimal(values->real[i]).text);
        if (values->exact || report->exact) {
            g_autofree char *fraction = text_fraction(report, values, i);
            grid_set(grid, fractions, i, fraction);
        }
    }
}

static void write_count_column(Report *report, const char *label, const guint64 *counts)
{
    const Frame *frame = report_columns(report);
    guint column = grid_add_column(frame->grid, label, true);
    for (size_t i = 0; i < frame->rows; i++)
        grid_set(frame->grid, column, i, report_count_text(counts[i]).text);
}

static void write_title(Report *report, const char *title)
{
    separate(report, true);
    text_line(report, title, "");
}

static void write_table(Report *report, const Grid *grid, bool titled)
{
    separate(report, !titled);
    grid_print(grid, report->out);
    report->after_table = true;
}

static void write_matrix(Report *report, const char *label, const Matrix *matrix,
                         const char *const *row_names, const char *const *column_names)
{
    g_autoptr(Grid) grid = grid_new();
    grid_add_column(grid, "", false);
    for (size_t i = 0; row_names && i < matrix->rows; i++)
        grid_set(grid, 0, i, row_names[i]);
    for (size_t j = 0; j < matrix->columns; j++) {
        guint column = grid_add_column(grid, column_names ? column_names[j] : "", true);
        for (size_t i = 0; i < matrix->rows; i++) {
            size_t cell = i * matrix->columns + j;
            g_autofree char *fraction = text_fraction(report, matrix->cells, cell);
            grid_set(grid, column, i,
                     *fraction ? fraction : text_decimal(matrix->cells->real[cell]).text);
        }
    }
    if (*label)
        write_title(report, label);
    write_table(report, grid, *label);
}

static void begin(Report *report, const char *title, Frame *frame)
{
    frame->grid = frame->kind == FRAME_OBJECT ? NULL : grid_new();
    frame->titled = title && *title;
    report->top->rows += frame->kind == FRAME_OBJECT && report->top->kind == FRAME_LIST;
    if (frame->titled)
        write_title(report, title);
}

static void end(Report *report, const Frame *frame)
{
    g_autoptr(Grid) grid = frame->grid;
    if (grid && !grid_is_empty(grid))
        write_table(report, grid, frame->titled);
}

const Form report_as_text = {write_item,   write_names, write_column, write_count_column,
                             write_matrix, begin,       end};

/* What only this form has. */

void report_say(Report *report, const char *format, ...)
{
    if (report->form != &report_as_text)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_line(report, "", text);
}

void report_document(Report *report, const char *text, size_t length)
{
    if (report->form != &report_as_text)
        return;
    if (report->to_terminal) {
        g_autofree char *whole = g_strndup(text, length);
        display_append_lines(report->out, whole);
    } else {
        g_string_append_len(report->out, text, (gssize)length);
    }
    report_flush_if_long(report);
}
