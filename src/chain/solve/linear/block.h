/* Views of dense tables of numbers >= 0, kept as plain doubles where that is safe and else wide. */
#pragma once

#include "base/error.h"
#include "chain/solve/wide.h"

#include <stddef.h>

typedef struct {
    double *plain; /* one of the two is NULL */
    Wide *wide;
    size_t rows, columns;
    size_t down, across; /* the distances to the next row and the next column; one of them is 1 */
} Block;

/* All zero. Without the memory for it, both pointers are NULL. */
Block block_try_new(size_t rows, size_t columns, bool wide);
void block_clear(Block *block);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Block, block_clear)

/* The same, with an error for want of memory. */
bool block_allocate(Block *block, size_t rows, size_t columns, bool wide, GError **error);

static inline bool block_exists(const Block *block)
{
    return block->plain || block->wide;
}

static inline Block block_part(const Block *block, size_t row, size_t rows, size_t column,
                               size_t columns)
{
    size_t offset = row * block->down + column * block->across;
    return (Block){block->plain ? block->plain + offset : NULL,
                   block->plain ? NULL : block->wide + offset,
                   rows,
                   columns,
                   block->down,
                   block->across};
}

static inline Block block_rows(const Block *block, size_t row, size_t rows)
{
    return block_part(block, row, rows, 0, block->columns);
}

static inline Block block_transposed(const Block *block)
{
    return (Block){block->plain, block->wide,   block->columns,
                   block->rows,  block->across, block->down};
}

static inline Wide block_get(const Block *block, size_t row, size_t column)
{
    size_t at = row * block->down + column * block->across;
    return block->plain ? wide_from(block->plain[at]) : block->wide[at];
}

static inline void block_set(const Block *block, size_t row, size_t column, Wide value)
{
    size_t at = row * block->down + column * block->across;
    if (block->plain)
        block->plain[at] = wide_to_double(value);
    else
        block->wide[at] = value;
}

static inline void block_add(const Block *block, size_t row, size_t column, double value)
{
    size_t at = row * block->down + column * block->across;
    if (block->plain)
        block->plain[at] += value;
    else
        block->wide[at] = wide_add(block->wide[at], wide_from(value));
}

/* The functions below take blocks that are not transposed, except for `a`. */

/* Both are of one kind and shape. */
void block_copy(const Block *to, const Block *from);

Wide block_sum(const Block *block);
void block_divide(const Block *block, Wide divisor);

/* c += a·b, right in every entry. If c is plain then so are a and b. */
void block_multiply_add(const Block *c, const Block *a, const Block *b);

/* Whether the product of any two entries would keep all its digits. */
bool block_is_safe(const Block *block);
