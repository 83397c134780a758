/* How commands take a text model. */
#pragma once

#include "questions/inquiry.h"
#include "text/estimator.h"

/* --order, --unit, --smoothing, --epsilon, --split, --column, --weights and --language. */
extern const Parameter text_parameters[];

/* What those options ask for; `smoothing` is the command's default. */
bool text_input_settings(const Inquiry *inquiry, Smoothing smoothing, TextSettings *settings,
                         GError **error);

/* The model of these paths, or of --language if there are none. Completes `settings`. */
TextModel *text_input_model(Inquiry *inquiry, const char *const *paths, size_t count,
                            TextSettings *settings, GError **error);

/* Both steps, and the estimator that they lead to. */
Estimator *text_input_estimator(Inquiry *inquiry, const char *const *paths, size_t count,
                                Smoothing smoothing, GError **error);

/* Refuses words from the command line that are not UTF-8. NULL passes. */
bool text_input_check(const char *words, GError **error);
