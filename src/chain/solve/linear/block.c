#include "chain/solve/linear/block.h"

#include <cblas.h>
#include <glib.h>

#define SAFE_LOW 0x1p-500
#define SAFE_HIGH 0x1p500

/* A product of fewer multiplications is not worth a call to BLAS. */
#define MIN_BLAS_WORK 200

/* Wide products go through BLAS in tiles of this many rows and this depth. */
#define TILE ((size_t)64)
#define MIN_TILE_SIDE 6

Block block_try_new(size_t rows, size_t columns, bool wide)
{
    size_t cells = MAX(rows * columns, 1);
    return (Block){wide ? NULL : g_try_new0(double, cells),
                   wide ? g_try_new0(Wide, cells) : NULL,
                   rows,
                   columns,
                   columns,
                   1};
}

bool block_allocate(Block *block, size_t rows, size_t columns, bool wide, GError **error)
{
    *block = block_try_new(rows, columns, wide);
    return block_exists(block) ||
           fail(error, ERROR_LIMIT, "There is not enough memory to solve this chain.");
}

void block_clear(Block *block)
{
    g_clear_pointer(&block->plain, g_free);
    g_clear_pointer(&block->wide, g_free);
}

void block_copy(const Block *to, const Block *from)
{
    for (size_t i = 0; i < to->rows; i++)
        if (to->plain)
            memcpy(to->plain + i * to->down, from->plain + i * from->down,
                   to->columns * sizeof(double));
        else
            memcpy(to->wide + i * to->down, from->wide + i * from->down,
                   to->columns * sizeof(Wide));
}

Wide block_sum(const Block *block)
{
    Wide sum = WIDE_ZERO;
    for (size_t i = 0; i < block->rows; i++)
        if (block->plain)
            sum = wide_add(sum, wide_from(cblas_dasum((int)block->columns,
                                                      block->plain + i * block->down, 1)));
        else
            for (size_t j = 0; j < block->columns; j++)
                sum = wide_add(sum, block->wide[i * block->down + j]);
    return sum;
}

void block_divide(const Block *block, Wide divisor)
{
    double factor = 1 / wide_to_double(divisor);
    for (size_t i = 0; i < block->rows; i++)
        if (block->plain)
            cblas_dscal((int)block->columns, factor, block->plain + i * block->down, 1);
        else
            for (size_t at = i * block->down, end = at + block->columns; at < end; at++)
                block->wide[at] = wide_divide(block->wide[at], divisor);
}

static uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Doubles >= 0 are ordered like their bits, with NaN last. Taking 1 away sends 0 there too. */
bool block_is_safe(const Block *block)
{
    uint64_t low = UINT64_MAX, high = 0;
    for (size_t i = 0; block->plain && i < block->rows; i++)
        for (size_t j = 0; j < block->columns; j++) {
            uint64_t bits = bits_of(block->plain[i * block->down + j]);
            low = MIN(low, bits - 1);
            high = MAX(high, bits);
        }
    return low >= bits_of(SAFE_LOW) && high <= bits_of(SAFE_HIGH);
}

static void multiply_plain(const Block *c, const Block *a, const Block *b)
{
    if (c->rows * c->columns * a->columns < MIN_BLAS_WORK) {
        for (size_t i = 0; i < c->rows; i++)
            for (size_t j = 0; j < c->columns; j++) {
                double sum = 0;
                for (size_t k = 0; k < a->columns; k++)
                    sum += a->plain[i * a->down + k * a->across] * b->plain[k * b->down + j];
                c->plain[i * c->down + j] += sum;
            }
        return;
    }
    int rows = (int)c->rows, columns = (int)c->columns, depth = (int)a->columns;
    bool by_rows = a->across == 1 && a->down >= a->columns;
    int stride = (int)(by_rows ? a->down : a->across);
    if (columns == 1)
        cblas_dgemv(by_rows ? CblasRowMajor : CblasColMajor, CblasNoTrans, rows, depth, 1, a->plain,
                    stride, b->plain, (int)b->down, 1, c->plain, (int)c->down);
    else
        cblas_dgemm(CblasRowMajor, by_rows ? CblasNoTrans : CblasTrans, CblasNoTrans, rows, columns,
                    depth, 1, a->plain, stride, b->plain, (int)b->down, 1, c->plain, (int)c->down);
}

static Wide add_dot_product(Wide sum, const Block *a, size_t row, const Block *b, size_t column)
{
    for (size_t k = 0; k < a->columns; k++) {
        Wide factor = block_get(b, k, column);
        if (!wide_is_zero(factor))
            sum = wide_add(sum, wide_multiply(block_get(a, row, k), factor));
    }
    return sum;
}

/* Writes each row of `from` as a unit times plain numbers of at most SAFE_HIGH. Those that would be
 * below SAFE_LOW become 0. */
static void narrow_rows(const Block *to, Wide *units, const Block *from)
{
    for (size_t i = 0; i < from->rows; i++) {
        Wide largest = WIDE_ZERO;
        for (size_t j = 0; j < from->columns; j++)
            if (wide_less(largest, block_get(from, i, j)))
                largest = block_get(from, i, j);
        units[i] = wide_times(largest, SAFE_LOW);
        for (size_t j = 0; j < from->columns; j++) {
            Wide entry = block_get(from, i, j);
            double plain = wide_is_zero(entry) ? 0 : wide_ratio(entry, units[i]);
            to->plain[i * to->down + j * to->across] = plain < SAFE_LOW ? 0 : plain;
        }
    }
}

/* One tile of c += a·b, given b narrowed by columns. What narrowing drops from an entry is at most
 * 2·TILE of its units; where that could show, the entry is worked out in wide numbers. */
static void multiply_tile(const Block *c, const Block *a, const Block *b, const Block *narrow_b,
                          const Wide *column_units)
{
    double entries[TILE * TILE] = {0};
    Wide row_units[TILE] = {0};
    Block narrow_a = {entries, NULL, a->rows, a->columns, a->columns, 1};
    narrow_rows(&narrow_a, row_units, a);
    g_autofree double *sums = g_new0(double, c->rows * c->columns);
    multiply_plain(&(Block){sums, NULL, c->rows, c->columns, c->columns, 1}, &narrow_a, narrow_b);

    const double enough_units = 0x1p70;
    for (size_t i = 0; i < c->rows; i++)
        for (size_t j = 0; j < c->columns && !wide_is_zero(row_units[i]); j++) {
            Wide unit = wide_multiply(row_units[i], column_units[j]);
            Wide *entry = &c->wide[i * c->down + j];
            double sum = sums[i * c->columns + j];
            if (sum >= enough_units || !wide_less(*entry, wide_times(unit, enough_units)))
                *entry = wide_add(*entry, wide_times(unit, sum));
            else
                *entry = add_dot_product(*entry, a, i, b, j);
        }
}

static void multiply_wide(const Block *c, const Block *a, const Block *b)
{
    g_autofree double *entries = g_new0(double, TILE * b->columns);
    g_autofree Wide *column_units = g_new0(Wide, b->columns);
    for (size_t k = 0; k < b->rows; k += TILE) {
        Block slab = block_rows(b, k, MIN(TILE, b->rows - k));
        Block narrow = {entries, NULL, slab.rows, slab.columns, slab.columns, 1};
        Block columns = block_transposed(&slab), narrow_columns = block_transposed(&narrow);
        narrow_rows(&narrow_columns, column_units, &columns);
        for (size_t i = 0; i < c->rows; i += TILE) {
            Block c_tile = block_rows(c, i, MIN(TILE, c->rows - i));
            Block a_tile = block_part(a, i, c_tile.rows, k, slab.rows);
            multiply_tile(&c_tile, &a_tile, &slab, &narrow, column_units);
        }
    }
}

void block_multiply_add(const Block *c, const Block *a, const Block *b)
{
    if (c->plain)
        multiply_plain(c, a, b);
    else if (MIN(MIN(c->rows, c->columns), a->columns) >= MIN_TILE_SIDE)
        multiply_wide(c, a, b);
    else
        for (size_t i = 0; i < c->rows; i++)
            for (size_t j = 0; j < c->columns; j++)
                block_set(c, i, j, add_dot_product(block_get(c, i, j), a, i, b, j));
}
