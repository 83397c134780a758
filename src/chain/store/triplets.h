/* Entries gathered in any order, and then made into rows at once. All zero is an empty list. */
#pragma once

#include "chain/store/rows.h"

/* They take some 60 bytes each on their way into a chain. */
#define TRIPLETS_MAX 20000000u

typedef struct {
    State from, to;
} Place;

typedef struct {
    Place *place;
    TypedNumber *entry; /* NULL while every number is a plain 1 */
    size_t count, capacity;
    size_t expected; /* a guess at the final count, which saves growing */
} Triplets;

void triplets_clear(Triplets *triplets);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Triplets, triplets_clear)

/* Makes room for one more, with a number of its own if `weighted`. Fails past TRIPLETS_MAX. */
bool triplets_grow(Triplets *triplets, bool weighted, GError **error);

static inline bool triplets_add(Triplets *triplets, State from, State to, TypedNumber entry,
                                GError **error)
{
    bool weighted = triplets->entry || entry.typed || entry.value != 1;
    if ((triplets->count == triplets->capacity || (weighted && !triplets->entry)) &&
        !triplets_grow(triplets, weighted, error))
        return false;
    if (weighted)
        triplets->entry[triplets->count] = entry;
    triplets->place[triplets->count++] = (Place){from, to};
    return true;
}

/* Fills rows that were empty, adding up entries in the same place, and clears the triplets. No row
 * or column reaches `size`. */
void triplets_into_rows(Triplets *triplets, size_t size, Rows *rows);
