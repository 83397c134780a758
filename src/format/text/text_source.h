/* Where a text model comes from and goes to: texts, folders, saved models and shipped languages. */
#pragma once

#include "text/model.h"

typedef struct {
    const char *const *paths; /* of texts, folders of texts, or saved models */
    size_t path_count;
    const double *weights; /* one a path, or NULL */
    const char *language;  /* a shipped language's code, in place of paths */
    const char *encoding;
    const char *column;   /* the heading of the texts in those files that are tables, or NULL */
    bool column_optional; /* no file need have it, as when it is meant for a text to be scored */
} TextSource;

/* One file as a source would be read, without a terminal's colour codes: a table gives its
 * `column`, and subtitles their dialogue. The caller frees the text. */
char *text_source_read(const char *path, const char *encoding, const char *column, GError **error);

/* Trains a model, or opens a saved one. What `settings` leaves open it takes from a saved model,
 * which is trained again if its counts cannot serve the rest. */
TextModel *text_source_open(const TextSource *source, TextSettings *settings, Progress *progress,
                            GError **error);

/* Saves the model for use with `settings`: as ARPA if the name ends in .arpa or `arpa` is set, with
 * Kneser-Ney unless a smoothing was chosen. */
bool text_source_save(TextModel *model, const TextSettings *settings, const char *path, bool arpa,
                      Progress *progress, GError **error);
