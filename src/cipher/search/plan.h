/* The order in which the beam gives symbols their letters, and the grams that each choice touches.
 */
#pragma once

#include "cipher/search/puzzle.h"

#define TERM_MAX_WEIGHT 128 /* so that weighted differences of bytes fit 16 bits */

/* A gram that holds the new symbol, with all its repeats. Its index is `fixed`, plus each digit
 * times its stride. */
typedef struct {
    guint32 fixed;      /* from the breaks and the locked symbols */
    guint32 new_stride; /* of the new symbol */
    guint32 stride[GRAM_MAX_ORDER - 1];
    guint8 symbol[GRAM_MAX_ORDER - 1]; /* those chosen earlier; unused places have no stride */
    guint32 weight;
} GramTerm;

typedef struct {
    guint8 symbol;
    GArray *terms;
} Step;

typedef struct {
    guint count;
    Step steps[ALPHABET_MAX];
} SearchPlan;

/* A step for each symbol that `start` leaves free.  */
SearchPlan plan_make(const Puzzle *puzzle, const CipherKey *start);
void plan_clear(SearchPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SearchPlan, plan_clear)
