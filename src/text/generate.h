/* Writes new lines. */
#pragma once

#include "text/line.h"

#define GENERATE_MAX_TOKENS 100000
#define GENERATE_MAX_TEMPERATURE 100

/* Lengths are in tokens, and include the beginning. A limit of 0 is none. */
typedef struct {
    const char *begin;   /* what each line starts with, or NULL */
    const char *contain; /* a word or phrase that each line holds, or NULL */
    size_t min_length, max_length;
    size_t max_copy; /* the longest run that may stand in the source */
    bool novel;      /* no line may be a whole line of the source */
    double temperature;
    uint64_t seed;
} Wishes;

typedef struct Generator Generator;

/* Fails if the wishes name an unknown word or plainly cannot be met. The estimator and the progress
 * must outlive the generator. */
Generator *generator_new(const Estimator *estimator, const Wishes *wishes, Progress *progress,
                         GError **error);
void generator_free(Generator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Generator, generator_free)

/* The next line, with balanced quotes, valid until the next call. Fails if a long search finds none
 * that meets the wishes. */
const char *generator_next(Generator *generator, GError **error);

/* The tokens of that line. */
const Line *generator_line(const Generator *generator);
