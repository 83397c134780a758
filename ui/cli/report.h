/* A subcommand describes its result once, here, and it comes out as aligned text or as JSON.
 *
 * `key` is the item's name in JSON and `label` its name in text; NULL leaves it out of that form.
 * Inside a list the key is "". Users' text is escaped for either form. */
#pragma once

#include "base/values.h"

typedef struct Report Report;

/* With `exact`, JSON has fractions as strings and text shows them however long they are. */
Report *report_new(bool json, bool exact, const char *output_path);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* Writes what is left. Fails if any write did, or if an exact report met a rounded value. */
bool report_finish(Report *report, GError **error);

/* Single items: "label: value" in text. */
void report_text(Report *report, const char *key, const char *label, const char *text);
void report_count(Report *report, const char *key, const char *label, guint64 count);
void report_flag(Report *report, const char *key, const char *label, bool flag);
void report_null(Report *report, const char *key, const char *label);
void report_names(Report *report, const char *key, const char *label, const char *const *names,
                  size_t count);

/* A number that is a double even under --exact, such as a logarithm. */
void report_real(Report *report, const char *key, const char *label, double value);

/* A probability or a time: a fraction under --exact. */
void report_value(Report *report, const char *key, const char *label, const Values *values,
                  size_t index);

/* Nesting, closed by report_end(). Here the label is an optional title. In text a list of objects
 * is a table: a row an object, a column a label. */
void report_begin_list(Report *report, const char *key, const char *label);
void report_begin_object(Report *report, const char *key, const char *label);
void report_end(Report *report);

/* Vectors over the same names: an array each in JSON, the columns of one table in text. The names
 * themselves do not reach the JSON. Closed by report_end(). */
void report_begin_columns(Report *report, const char *heading, const char *const *names,
                          size_t count);
void report_column(Report *report, const char *key, const char *label, const Values *values);
void report_count_column(Report *report, const char *key, const char *label, const guint64 *counts);

/* An array of rows. Names may be NULL. */
void report_matrix(Report *report, const char *key, const char *label, const Matrix *matrix,
                   const char *const *row_names, const char *const *column_names);

/* A line for people: text form only. */
void report_say(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A whole file's contents, such as a chain or a plaintext: text form only. The bytes are kept as
 * they are, except on a terminal, where control characters become placeholders. */
void report_document(Report *report, const char *text, size_t length);

/* Ends the present JSON object and its line; further items start another. */
void report_next_record(Report *report);

/* True once a write has failed, as into a closed pipe: a long stream should then stop. */
bool report_has_failed(const Report *report);
