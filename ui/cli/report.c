#include "cli/report.h"

#include "base/display.h"
#include "base/file.h"
#include "cli/grid.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define MAX_DEPTH 8
#define FLUSH_BYTES (1 << 16)
#define TEXT_DIGITS 10
#define SHORT_FRACTION 17

typedef enum {
    FRAME_OBJECT,
    FRAME_LIST,
    FRAME_COLUMNS,
} FrameKind;

typedef struct {
    FrameKind kind;
    bool silent;  /* left out of this form, with all that it holds */
    size_t items; /* written so far */
    Grid *grid;   /* text: the table of a list or of columns */
    size_t rows;
} Frame;

struct Report {
    bool json, exact, to_terminal;
    const char *output_path;
    GString *out;
    bool after_table, written;
    GError *error;
    Frame frames[MAX_DEPTH];
    Frame *top;
};

Report *report_new(bool json, bool exact, const char *output_path)
{
    Report *report = g_new0(Report, 1);
    report->json = json;
    report->exact = exact;
    report->output_path = output_path;
    report->to_terminal = !output_path && isatty(STDOUT_FILENO);
    report->out = g_string_new(NULL);
    report->top = report->frames;
    return report;
}

void report_free(Report *report)
{
    for (; report->top > report->frames; report->top--)
        g_clear_pointer(&report->top->grid, grid_free);
    g_string_free(report->out, TRUE);
    g_clear_error(&report->error);
    g_free(report);
}

static void flush(Report *report)
{
    GString *out = report->out;
    if (!report->error && (fwrite(out->str, 1, out->len, stdout) < out->len || fflush(stdout)))
        g_set_error(&report->error, MARKOV_ERROR, ERROR_INPUT,
                    "Cannot write the output: %s. It is not complete.", g_strerror(errno));
    report->written |= out->len > 0;
    g_string_truncate(out, 0);
}

/* A file waits for its end, and so does an exact report, which may yet be refused. */
static void flush_if_long(Report *report)
{
    if (report->out->len >= FLUSH_BYTES && !report->output_path && !report->exact)
        flush(report);
}

void report_next_record(Report *report)
{
    if (report->json && report->frames->items)
        g_string_append(report->out, "}\n");
    report->frames->items = 0;
}

bool report_finish(Report *report, GError **error)
{
    report_next_record(report);
    if (!report->output_path)
        flush(report);
    else if (!report->error)
        file_write(report->output_path, report->out->str, report->out->len, &report->error);
    if (!report->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&report->error));
    return false;
}

/* JSON */

static void json_string(GString *out, const char *text)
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

/* Writes what stands before an item's value. */
static void json_key(Report *report, const char *key)
{
    Frame *frame = report->top;
    while (frame->kind == FRAME_COLUMNS)
        frame--;
    flush_if_long(report);
    if (frame->items++)
        g_string_append(report->out, ", ");
    else if (frame == report->frames)
        g_string_append_c(report->out, '{');
    if (frame->kind == FRAME_OBJECT) {
        json_string(report->out, key);
        g_string_append(report->out, ": ");
    }
}

static void json_real(GString *out, double value)
{
    g_string_append(out, isfinite(value) ? number_shortest(value).text : "null");
}

/* The fraction that --exact asks for, else NULL. */
static char *exact_text(Report *report, const Values *values, size_t index)
{
    if (!report->exact || !isfinite(values->real[index]))
        return NULL;
    if (!values->exact && !report->error)
        g_set_error(&report->error, MARKOV_ERROR, ERROR_LIMIT,
                    "This result has no exact fractions. Leave out --exact for decimals.");
    return values->exact ? number_fraction(values->exact + index) : NULL;
}

static void json_value(Report *report, const Values *values, size_t index)
{
    g_autofree char *fraction = exact_text(report, values, index);
    if (fraction)
        json_string(report->out, fraction);
    else
        json_real(report->out, values->real[index]);
}

/* Text */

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
    flush_if_long(report);
}

static void text_table(Report *report, const char *title, const Grid *grid)
{
    separate(report, true);
    if (title && *title)
        text_line(report, title, "");
    grid_print(grid, report->out);
    report->after_table = true;
}

static NumberText text_decimal(double value)
{
    return isnan(value) ? (NumberText){"-"} : number_rounded(value, TEXT_DIGITS);
}

/* The fraction to show beside the decimal, or "" where it would be long or say nothing more. */
static char *text_fraction(Report *report, const Values *values, size_t index)
{
    char *text = exact_text(report, values, index);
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

/* Items */

static bool is_shown(const Report *report, const char *key, const char *label)
{
    return !report->top->silent && (report->json ? key : label);
}

/* Starts an item. True if the caller is to write it. */
static bool begin_item(Report *report, const char *key, const char *label)
{
    bool shown = is_shown(report, key, label);
    if (shown && report->json)
        json_key(report, key);
    return shown;
}

static void report_word(Report *report, const char *key, const char *label, const char *json,
                        const char *text, bool numeric)
{
    if (!begin_item(report, key, label))
        return;
    if (report->json)
        g_string_append(report->out, json);
    else
        text_item(report, label, text, numeric ? "" : NULL);
}

void report_text(Report *report, const char *key, const char *label, const char *text)
{
    if (!begin_item(report, key, label))
        return;
    if (report->json)
        json_string(report->out, text);
    else
        text_item(report, label, text, NULL);
}

static NumberText count_text(guint64 count)
{
    NumberText digits;
    g_snprintf(digits.text, sizeof digits.text, "%" G_GUINT64_FORMAT, count);
    return digits;
}

void report_count(Report *report, const char *key, const char *label, guint64 count)
{
    NumberText digits = count_text(count);
    report_word(report, key, label, digits.text, digits.text, true);
}

void report_flag(Report *report, const char *key, const char *label, bool flag)
{
    report_word(report, key, label, flag ? "true" : "false", flag ? "yes" : "no", false);
}

void report_null(Report *report, const char *key, const char *label)
{
    report_word(report, key, label, "null", "none", false);
}

void report_real(Report *report, const char *key, const char *label, double value)
{
    if (!begin_item(report, key, label))
        return;
    if (report->json)
        json_real(report->out, value);
    else
        text_item(report, label, text_decimal(value).text, "");
}

void report_value(Report *report, const char *key, const char *label, const Values *values,
                  size_t index)
{
    if (!begin_item(report, key, label))
        return;
    if (report->json) {
        json_value(report, values, index);
    } else {
        g_autofree char *fraction = text_fraction(report, values, index);
        text_item(report, label, text_decimal(values->real[index]).text, fraction);
    }
}

void report_names(Report *report, const char *key, const char *label, const char *const *names,
                  size_t count)
{
    if (report->json) {
        report_begin_list(report, key, NULL);
        for (size_t i = 0; i < count; i++)
            report_text(report, "", NULL, names[i]);
        report_end(report);
    } else if (is_shown(report, key, label)) {
        g_autoptr(GString) joined = g_string_new(NULL);
        for (size_t i = 0; i < count; i++)
            g_string_append(g_string_append(joined, i ? ", " : ""), names[i]);
        text_item(report, label, joined->str, NULL);
    }
}

/* Nesting */

/* In text only items have to ask to be shown: a frame's label is an optional title. */
static Frame *push(Report *report, FrameKind kind, const char *key, const char *title)
{
    g_assert(report->top + 1 < report->frames + MAX_DEPTH);
    Frame frame = {.kind = kind, .silent = report->top->silent};
    if (!report->json) {
        frame.grid = kind == FRAME_OBJECT ? NULL : grid_new();
        report->top->rows += kind == FRAME_OBJECT && report->top->kind == FRAME_LIST;
        if (title && *title) {
            separate(report, true);
            text_line(report, title, "");
            frame.items = 1;
        }
    } else if (kind != FRAME_COLUMNS) {
        frame.silent = !begin_item(report, key, NULL);
        if (!frame.silent)
            g_string_append_c(report->out, kind == FRAME_LIST ? '[' : '{');
    }
    *++report->top = frame;
    return report->top;
}

void report_begin_list(Report *report, const char *key, const char *label)
{
    push(report, FRAME_LIST, key, label);
}

void report_begin_object(Report *report, const char *key, const char *label)
{
    push(report, FRAME_OBJECT, key, label);
}

void report_end(Report *report)
{
    Frame frame = *report->top--;
    g_autoptr(Grid) grid = frame.grid;
    if (report->json && !frame.silent && frame.kind != FRAME_COLUMNS)
        g_string_append_c(report->out, frame.kind == FRAME_LIST ? ']' : '}');
    if (!grid || grid_is_empty(grid))
        return;
    bool titled = frame.items > 0;
    separate(report, !titled);
    grid_print(grid, report->out);
    report->after_table = true;
}

void report_begin_columns(Report *report, const char *heading, const char *const *names,
                          size_t count)
{
    Frame *frame = push(report, FRAME_COLUMNS, NULL, NULL);
    frame->rows = count;
    if (!frame->grid)
        return;
    grid_add_column(frame->grid, heading ? heading : "", false);
    for (size_t i = 0; i < count; i++)
        grid_set(frame->grid, 0, i, names[i]);
}

static Frame *columns_frame(const Report *report)
{
    Frame *frame = report->top;
    while (frame->kind != FRAME_COLUMNS && frame > report->frames)
        frame--;
    return frame;
}

void report_column(Report *report, const char *key, const char *label, const Values *values)
{
    if (report->json) {
        report_begin_list(report, key, NULL);
        for (size_t i = 0; i < values->count; i++)
            report_value(report, "", NULL, values, i);
        report_end(report);
    } else if (label) {
        Grid *grid = columns_frame(report)->grid;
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
}

void report_count_column(Report *report, const char *key, const char *label, const guint64 *counts)
{
    const Frame *frame = columns_frame(report);
    if (report->json) {
        report_begin_list(report, key, NULL);
        for (size_t i = 0; i < frame->rows; i++)
            report_count(report, "", NULL, counts[i]);
        report_end(report);
    } else if (label) {
        guint column = grid_add_column(frame->grid, label, true);
        for (size_t i = 0; i < frame->rows; i++)
            grid_set(frame->grid, column, i, count_text(counts[i]).text);
    }
}

void report_matrix(Report *report, const char *key, const char *label, const Matrix *matrix,
                   const char *const *row_names, const char *const *column_names)
{
    if (report->json) {
        report_begin_list(report, key, NULL);
        for (size_t i = 0; i < matrix->rows; i++) {
            Values row = matrix_row(matrix, i);
            report_column(report, "", NULL, &row);
        }
        report_end(report);
        return;
    }
    if (!label)
        return;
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
    text_table(report, label, grid);
}

void report_say(Report *report, const char *format, ...)
{
    if (report->json)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_line(report, "", text);
}

void report_document(Report *report, const char *text, size_t length)
{
    if (report->json)
        return;
    if (report->to_terminal) {
        g_autofree char *whole = g_strndup(text, length);
        display_append_lines(report->out, whole);
    } else {
        g_string_append_len(report->out, text, (gssize)length);
    }
    flush_if_long(report);
}

bool report_has_failed(const Report *report)
{
    return report->error != NULL;
}
