/* Cuts text into the sequences that a model learns from: sentences, or lines of verse. */
#pragma once

#include "text/settings.h"
#include "text/span.h"

typedef enum {
    FORM_LINES,      /* verse, or a list */
    FORM_WRAPPED,    /* prose in which a line break is only a space */
    FORM_PARAGRAPHS, /* prose in which a line break also ends a sentence */
    FORM_CELLS,      /* the same, even before a small letter */
} TextForm;

/* A text that was taken out of another format opens with a mark, which counts as white space, so
 * that its form is known wherever the text goes, as into a saved model. */
#define MARK_OF_CELLS "\036" /* each line is a sequence of its own */
#define MARK_OF_CUES "\037"  /* sentences, if it has any, run on across its lines */

/* The form that `split` asks for; SPLIT_AUTO judges by the text. */
TextForm text_form(Span text, Split split);

/* Finds the first sequence in *rest, without surrounding space, and moves *rest past it. Everything
 * but white space belongs to some sequence. False if there is none. */
bool sequence_next(Span *rest, TextForm form, Span *sequence);
