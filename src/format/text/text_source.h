/* Where a text model comes from and goes to: texts, folders, saved models and shipped languages. */
#pragma once

#include "text/model.h"

typedef struct {
    const char *const *paths; /* of texts, folders of texts, or saved models */
    size_t path_count;
    const double *weights; /* one a path, or NULL */
    const char *language;  /* a shipped language's code, in place of paths */
    const char *encoding;
} TextSource;

/* Trains a model, or opens a saved one. What `settings` leaves open it takes from a saved model,
 * which is trained again if its counts cannot serve the rest. */
TextModel *text_source_open(const TextSource *source, TextSettings *settings, Progress *progress,
                            GError **error);

/* Saves the model for use with `settings`: as ARPA if the name ends in .arpa or `arpa` is set, with
 * Kneser-Ney unless a smoothing was chosen. */
bool text_source_save(TextModel *model, const TextSettings *settings, const char *path, bool arpa,
                      Progress *progress, GError **error);
