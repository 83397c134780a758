/* The pane's one job at a time, for the files that define its kinds. */
#pragma once

#include "chain/make/fit/fit.h"
#include "text/generate.h"
#include "tui/panes/text/state.h"

/* A snapshot of the pane, and room for the result of any of its jobs. */
typedef struct Work {
    bool (*run)(struct Work *work, Progress *progress, GError **error);
    void (*show)(struct Work *work, TextPane *pane);
    TextModel *model;
    PageRecipe recipe;
    char *path, *column, *words;
    const char *encoding;
    PageScript *script;
    Wishes wishes;
    size_t tokens, lines; /* how many to draw */

    Page *page;
    Estimator *estimator;
    Generator *generator;
    Comparison comparison;
    Fit *fit;
    double advantage; /* of the pane's model over its rival, as a logarithm */
} Work;

/* Adds the pane's model and `recipe`, or the present recipe if that is NULL, and starts the job. */
void work_start(TextPane *pane, const PageRecipe *recipe, Work work);

/* The model of work->path, or of a shipped language. */
TextModel *work_open_model(Work *work, const char *language, Progress *progress, GError **error);
