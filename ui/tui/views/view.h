/* What the analyses on the screen share. A view asks a question, has the worker answer it, asks
 * again after each edit, and keeps a cursor on the answer, whose number `w` explains. */
#pragma once

#include "chain/draft.h"
#include "tui/app.h"
#include "tui/job.h"

typedef struct Analysis Analysis;

typedef struct {
    const Analysis *analysis;

    /* The question. */
    char *argument; /* or NULL */
    guint64 time;
    Draft *draft;
    const char *encoding;

    /* Built for compute(), as the analysis needs. */
    Chain *chain;
    Values edges; /* the chain's probabilities */

    /* Set by compute(). */
    void *result;
    size_t rows, columns; /* what the cursor can reach */
} Answer;

#define VIEW_MAX_COLUMNS 128

/* Where the table was last painted, in the view's coordinates. */
typedef struct {
    int top, pitch, rows;
    int columns, right_edges[VIEW_MAX_COLUMNS];
} TableGeometry;

typedef struct {
    App *app;
    const Analysis *analysis;
    char *argument;
    guint64 time;
    guint revision; /* of the document when the question was last asked */

    Job *job;
    Answer *answer; /* the latest, which stays in sight while the next is on its way */
    GError *problem;

    size_t row, column, first_row, first_column;
    GStrv wanted; /* what :select named before the answer came */
    bool why, hidden, playing;
    char *explanation; /* of the number under the cursor, once it is needed */
    Area area;
    TableGeometry geometry;
} View;

/* One cell of a table: a short fraction, if it has one, beside a decimal; or words. */
typedef struct {
    NumberText fraction, decimal;
    const char *words;
    Style style;
} Entry;

typedef enum {
    NEEDS_CHAIN,
    NEEDS_LINKS,
    NEEDS_NOTHING
} Needs;

struct Analysis {
    PaneType pane; /* VIEW_PANE(name, commands) */
    Needs needs;

    /* On the worker. */
    bool (*compute)(Answer *answer, Progress *progress, GError **error);
    GDestroyNotify free_result;

    /* The rest are called only while there is an answer. */
    void (*paint)(View *view, Area area);
    void (*status)(const View *view, GString *out);
    void (*explain)(const View *view, GString *out);

    /* For table_paint() and :select. `style` may be left alone. */
    void (*row_name)(const Answer *answer, size_t row, GString *out, Style *style);
    void (*heading)(const Answer *answer, size_t column, GString *out);
    Entry (*entry)(const Answer *answer, size_t row, size_t column);
    double (*bar)(const View *view, size_t row); /* from 0 to 1; optional */
};

extern const Analysis hitting_analysis, paths_analysis, power_analysis, product_analysis,
    table_power_analysis, eigen_analysis, classes_analysis, balance_analysis, rank_analysis,
    orders_analysis, intervals_analysis, families_analysis;

/* Opens the analysis, or puts the question to it if it is open. */
View *view_open(App *app, const Analysis *analysis, const char *argument, guint64 time);

/* Asks again, after a change to the view's argument or time. */
void view_ask(View *view);

/* A row_name for an analysis that has a row for each state. */
void view_state_name(const Answer *answer, size_t row, GString *out, Style *style);

/* Cuts a paragraph off the bottom of *area, if there is room for it and for `rows` above it. */
void view_paint_note(const View *view, Area *area, int rows, const char *note);

/* The core's errors are phrases, to follow a program's name: this is the same as a sentence. */
GError *error_as_sentence(App *app, const GError *error);

void view_destroy(void *self);
void view_paint(void *self, Area area);
void view_status(void *self, GString *out);
void view_mouse(void *self, Mouse mouse);
void view_document_changed(void *self);
guint view_interval(void *self);
void view_tick(void *self);

#define VIEW_PANE(title, table)                                                                    \
    {                                                                                              \
        .name = (title), .commands = (table), .destroy = view_destroy, .paint = view_paint,        \
        .status = view_status, .mouse = view_mouse, .interval = view_interval, .tick = view_tick,  \
        .document_changed = view_document_changed,                                                 \
    }
