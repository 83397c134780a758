/* Text models for tests. */
#pragma once

#include "text/estimator.h"

/* Default settings but for these. */
TextSettings settings_with(unsigned order, Unit unit, Smoothing smoothing);

TextModel *model_of(const char *text, TextSettings settings);
Estimator *estimator_of(const char *text, TextSettings settings);

/* Lines of made-up words, a few of them common and many rare. The caller frees them. */
char *made_up_text(uint64_t seed, size_t lines, uint32_t vocabulary);
