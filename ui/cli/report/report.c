#include "cli/report/form.h"

#include "base/file.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define FLUSH_BYTES (1 << 16)
#define MAX_HELD_MEGABYTES 500

Report *report_new(bool json, bool exact, const char *output_path)
{
    Report *report = g_new0(Report, 1);
    report->form = json ? &report_as_json : &report_as_text;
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
void report_flush_if_long(Report *report)
{
    if (report->out->len < FLUSH_BYTES)
        return;
    if (!report->error && report->out->len / 1000000 >= MAX_HELD_MEGABYTES)
        g_set_error(&report->error, MARKOV_ERROR, ERROR_LIMIT,
                    "With -o or --exact the output may have at most %d MB. Ask for less, or leave "
                    "them out and use > FILE.",
                    MAX_HELD_MEGABYTES);
    if (report->error || (!report->output_path && !report->exact))
        flush(report);
}

void report_next_record(Report *report)
{
    if (report->frames->items)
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

bool report_has_failed(const Report *report)
{
    return report->error != NULL;
}

char *report_exact_text(Report *report, const Values *values, size_t index)
{
    if (!report->exact || !isfinite(values->real[index]))
        return NULL;
    if (!values->exact && !report->error)
        g_set_error(&report->error, MARKOV_ERROR, ERROR_LIMIT,
                    "This result has no exact fractions. Leave out --exact for decimals.");
    return values->exact ? number_fraction(values->exact + index) : NULL;
}

NumberText report_count_text(guint64 count)
{
    NumberText digits;
    g_snprintf(digits.text, sizeof digits.text, "%" G_GUINT64_FORMAT, count);
    return digits;
}

/* Items */

static const char *name_of(const Report *report, const char *key, const char *label)
{
    return report->form == &report_as_json ? key : label;
}

static void add(Report *report, const char *key, const char *label, Item item)
{
    const char *name = name_of(report, key, label);
    if (name)
        report->form->item(report, name, item);
}

void report_text(Report *report, const char *key, const char *label, const char *text)
{
    add(report, key, label, (Item){ITEM_TEXT, .text = text});
}

void report_count(Report *report, const char *key, const char *label, guint64 count)
{
    add(report, key, label, (Item){ITEM_COUNT, .number = count});
}

void report_flag(Report *report, const char *key, const char *label, bool flag)
{
    add(report, key, label, (Item){ITEM_FLAG, .number = flag});
}

void report_null(Report *report, const char *key, const char *label)
{
    add(report, key, label, (Item){.kind = ITEM_NULL});
}

void report_real(Report *report, const char *key, const char *label, double value)
{
    add(report, key, label, (Item){ITEM_REAL, .real = value});
}

void report_value(Report *report, const char *key, const char *label, const Values *values,
                  size_t index)
{
    add(report, key, label, (Item){ITEM_VALUE, .number = index, .values = values});
}

void report_names(Report *report, const char *key, const char *label, const char *const *names,
                  size_t count)
{
    const char *name = name_of(report, key, label);
    if (name)
        report->form->names(report, name, names, count);
}

void report_column(Report *report, const char *key, const char *label, const Values *values)
{
    const char *name = name_of(report, key, label);
    if (name)
        report->form->column(report, name, values);
}

void report_count_column(Report *report, const char *key, const char *label, const guint64 *counts)
{
    const char *name = name_of(report, key, label);
    if (name)
        report->form->count_column(report, name, counts);
}

void report_matrix(Report *report, const char *key, const char *label, const Matrix *matrix,
                   const char *const *row_names, const char *const *column_names)
{
    const char *name = name_of(report, key, label);
    if (name)
        report->form->matrix(report, name, matrix, row_names, column_names);
}

/* Nesting */

static Frame *push(Report *report, FrameKind kind, const char *key, const char *title)
{
    g_assert(report->top + 1 < report->frames + REPORT_MAX_DEPTH);
    Frame frame = {.kind = kind};
    report->form->begin(report, name_of(report, key, title), &frame);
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
    report->form->end(report, report->top--);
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

const Frame *report_columns(const Report *report)
{
    const Frame *frame = report->top;
    while (frame->kind != FRAME_COLUMNS && frame > report->frames)
        frame--;
    return frame;
}
