/* The argument of :fit: a file or an example, then the options of `markovlab fit`. */
#pragma once

#include "options/fit.h"

typedef struct {
    char *path;
    FitOptions options;
    gboolean orders, intervals;
    unsigned order;
    Fraction epsilon;
} FitRequest;

FitRequest *fit_request_parse(const char *argument, GError **error);
void fit_request_free(FitRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FitRequest, fit_request_free)

Sequences *fit_request_read(const FitRequest *request, const char *encoding, Progress *progress,
                            GError **error);
