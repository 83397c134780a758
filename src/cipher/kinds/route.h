/* Where a transposition puts each unit of a text. */
#pragma once

#include "cipher/kinds/kind.h"

/* A key's variant is a Pattern with any of the flags. Its period is the width or the number of
 * rails. Its places give each column's turn, from 0, or the steps of the zigzag that are skipped.
 */
typedef enum {
    PATTERN_COLUMNS, /* written in rows, and read by columns in the key's order */
    PATTERN_BLOCKS,  /* each row is permuted */
    PATTERN_RAILS,   /* written in a zigzag, and read by rows */
    PATTERN_ROWS,    /* written in columns, and read by rows, each in the key's order */
} Pattern;

enum {
    PATTERN_MASK = 3,
    ROUTE_IN_ORDER = 1 << 2,    /* the columns are not permuted, so there can be any number */
    ROUTE_TAIL_STAYS = 1 << 3,  /* a short last block is not permuted */
    ROUTE_MOVES_MARKS = 1 << 4, /* spaces, digits and punctuation move with the letters */
    ROUTE_SUBSTITUTES = 1 << 5, /* the symbols do not stand for themselves */
};

/* Whether the key's places are an order of columns. */
static inline bool route_is_keyed(const GeneralKey *key)
{
    return (key->variant & PATTERN_MASK) != PATTERN_RAILS && !(key->variant & ROUTE_IN_ORDER);
}

typedef struct {
    const GeneralKey *key;
    guint32 count, rows, rest;     /* the units: `rows` times the width, and `rest` more */
    guint32 start[KEY_MAX_PLACES]; /* of each column or rail; or the places in the last block */
} Route;

/* The key must outlive the route. */
Route route_new(const GeneralKey *key, size_t count);

/* Writes the places in the ciphertext of `length` units of the plaintext. Fillers, which come
 * after the route's count, stay where they are. */
void route_follow(const Route *route, guint32 from, guint32 length, guint32 *sources);
