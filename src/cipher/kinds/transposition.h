/* Ciphers that move the letters, and perhaps substitute them too. route.h describes the keys. */
#pragma once

#include "cipher/kinds/letters.h"
#include "cipher/kinds/route.h"

#define COLUMNS_MAX_SOUGHT 26

extern const KeyKind transposition_kind;

/* The pieces of the message that the key moves, as an array of guint32 that the caller unrefs. */
GArray *transposition_units(const GeneralKey *key, const Message *message);

/* The kind's `solve`. */
void transposition_search(Ciphertext ciphertext, guint effort, const Progress *progress,
                          GArray *found);

/* The units of a ciphertext, as digits of the grams. */
typedef struct {
    const Grams *grams;
    guint8 *digits;
    guint32 count;
} Scramble;

/* The likeliest orders of columns for a key's pattern, width and direction, by a beam of the given
 * breadth, as an array of GeneralKeys that the caller unrefs. */
GArray *column_search(const Scramble *scramble, const GeneralKey *form, guint breadth);

/* A plain transposition whose text falls into a few long columns reads almost as well with those
 * in any order. Appends PricedKeys for the orders that join them better. */
void seam_search(const Scramble *scramble, PricedKey plain, GArray *priced);

/* The few keys, from the variant of `form`, that make the most pairs and triples of symbols repeat,
 * as those of any language do whatever stands for its letters. It cannot tell forwards from
 * backwards. The caller unrefs the array of PricedKeys. */
GArray *repeat_search(const GeneralKey *form, Ciphertext ciphertext, const Progress *progress);

/* Calls `visit` with each key that has no order of columns, from the variant and direction of
 * `form`. */
void transposition_each_unkeyed(const GeneralKey *form, guint32 count, KeyVisitor *visit,
                                void *data);

/* The cost of choosing the key's route. */
Cost transposition_cost(const GeneralKey *key);

/* Deals the order of the columns anew, or makes a symmetric move in it. */
void columns_shuffle(GeneralKey *key, Random *random);
void columns_move(GeneralKey *key, Random *random);
