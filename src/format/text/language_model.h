/* A shipped language's word pairs as a text model of order 1, which has no source text. */
#pragma once

#include "text/model.h"

TextModel *language_model_open(const char *code, GError **error);
