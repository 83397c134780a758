/* Two counting sorts, by column and then by row, put the entries in order without comparing any. */
#include "chain/store/triplets.h"

#include "base/memory.h"

#define AHEAD 16u /* entries, by which a scattered write is prefetched */

void triplets_clear(Triplets *triplets)
{
    g_free(triplets->place);
    g_free(triplets->entry);
    *triplets = (Triplets){0};
}

bool triplets_grow(Triplets *triplets, bool weighted, GError **error)
{
    if (triplets->count == TRIPLETS_MAX)
        return fail(error, ERROR_LIMIT, "The list is past the limit of %s edges.",
                    number_grouped(TRIPLETS_MAX).text);
    size_t room = triplets->capacity;
    if (triplets->count == room)
        room = triplets->capacity = CLAMP(MAX(2 * room, triplets->expected), 512, TRIPLETS_MAX);
    triplets->place = memory_will_fill(g_renew(Place, triplets->place, room), room * sizeof(Place));
    if (!weighted)
        return true;
    size_t filled = triplets->entry ? triplets->count : 0;
    triplets->entry =
        memory_will_fill(g_renew(TypedNumber, triplets->entry, room), room * sizeof(TypedNumber));
    while (filled < triplets->count)
        triplets->entry[filled++] = (TypedNumber){.value = 1};
    return true;
}

/* Turns counts into the index at which each group starts. */
static void accumulate(guint32 *counts, size_t size)
{
    for (guint32 i = 0, total = 0; i < size; i++) {
        total += counts[i];
        counts[i] = total - counts[i];
    }
}

/* Orders the places by column, and gives the index that each had if there are entries to find. */
static guint32 *sort_by_column(Triplets *triplets, guint32 *next)
{
    Place *sorted = memory_new(Place, triplets->count);
    guint32 *origin = triplets->entry ? memory_new(guint32, triplets->count) : NULL;
    for (guint32 i = 0; i < triplets->count; i++) {
        if (i + AHEAD < triplets->count)
            __builtin_prefetch(&sorted[next[triplets->place[i + AHEAD].to]], 1);
        guint32 at = next[triplets->place[i].to]++;
        sorted[at] = triplets->place[i];
        if (origin)
            origin[at] = i;
    }
    g_free(triplets->place);
    triplets->place = sorted;
    return origin;
}

/* Sets *rounded if the sum is too long to keep exactly. */
static TypedNumber add_up(Pool *pool, const Row *row, size_t first, size_t end, bool *rounded)
{
    TypedNumber total = {0};
    bool counts = true;
    for (size_t i = first; i < end; i++) {
        total.value += row->value[i];
        counts &= entry_is_count(row_entry(row, i));
    }
    if (counts)
        return total;
    fmpq_t sum, term;
    fmpq_init(sum);
    fmpq_init(term);
    for (; first < end && fmpq_height_bits(sum) <= ENTRY_MAX_BITS; first++) {
        entry_fraction(row_entry(row, first), term);
        fmpq_add(sum, sum, term);
    }
    *rounded |= first < end || !entry_from_fraction(pool, sum, &total);
    fmpq_clear(sum);
    fmpq_clear(term);
    return total;
}

static void merge_repeats(Rows *rows, Row *row)
{
    bool repeats = false;
    for (size_t i = 1; i < row->count; i++)
        repeats |= row->to[i - 1] == row->to[i];
    if (!repeats)
        return;
    Row merged = {0};
    for (size_t i = 0, end = 0; i < row->count; i = end) {
        while (end < row->count && row->to[end] == row->to[i])
            end++;
        row_append(&merged, row->to[i],
                   end - i > 1 ? add_up(&rows->pool, row, i, end, &rows->rounded)
                               : row_entry(row, i));
    }
    *row = merged;
}

static bool any_typed(const Triplets *triplets)
{
    for (size_t i = 0; triplets->entry && i < triplets->count; i++)
        if (triplets->entry[i].typed)
            return true;
    return false;
}

void triplets_into_rows(Triplets *triplets, size_t size, Rows *rows)
{
    g_autofree guint32 *next_in_row = g_new0(guint32, size);
    g_autofree guint32 *next_in_column = g_new0(guint32, size);
    for (size_t i = 0; i < triplets->count; i++) {
        next_in_row[triplets->place[i].from]++;
        next_in_column[triplets->place[i].to]++;
    }
    accumulate(next_in_row, size);
    accumulate(next_in_column, size);
    g_autofree guint32 *origin = sort_by_column(triplets, next_in_column);

    Row all = row_in_pool(&rows->pool, triplets->count, any_typed(triplets));
    for (size_t i = 0; i < triplets->count; i++) {
        if (i + AHEAD < triplets->count)
            __builtin_prefetch(&next_in_row[triplets->place[i + AHEAD].from], 1);
        if (i + AHEAD / 2 < triplets->count)
            __builtin_prefetch(&all.to[next_in_row[triplets->place[i + AHEAD / 2].from]], 1);
        guint32 at = next_in_row[triplets->place[i].from]++;
        all.to[at] = triplets->place[i].to;
        if (origin)
            row_replace(&all, at, triplets->entry[origin[i]]);
    }
    for (size_t i = 0; !origin && i < triplets->count; i++)
        all.value[i] = 1;
    triplets_clear(triplets);

    for (guint32 from = 0, first = 0; from < size; first = next_in_row[from++]) {
        guint32 count = next_in_row[from] - first;
        if (count == 0)
            continue;
        Row *row = rows_edit(rows, from);
        *row = (Row){
            all.value + first, all.to + first, all.typed ? all.typed + first : NULL, count, count,
            .pooled = true};
        merge_repeats(rows, row);
    }
}
