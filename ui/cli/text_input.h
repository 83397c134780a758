/* How subcommands take a text model. */
#pragma once

#include "cli/subcommand.h"
#include "text/estimator.h"

/* --order, --unit, --smoothing, --epsilon, --split, --weights and --language. */
extern const GOptionEntry text_input_options[];

/* What those options ask for; `smoothing` is the subcommand's default. */
bool text_input_settings(Smoothing smoothing, TextSettings *settings, GError **error);

/* The code that --language gives, or NULL. */
const char *text_input_language(void);

/* The model of these paths, or of --language if there are none. Completes `settings`. */
TextModel *text_input_model(const Invocation *invocation, const char *const *paths, size_t count,
                            TextSettings *settings, GError **error);

/* Both steps, and the estimator that they lead to. */
Estimator *text_input_estimator(const Invocation *invocation, const char *const *paths,
                                size_t count, Smoothing smoothing, GError **error);

/* Refuses words from the command line that are not UTF-8. NULL passes. */
bool text_input_check(const char *words, GError **error);
