/* Passes each item to the JSON or to the finding. */
#include "finding/report/state.h"

static Datum words(const char *text)
{
    return (Datum){.kind = DATUM_WORDS, .words = text};
}

static FindingColumn *add_column(Report *report, FindingTable *table, const char *heading,
                                 Values *values)
{
    report->last_count = 1;
    return report->last_column =
               finding_add_column(report->finding, table, heading,
                                  values ? finding_take_values(report->finding, values) : NULL);
}

/* An item of an object in a list is a cell of the list's table; any other is a line. */
static void add(Report *report, const char *key, const char *label, Datum datum)
{
    Frame *list = report->top - (report->top > report->frames);
    report->last_count = 0;
    if (report->form == FORM_JSON) {
        json_write_datum(report, key, datum);
    } else if (label && (report->top->kind != FRAME_OBJECT || list->kind != FRAME_LIST)) {
        finding_add_line(report->finding, FINDING_LINE, label, datum);
    } else if (label) {
        if (!list->table)
            list->table = finding_add_table(report->finding, list->title);
        list->table->rows = list->rows;
        for (size_t i = 0; i < list->table->columns->len && !report->last_count; i++) {
            report->last_column = finding_column(list->table, i);
            report->last_count = g_str_equal(report->last_column->heading, label);
        }
        if (!report->last_count)
            add_column(report, list->table, label, NULL);
        finding_set(report->finding, report->last_column, list->rows - 1, datum);
    }
}

void report_text(Report *report, const char *key, const char *label, const char *text)
{
    add(report, key, label, words(text));
}

void report_count(Report *report, const char *key, const char *label, guint64 count)
{
    add(report, key, label, (Datum){.kind = DATUM_COUNT, .count = count});
}

void report_flag(Report *report, const char *key, const char *label, bool flag)
{
    if (report->form == FORM_JSON)
        json_write_word(report, key, flag ? "true" : "false");
    else
        report_text(report, key, label, flag ? "yes" : "no");
}

void report_null(Report *report, const char *key, const char *label)
{
    add(report, key, label, report->form == FORM_JSON ? (Datum){0} : words("none"));
}

void report_real(Report *report, const char *key, const char *label, double value)
{
    add(report, key, label, (Datum){.kind = DATUM_REAL, .real = value});
}

void report_estimate(Report *report, const char *key, const char *label, double value)
{
    add(report, key, label, (Datum){.kind = DATUM_ESTIMATE, .real = value});
}

void report_value(Report *report, const char *key, const char *label, const Values *values,
                  size_t index)
{
    Values alone = values_slice(values, index, 1);
    if (report->form == FORM_JSON ? key : label)
        report_check_exact(report, &alone);
    add(report, key, label, (Datum){.kind = DATUM_VALUE, .values = &alone});
}

void report_names(Report *report, const char *key, const char *label, const char *const *names,
                  size_t count)
{
    if (report->form == FORM_JSON) {
        report_begin_list(report, key, NULL);
        for (size_t i = 0; i < count; i++)
            json_write_datum(report, "", words(names[i]));
        report_end(report);
    } else if (label) {
        g_autoptr(GString) joined = g_string_new(NULL);
        for (size_t i = 0; i < count; i++)
            g_string_append(g_string_append(joined, i ? ", " : ""), names[i]);
        report_text(report, NULL, label, joined->str);
    }
}

void report_say(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    report_text(report, NULL, "", text);
}

void report_working(Report *report, Working *working)
{
    finding_add_working(report->finding, working);
    if (report->form == FORM_JSON) {
        g_autoptr(GString) text = g_string_new(NULL);
        working_write_text(working, G_MAXINT16, text);
        report_text(report, "working", NULL, text->str);
    }
}

/* Nesting */

static Frame *push(Report *report, FrameKind kind, const char *key, const char *title)
{
    g_assert(report->top + 1 < report->frames + REPORT_MAX_DEPTH);
    Frame frame = {.kind = kind, .title = title};
    if (report->form == FORM_JSON)
        json_begin(report, key, &frame);
    report->top->rows += kind == FRAME_OBJECT && report->top->kind == FRAME_LIST;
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
    const Frame *frame = report->top--;
    if (report->form == FORM_JSON)
        json_end(report, frame);
}

/* Tables */

static FindingTable *add_table(Report *report, const char *title, const char *corner,
                               const char *const *names, size_t rows)
{
    FindingTable *table = finding_add_table(report->finding, title);
    FindingColumn *column = add_column(report, table, corner, NULL);
    table->rows = rows;
    table->over_time = !names && *corner;
    for (size_t row = 0; row < rows && (names || table->over_time); row++)
        finding_set(report->finding, column, row,
                    names ? words(names[row]) : (Datum){.kind = DATUM_COUNT, .count = row});
    return table;
}

void report_begin_columns(Report *report, const char *heading, const char *const *names,
                          size_t count)
{
    Frame *frame = push(report, FRAME_COLUMNS, NULL, NULL);
    frame->rows = count;
    if (report->form != FORM_JSON && heading && count > 0)
        frame->table = add_table(report, NULL, heading, names, count);
}

/* The innermost frame of columns, else the outermost of all. */
static const Frame *open_columns(Report *report)
{
    const Frame *frame = report->top;
    while (frame->kind != FRAME_COLUMNS && frame > report->frames)
        frame--;
    report->last_count = 0;
    return frame;
}

void report_column(Report *report, const char *key, const char *label, const Values *values)
{
    FindingTable *table = open_columns(report)->table;
    if (report->form == FORM_JSON ? key : label)
        report_check_exact(report, values);
    if (report->form == FORM_JSON)
        json_write_values(report, key, values);
    else if (table && label)
        add_column(report, table, label, values_copy(values));
}

void report_data_column(Report *report, const char *key, const char *label, const Datum *data)
{
    const Frame *frame = open_columns(report);
    if (report->form == FORM_JSON) {
        report_begin_list(report, key, NULL);
        for (size_t row = 0; row < frame->rows; row++)
            json_write_datum(report, "", data[row]);
        report_end(report);
    } else if (frame->table && label) {
        FindingColumn *column = add_column(report, frame->table, label, NULL);
        for (size_t row = 0; row < frame->rows; row++)
            finding_set(report->finding, column, row, data[row]);
    }
}

void report_matrix(Report *report, const char *key, const char *label, const Matrix *matrix,
                   const char *const *row_names, const char *const *column_names)
{
    FindingTable *table = open_columns(report)->table;
    if (report->form == FORM_JSON ? key : label)
        report_check_exact(report, matrix->cells);
    if (report->form == FORM_JSON) {
        report_begin_list(report, key, NULL);
        for (size_t i = 0; key && i < matrix->rows; i++) {
            Values row = matrix_row(matrix, i);
            json_write_values(report, "", &row);
        }
        report_end(report);
        return;
    }
    if (!label || matrix->cells->count == 0)
        return;
    if (!table) {
        table = add_table(report, label, "", row_names, matrix->rows);
        table->is_matrix = true;
    }
    for (size_t j = 0; j < matrix->columns; j++)
        add_column(report, table, column_names ? column_names[j] : "", matrix_column(matrix, j))
            ->place = j;
    report->last_count = matrix->columns;
}

/* For the screen */

void report_title(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *title = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    report->finding->title = finding_copy_text(report->finding, title);
}

void report_gloss(Report *report, const Gloss *gloss)
{
    for (size_t i = 0; i < report->last_count; i++)
        (report->last_column - i)->gloss = gloss;
}

void report_tone(Report *report, guint8 tone)
{
    GArray *data = report->last_count ? report->last_column->data : NULL;
    if (data)
        g_array_index(data, Datum, data->len - 1).tone = tone;
}

void report_mark(Report *report, const bool *marked)
{
    FindingTable *table = open_columns(report)->table;
    if (table && marked)
        table->marked = g_memdup2(marked, table->rows);
}
