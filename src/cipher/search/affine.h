/* The keys that a class tries first: shifts, Atbash, and the others that encipher letter x as
 * ax + b. They are so few that a dozen letters tell them apart. */
#pragma once

#include "cipher/search/shortlist.h"

/* Adds those that agree with the locks of `start`, if the symbols have an order. */
void affine_try(Shortlist *shortlist, const CipherKey *start);

/* Writes each symbol's place in the alphabet: a letter's own, or a number's, counted from 1 unless
 * one is 0. False if the symbols have no such order. */
bool affine_places(const Message *message, const Alphabet *alphabet, guint8 *places);

/* Every such CipherKey. The caller unrefs the array. */
GArray *affine_keys(const Message *message, const Alphabet *alphabet);

/* What the key is called, or NULL if it is not one of them. The caller frees it. */
char *affine_name(const Message *message, const Alphabet *alphabet, const CipherKey *key);
