#include "cli/report/form.h"

#include "base/display.h"

#include <math.h>

static void write_string(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    while (g_ascii_isalnum(*text)) /* most names, quickly */
        g_string_append_c(out, *text++);
    while (*text) {
        gunichar character = display_next(&text);
        if (character == '"' || character == '\\')
            g_string_append_c(out, '\\');
        if (character == '\n')
            g_string_append(out, "\\n");
        else if (display_character(character) != character)
            g_string_append_printf(out, "\\u%04x", character);
        else if (character < 0x80)
            g_string_append_c(out, (char)character);
        else
            g_string_append_unichar(out, character);
    }
    g_string_append_c(out, '"');
}

/* Writes what stands before a value. False if the value is to be left out. */
static bool write_key(Report *report, const char *key)
{
    if (!key || report->top->silent)
        return false;
    Frame *frame = report->top;
    while (frame->kind == FRAME_COLUMNS)
        frame--;
    report_flush_if_long(report);
    if (frame->items++)
        g_string_append(report->out, ", ");
    else if (frame == report->frames)
        g_string_append_c(report->out, '{');
    if (frame->kind == FRAME_OBJECT) {
        write_string(report->out, key);
        g_string_append(report->out, ": ");
    }
    return true;
}

static void write_real(GString *out, double value)
{
    g_string_append(out, isfinite(value) ? number_shortest(value).text : "null");
}

static void write_value(Report *report, const Values *values, size_t index)
{
    g_autofree char *fraction = report_exact_text(report, values, index);
    if (fraction)
        write_string(report->out, fraction);
    else if (isfinite(values->real[index]) && values->real[index] > NUMBER_MAX_VALUE)
        write_string(report->out, number_rounded(values->real[index], 1).text);
    else
        write_real(report->out, values->real[index]);
}

static void write_item(Report *report, const char *key, Item item)
{
    if (!write_key(report, key))
        return;
    switch (item.kind) {
    case ITEM_TEXT:
        write_string(report->out, item.text);
        break;
    case ITEM_COUNT:
        g_string_append(report->out, report_count_text(item.number).text);
        break;
    case ITEM_FLAG:
        g_string_append(report->out, item.number ? "true" : "false");
        break;
    case ITEM_NULL:
        g_string_append(report->out, "null");
        break;
    case ITEM_REAL:
        write_real(report->out, item.real);
        break;
    case ITEM_VALUE:
        write_value(report, item.values, item.number);
        break;
    }
}

static void write_names(Report *report, const char *key, const char *const *names, size_t count)
{
    report_begin_list(report, key, NULL);
    for (size_t i = 0; i < count; i++)
        if (write_key(report, ""))
            write_string(report->out, names[i]);
    report_end(report);
}

static void write_column(Report *report, const char *key, const Values *values)
{
    report_begin_list(report, key, NULL);
    for (size_t i = 0; i < values->count; i++)
        if (write_key(report, ""))
            write_value(report, values, i);
    report_end(report);
}

static void write_count_column(Report *report, const char *key, const guint64 *counts)
{
    size_t rows = report_columns(report)->rows;
    report_begin_list(report, key, NULL);
    for (size_t i = 0; i < rows; i++)
        report_count(report, "", NULL, counts[i]);
    report_end(report);
}

static void write_matrix(Report *report, const char *key, const Matrix *matrix,
                         G_GNUC_UNUSED const char *const *row_names,
                         G_GNUC_UNUSED const char *const *column_names)
{
    report_begin_list(report, key, NULL);
    for (size_t i = 0; i < matrix->rows; i++) {
        Values row = matrix_row(matrix, i);
        write_column(report, "", &row);
    }
    report_end(report);
}

static void begin(Report *report, const char *key, Frame *frame)
{
    frame->silent = frame->kind == FRAME_COLUMNS ? report->top->silent : !write_key(report, key);
    if (!frame->silent && frame->kind != FRAME_COLUMNS)
        g_string_append_c(report->out, frame->kind == FRAME_LIST ? '[' : '{');
}

static void end(Report *report, const Frame *frame)
{
    if (!frame->silent && frame->kind != FRAME_COLUMNS)
        g_string_append_c(report->out, frame->kind == FRAME_LIST ? ']' : '}');
}

const Form report_as_json = {write_item,   write_names, write_column, write_count_column,
                             write_matrix, begin,       end};
