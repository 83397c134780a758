/* The lines written so far. Each draw depends only on the seed and on its place, so stepping back
 * and on again repeats it, and another order rewrites the same lines with the same luck. */
#pragma once

#include "text/source.h"
#include "tui/panes/text/offer.h"

typedef enum {
    ORIGIN_DRAWN,   /* token by token, after any typed beginning */
    ORIGIN_SCORED,  /* typed to its end */
    ORIGIN_STEERED, /* found by a search, or cut off */
} Origin;

typedef struct {
    CopiedRun run;
    SourcePlace place;
    size_t line_number;
} Copy;

/* What is shown of a line. */
typedef struct {
    GString *text;
    size_t *ends;   /* of each token in the text */
    GArray *copies; /* of Copy, from left to right */
    bool whole;     /* the line is one of the source's, and that is its only copy */
} Print;

typedef struct {
    Line *line;
    Origin origin;
    uint64_t number; /* from 0 */
    Print print;     /* a cache: use page_print() */
} PageLine;

typedef struct {
    Estimator *estimator;
    GArray *breaks; /* of the source's lines */
    uint64_t seed;
    Controls controls;
    GPtrArray *lines; /* of PageLine: the latest few hundred, and never none */
} Page;

/* Takes the estimator. */
Page *page_new(Estimator *estimator, uint64_t seed, Controls controls);
Page *page_copy(const Page *page);
void page_free(Page *page);

PageLine *page_current(const Page *page);

/* Starts a line with these words. It takes the place of the current one if that is unfinished. */
void page_begin(Page *page, const char *typed, Origin origin);

/* The same with a copy of a finished line. */
void page_add(Page *page, const Line *line);

/* Draws one token, on a new line if the current one has ended. */
void page_step(Page *page);

/* Draws until there are so many more tokens, or so many more ended lines. */
bool page_write(Page *page, size_t tokens, size_t lines, Progress *progress, GError **error);

/* Takes back one token, or a typed beginning. */
void page_back(Page *page);

/* The random number that picks the line's token numbered `index`. */
double page_point(const Page *page, const PageLine *line, size_t index);

const Print *page_print(const Page *page, PageLine *line);

/* What it takes to write the last lines again with another model. */
typedef struct PageScript PageScript;
PageScript *page_script(const Page *page);
void script_free(PageScript *script);
bool page_follow(Page *page, const PageScript *script, Progress *progress, GError **error);
