/* A text that is being read, and the place of an error in it. */
#pragma once

#include "format/read.h"

typedef struct {
    const char *text; /* with a NUL at text[length] */
    size_t length;
    const char *name;
    Progress *progress;
    ReadOptions options;
    bool marked;     /* a byte-order mark came before the text */
    bool any_matrix; /* numbers in rows and columns are wanted, which need not be a chain */
    bool rewritten;  /* the text is a CSV made from the file, and its lines are not the file's */
} Source;

/* A source for that text. NULL options are the default ones. */
Source source_new(const char *text, size_t length, const char *name, const ReadOptions *options,
                  Progress *progress);

/* Points the source at a file's text, or at a matrix typed in its place. The caller keeps the bytes
 * while it reads, and then unrefs them. */
GBytes *source_open(Source *source, const char *path, GError **error);

/* Puts the place before the error's message, and is false. Line 0 stands for the whole file. */
bool source_blame(const Source *source, size_t line, GError **error);

/* Sets an error at that line, to which error_offer() may add. */
#define source_refuse(source, line, error, ...)                                                    \
    (g_set_error(error, MARKOV_ERROR, ERROR_INPUT, __VA_ARGS__),                                   \
     (void)source_blame(source, line, error))

/* The same, and false. */
#define source_fail(...) (source_refuse(__VA_ARGS__), (bool)false)

/* Now and then reports how far `at` is. False once cancelled. */
static inline bool source_advance(const Source *source, size_t line, const char *at, GError **error)
{
    size_t offset = (size_t)((guintptr)at - (guintptr)source->text);
    return line % 64 != 0 || offset > source->length ||
           progress_update(source->progress, (double)offset / (double)source->length, error);
}

/* The end of the first match of a regular expression in `length` bytes of text, or NULL. */
const char *pattern_end(const char *pattern, const char *text, size_t length);

/* The same in the first few thousand bytes of the source. */
const char *source_match(const Source *source, const char *pattern);
