/* Any row of probabilities, played with real coins or dice and without bias.
 *
 * The ways out of a state share the line from 0 to 1. Each throw narrows a stretch of that line to
 * the part that its face stands for, and the move is made once the stretch lies within one way. */
#pragma once

#include "chain/chain.h"

#define COIN_SIDES 2 /* tails is face 0 and heads face 1 */

typedef struct {
    double low, high;
} DiceStretch;

#define WHOLE_LINE ((DiceStretch){0, 1})

/* Faces count from 0. */
DiceStretch dice_narrow(DiceStretch stretch, unsigned face, unsigned sides);

/* The state whose share holds the whole stretch, or NO_STATE if another throw is needed. */
State dice_outcome(const Chain *chain, State from, DiceStretch stretch);

/* Whether a few coins always settle the move. */
bool dice_coins_suffice(const Chain *chain, State from);

/* "1-2 → Paris,  3 again,  4-6 → Home", for the next throw. The caller frees it. */
char *dice_rule(const Chain *chain, State from, DiceStretch stretch, unsigned sides);
