/* A text model: its source, that source as tokens, and their n-grams. It never changes once it is
 * trained, so threads can share it. */
#pragma once

#include "text/ngrams.h"
#include "text/settings.h"
#include "text/span.h"

#define TEXT_MAX_BYTES ((size_t)500 * 1000 * 1000)
#define TEXT_MAX_VOCABULARY 10000000
#define TEXT_MIN_WEIGHT 1e-6
#define TEXT_MAX_WEIGHT 1e6

/* One of the files that a model was trained on. */
typedef struct {
    char *name;
    double weight;     /* what each of its occurrences counts as */
    uint32_t offset;   /* where it begins in the text */
    uint32_t position; /* and among the tokens */
} TextPart;

typedef struct {
    TextSettings settings;
    GArray *parts; /* of TextPart */
    char *text;    /* the parts, a line break after each, then a NUL */
    size_t text_size;
    Vocabulary *vocabulary;
    Token *tokens;  /* each sequence from TOKEN_START to TOKEN_END */
    uint32_t *ends; /* where in the text each token ends; START and END mark their sequence's */
    size_t length;  /* of those two; 0 in a model that was made from counts and has no source */
    Ngrams *ngrams;
    GBytes *storage; /* if not NULL, the large arrays lie in it */
} TextModel;

/* An empty model, to add texts to and then to train. */
TextModel *text_model_new(const TextSettings *settings);
TextModel *text_model_ref(TextModel *model);
void text_model_unref(TextModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextModel, text_model_unref)

/* Copies the text. */
bool text_model_add(TextModel *model, const char *name, Span text, double weight, GError **error);

/* Copies the texts of another model, with their weights times `weight`. */
bool text_model_add_model(TextModel *model, const TextModel *other, double weight, GError **error);

/* Fails if the texts hold no token. */
bool text_model_train(TextModel *model, Progress *progress, GError **error);

/* A new model of the same source. */
TextModel *text_model_retrain(const TextModel *model, const TextSettings *settings,
                              Progress *progress, GError **error);

/* A model that can serve `settings`: a reference to this one if its counts do, else a new one. */
TextModel *text_model_adapt(TextModel *model, const TextSettings *settings, Progress *progress,
                            GError **error);

typedef struct {
    size_t sequences;
    size_t tokens;     /* without START and END */
    size_t vocabulary; /* likewise */
} TextSize;

TextSize text_model_size(const TextModel *model);

/* Appends the tokens of `text` to an array of Token, without START or END. */
void text_model_read(const TextModel *model, Span text, GArray *tokens);

/* The part that holds a position among the tokens. */
const TextPart *text_model_part(const TextModel *model, uint32_t position);
