/* The keys that a class tries first: shifts, Atbash, and the others that encipher letter x as
 * ax + b. They are so few that a dozen letters tell them apart. */
#pragma once

#include "cipher/search/shortlist.h"

/* Adds those that agree with the locks of `start`, if the symbols have an order. */
void affine_try(Shortlist *shortlist, const CipherKey *start);

/* What the key is called, or NULL if it is not one of them. The caller frees it. */
char *affine_name(const Puzzle *puzzle, const CipherKey *key);
