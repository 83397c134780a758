/* The readers of each format, and the choice among them. */
#pragma once

#include "chain/draft_private.h"
#include "format/read.h"
#include "format/sheet.h"

typedef struct {
    const char *text;
    size_t length;
    const char *name;
    bool rewritten; /* the text is a CSV made from the file, and its lines are not the file's */
    Progress *progress;
} Source;

/* Puts the place before the error's message, and is false. Line 0 stands for the whole file. */
bool source_blame(const Source *source, size_t line, GError **error);

#define source_fail(source, line, error, ...)                                                      \
    (g_set_error(error, MARKOV_ERROR, ERROR_INPUT, __VA_ARGS__),                                   \
     source_blame(source, line, error), (bool)false)

/* Now and then reports how far `at` is. False once cancelled. */
static inline bool source_advance(const Source *source, size_t line, const char *at, GError **error)
{
    size_t offset = (size_t)((guintptr)at - (guintptr)source->text);
    return line % 64 != 0 || offset > source->length ||
           progress_update(source->progress, (double)offset / (double)source->length, error);
}

/* The end of the first match of a regular expression in `length` bytes of text, or NULL. */
const char *pattern_end(const char *pattern, const char *text, size_t length);

/* Numbers in rows and columns. */
typedef struct {
    Rows rows;
    size_t row_count, column_count;
    GPtrArray *row_names, *column_names; /* either may be NULL */
    char *title;
    bool unweighted; /* each 1 is only a link */
} Table;

void table_clear(Table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

/* Drops a last row or column of totals, with a notice. */
void table_drop_totals(Table *table, const Source *source);

/* Fails if its counts have separators of thousands, which would read as decimal marks. */
bool table_check_grouping(const Table *table, char separator, GError **error);

/* The chain of a square table, whose rows it takes. */
Draft *table_to_draft(Table *table, const Source *source, GError **error);

/* What a file holds: a draft, or else a table. */
typedef struct {
    Draft *draft;
    Table table;
    bool unweighted;
} Contents;

void contents_clear(Contents *contents);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contents, contents_clear)

/* Reads in that format, or the one that fits. With `square` a chain is wanted, so a table of
 * numbers that is not square may be a list of edges. */
bool contents_read(const Source *source, ReadFormat format, bool square, Contents *contents,
                   GError **error);

/* The .chain language. */
bool statements_recognized(const Source *source);
Draft *statements_read(const Source *source, GError **error);

bool market_recognized(const Source *source);
bool market_read(const Source *source, Table *table, GError **error);

/* Notations that are read by writing them again as a CSV. Each leaves *csv NULL for a text that is
 * not in its notation. */
bool brackets_rewrite(const Source *source, GString **csv, GError **error);
bool latex_rewrite(const Source *source, GString **csv, GError **error);
bool console_rewrite(const Source *source, GString **csv, GError **error);

/* Whether it is the label of a row or column of sums, such as "Total". */
bool name_means_total(const char *name);
