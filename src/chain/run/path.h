/* The probability of one run of states, factor by factor. */
#pragma once

#include "chain/chain.h"

#define PATH_FRACTION_WIDTH 24 /* path_working() leaves out a longer one */

typedef struct {
    size_t length;
    State *states;
    Values *factors;     /* the chance of the first state, then that of each step */
    Values *probability; /* one entry; its double is 0 below 1e-300, where the logarithm serves */
    double log_probability; /* natural; -INFINITY for an impossible path */
} Path;

/* Reads state names parted by spaces, commas or arrows; a name with spaces may be quoted. With
 * a NULL start the first state is taken as given. The caller frees the result. */
Path *path_parse(const Chain *chain, const Values *start, const char *text, Arithmetic arithmetic,
                 GError **error);
void path_free(Path *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Path, path_free)

/* Each text below is the caller's to free. Long paths are shortened in the middle. */

/* "sun sun rain" */
char *path_names(const Path *path, const Chain *chain);

/* "π(sun) · A(sun,sun) · A(sun,rain)" */
char *path_formula(const Path *path, const Chain *chain);

/* "1 · 0.9 · 0.02 = 9/500 = 0.018" */
char *path_working(const Path *path);

/* Why the path cannot happen, or NULL if it can. */
char *path_obstacle(const Path *path, const Chain *chain);

/* A sentence that says which of two or more paths is the likeliest, and by what factor. */
char *path_verdict(const Path *const *paths, size_t count, const Chain *chain);
