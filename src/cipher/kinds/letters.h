/* What the searches of several kinds need: cheap statistics, the cost of a run of letters, and the
 * best few of many. */
#pragma once

#include "cipher/kinds/kind.h"
#include "cipher/search/puzzle.h"

/* The letter model that suits the message's spacing. */
const Grams *ciphertext_grams(Ciphertext ciphertext);

/* A puzzle with no start, for pricing keys on `sample`, which stays the caller's. */
Puzzle ciphertext_puzzle(Ciphertext ciphertext, Passage sample);

/* The cost of digits as the grams index them, with nothing known before the first. */
Cost grams_cost(const Grams *grams, const guint8 *digits, size_t length);

/* How uneven the symbols' frequencies are: 0 if all are equally common, 1 as in the language. */
double ciphertext_unevenness(Ciphertext ciphertext);

/* By how many nats the language's frequencies explain the symbols, read as those letters, better
 * than even chances do. */
double ciphertext_likeness(Ciphertext ciphertext, const guint8 *meaning);

/* Writes each symbol's own letter, if all have one and have about their usual frequencies. */
bool ciphertext_has_plain_letters(Ciphertext ciphertext, guint8 *meaning);

/* A text without the run of one letter that may fill a grid's last row, at either end. */
typedef struct {
    size_t from, length;
    Cost cost; /* of the runs; 0 if there are none */
} Unpadded;

Unpadded without_padding(const guint8 *text, size_t length);

/* The cheapest items of all that are offered. Ties go to the lower number. */
typedef struct {
    guint64 *heap; /* the cost above the item, with the dearest first */
    guint count, room;
} Podium;

Podium podium_new(guint room);
void podium_clear(Podium *podium);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Podium, podium_clear)

void podium_insert(Podium *podium, guint64 entry);

static inline void podium_offer(Podium *podium, Cost cost, guint32 item)
{
    guint64 entry = (guint64)(cost + COST_INFINITE) << 32 | item;
    if (podium->count < podium->room || entry < podium->heap[0])
        podium_insert(podium, entry);
}

/* Puts the cheapest first. Nothing more may be offered until `count` is set to 0. */
void podium_sort(Podium *podium);

static inline Cost podium_cost(const Podium *podium, guint rank)
{
    return (Cost)(podium->heap[rank] >> 32) - COST_INFINITE;
}

static inline guint32 podium_item(const Podium *podium, guint rank)
{
    return (guint32)podium->heap[rank];
}

/* Keys with the cost of their text by the letter model. */
typedef struct {
    FoundKey found;
    Cost total; /* with that of the key */
} PricedKey;

/* Sorts an array of PricedKeys, cheapest first, and keeps at most `most` that are within `margin`
 * of the first. */
void priced_keys_trim(GArray *priced, guint most, Cost margin);

/* Appends the FoundKeys of those that are worth the word model's time. */
void priced_keys_put_forward(GArray *priced, Ciphertext ciphertext, GArray *found);
