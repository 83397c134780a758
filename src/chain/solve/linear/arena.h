/* Memory for many blocks that are freed together. */
#pragma once

#include "chain/solve/linear/block.h"

#include <glib.h>

typedef struct Arena Arena;

/* NULL if the `expected` bytes, and `spare` more for other uses, are not to be had. */
Arena *arena_try_new(size_t expected, size_t spare);
void arena_free(Arena *arena);

/* A block with undefined entries, or without memory one that does not exist. */
Block arena_block(Arena *arena, size_t rows, size_t columns, bool wide);
