#include "chain/solve/linear/front.h"

/* Columns that a plain loop settles faster than matrix products would. */
#define PLAIN_GRAIN 4

/* The loops below halve their work as a recursion would, so that most of it is in large products:
 * when `done` items are finished, the last span(done) of them are applied to as many more. */
static size_t span(size_t done)
{
    return done & (~done + 1);
}

static void settle_plain(const Block *entering, const Block *onward)
{
    for (size_t i = 0; i < entering->rows; i++) {
        double *row = entering->plain + i * entering->down;
        for (size_t j = 1; j < entering->columns; j++) {
            double sum = row[j];
            for (size_t k = 0; k < j; k++)
                sum += row[k] * onward->plain[k * onward->down + j];
            row[j] = sum;
        }
    }
}

/* Adds to what enters each of some eliminated states all that comes by way of the earlier ones. */
static void settle(const Block *entering, const Block *onward)
{
    size_t count = entering->columns, grain = entering->plain ? PLAIN_GRAIN : 1;
    for (size_t first = 0; first < count; first += grain) {
        size_t width = MIN(grain, count - first), done = first + width;
        if (width > 1) {
            Block part = block_part(entering, 0, entering->rows, first, width);
            Block among = block_part(onward, first, width, first, width);
            settle_plain(&part, &among);
        }
        if (done == count)
            break;
        size_t last = span(done), next = MIN(last, count - done);
        Block c = block_part(entering, 0, entering->rows, done, next);
        Block a = block_part(entering, 0, entering->rows, done - last, last);
        Block b = block_part(onward, done - last, last, done, next);
        block_multiply_add(&c, &a, &b);
    }
}

/* Reroutes the next `rows` rows around the `count` eliminated states from `first` on. */
static void bypass(const Block *front, size_t first, size_t count, size_t rows)
{
    size_t end = first + count;
    Block entering = block_part(front, end, rows, first, count);
    Block among = block_part(front, first, count, first, count);
    Block onward = block_part(front, first, count, end, front->columns - end);
    Block rest = block_part(front, end, rows, end, front->columns - end);
    settle(&entering, &among);
    block_multiply_add(&rest, &entering, &onward);
}

bool front_eliminate(const Block *front, size_t first, size_t count)
{
    for (size_t done = 1; done <= count; done++) {
        size_t state = first + done - 1;
        Block onward = block_part(front, state, 1, state + 1, front->columns - state - 1);
        Wide pivot = block_sum(&onward);
        block_set(front, state, state, pivot);
        block_divide(&onward, pivot);
        Block row = block_part(front, state, 1, first, front->columns - first);
        if (wide_is_zero(pivot) || !block_is_safe(&row))
            return false;
        if (done < count)
            bypass(front, state + 1 - span(done), span(done), MIN(span(done), count - done));
    }
    Block entering = block_part(front, first + count, front->rows - first - count, first, count);
    if (entering.rows > 0)
        bypass(front, first, count, entering.rows);
    return block_is_safe(&entering);
}

/* x[to..] += steps[to.., from..]·x[from..] */
static void pass_on(const Block *x, const Block *steps, size_t to, size_t to_count, size_t from,
                    size_t from_count)
{
    Block c = block_rows(x, to, to_count), b = block_rows(x, from, from_count);
    Block a = block_part(steps, to, to_count, from, from_count);
    block_multiply_add(&c, &a, &b);
}

static void divide_by_pivot(const Block *x, const Block *among, size_t state)
{
    Block row = block_rows(x, state, 1);
    block_divide(&row, block_get(among, state, state));
}

/* The steps among the eliminated states, from them to the others and back, as seen in one
 * direction: going forward transposes them. */
typedef struct {
    Block among, out, in;
} Steps;

static Steps steps_of(const Factor *factor, Direction direction)
{
    size_t count = factor->top.rows;
    Block among = block_part(&factor->top, 0, count, 0, count);
    Block out = block_part(&factor->top, 0, count, count, factor->side.rows);
    if (direction == BACKWARD)
        return (Steps){among, out, factor->side};
    return (Steps){block_transposed(&among), block_transposed(&factor->side),
                   block_transposed(&out)};
}

void factor_reduce(const Factor *factor, Direction direction, const Block *x)
{
    Steps steps = steps_of(factor, direction);
    size_t count = factor->top.rows;
    for (size_t done = 1; done <= count; done++) {
        if (direction == BACKWARD)
            divide_by_pivot(x, &steps.among, done - 1);
        if (done < count)
            pass_on(x, &steps.among, done, MIN(span(done), count - done), done - span(done),
                    span(done));
    }
    Block own = block_rows(x, 0, count), others = block_rows(x, count, x->rows - count);
    block_multiply_add(&others, &steps.in, &own);
}

void factor_substitute(const Factor *factor, Direction direction, const Block *x)
{
    Steps steps = steps_of(factor, direction);
    size_t count = factor->top.rows;
    Block own = block_rows(x, 0, count), others = block_rows(x, count, x->rows - count);
    block_multiply_add(&own, &steps.out, &others);
    for (size_t done = 1; done <= count; done++) {
        size_t state = count - done, next = MIN(span(done), state);
        if (direction == FORWARD)
            divide_by_pivot(x, &steps.among, state);
        if (next > 0)
            pass_on(x, &steps.among, state - next, next, state, span(done));
    }
}
