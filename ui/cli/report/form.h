/* The inside of Report, and the two forms in which it comes out. */
#pragma once

#include "cli/grid.h"
#include "cli/report.h"

#define REPORT_MAX_DEPTH 8

typedef enum {
    FRAME_OBJECT,
    FRAME_LIST,
    FRAME_COLUMNS,
} FrameKind;

typedef struct {
    FrameKind kind;
    size_t rows;
    bool silent;  /* JSON: left out, with all that it holds */
    size_t items; /* JSON: written so far */
    bool titled;  /* text */
    Grid *grid;   /* text: the table of a list or of columns */
} Frame;

typedef struct {
    enum {
        ITEM_TEXT,
        ITEM_COUNT,
        ITEM_FLAG,
        ITEM_NULL,
        ITEM_REAL,
        ITEM_VALUE,
    } kind;
    const char *text;
    guint64 number; /* the count, the flag, or the index in `values` */
    double real;
    const Values *values;
} Item;

/* `name` is the key or the label. Only `begin` may be given NULL for it. */
typedef struct {
    void (*item)(Report *report, const char *name, Item item);
    void (*names)(Report *report, const char *name, const char *const *names, size_t count);
    void (*column)(Report *report, const char *name, const Values *values);
    void (*count_column)(Report *report, const char *name, const guint64 *counts);
    void (*matrix)(Report *report, const char *name, const Matrix *matrix,
                   const char *const *row_names, const char *const *column_names);

    /* The frame is not yet on top of the others in `begin`, and no longer in `end`. */
    void (*begin)(Report *report, const char *name, Frame *frame);
    void (*end)(Report *report, const Frame *frame);
} Form;

extern const Form report_as_json, report_as_text;

struct Report {
    const Form *form;
    bool exact, to_terminal;
    const char *output_path;
    GString *out;
    bool after_table, written;
    GError *error;
    Frame frames[REPORT_MAX_DEPTH];
    Frame *top;
};

void report_flush_if_long(Report *report);

/* The innermost frame of columns. */
const Frame *report_columns(const Report *report);

/* The fraction that --exact asks for, else NULL. The caller frees it. */
char *report_exact_text(Report *report, const Values *values, size_t index);

NumberText report_count_text(guint64 count);
