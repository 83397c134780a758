/* The ARPA back-off format, which speech recognisers and other n-gram toolkits read. */
#pragma once

#include "text/estimator.h"

#define ARPA_MAX_GRAMS 20000000

/* A file that gives every token the estimator's probability, to 7 digits. The caller frees it. */
GString *arpa_write(const Estimator *estimator, Progress *progress, GError **error);
