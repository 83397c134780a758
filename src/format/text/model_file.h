/* A saved text model: its arrays as they lie in memory, so that opening one parses nothing. The
 * layout is in markovlab(5). */
#pragma once

#include "text/model.h"

#define MODEL_FILE_MAGIC "markovlab model "
#define MODEL_FILE_VERSION 1

/* Whether the bytes claim to be a model, of any version. */
bool model_file_is_model(const void *data, size_t size);

/* Of `settings`, the smoothing is saved as the one to use with the model. */
bool model_file_write(const TextModel *model, const TextSettings *settings, const char *path,
                      GError **error);

/* Checks every byte, and keeps a reference to them. They must be aligned as malloc() aligns.
 * `name` opens each error message. */
TextModel *model_file_read(GBytes *bytes, const char *name, GError **error);

/* Puts the right checksum into a model's bytes, so that tests can reach the checks behind it. */
void model_file_seal(void *data, size_t size);
