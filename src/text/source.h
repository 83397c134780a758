/* Looks things up in the text that a model was trained on. A position is an index of its tokens. */
#pragma once

#include "text/model.h"

#define POSITION_NONE UINT32_MAX

/* The position of the last token in the occurrence of `gram` numbered `index`, or POSITION_NONE if
 * the model has no source. */
uint32_t source_occurrence(const TextModel *model, GramId gram, uint32_t index);

/* A token as it is written there, after the spaces and punctuation that lead up to it. */
Span source_piece(const TextModel *model, uint32_t position);

/* How the last token of `gram` is usually written. For a single token that is its spelling inside a
 * sequence. Valid while the model is. */
Span source_spelling(const TextModel *model, GramId gram);

/* A position at which these tokens stand in a row, or POSITION_NONE. */
uint32_t source_find(const TextModel *model, const Token *tokens, size_t length);

typedef struct {
    size_t first, length; /* among the tokens that were looked up */
    uint32_t position;
} CopiedRun;

/* Each run of at least `shortest` tokens that stands in the source and cannot be extended, from
 * left to right. They may overlap. The caller unrefs the array of CopiedRun. */
GArray *source_copied_runs(const TextModel *model, const Token *tokens, size_t length,
                           size_t shortest);

typedef struct {
    const TextPart *part;

    Span run;      /* the tokens themselves */
    Span sequence; /* the sentence or line around them, as far as some 200 tokens to each side */
} SourcePlace;

SourcePlace source_place(const TextModel *model, const CopiedRun *run);

/* An index for the function below. The caller unrefs it. */
GArray *source_line_breaks(const TextModel *model);

/* The line of its part on which the run begins, from 1. */
size_t source_line_number(const TextModel *model, const GArray *breaks, const SourcePlace *place);
