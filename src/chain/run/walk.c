#include "chain/run/walk.h"

/* One of a row's equally likely slots, shared between two targets. */
typedef struct {
    uint64_t threshold; /* a draw below it goes to the first */
    State target[2];
} Slot;

struct WalkTable {
    Chain *chain;
    Slot *slots; /* one for each edge */
};

/* Vose's method. The work list holds the underfull slots from the front and the others from the
 * back. */
static void fill_slots(Slot *slots, const State *target, const double *probability, State count,
                       double *load, State *list)
{
    State under = 0, over = count;
    for (State i = 0; i < count; i++) {
        load[i] = probability[i] * count;
        list[load[i] < 1 ? under++ : --over] = i;
        slots[i] = (Slot){0, {target[i], target[i]}};
    }
    while (under > 0 && over < count) {
        State small = list[--under], large = list[over];
        slots[small].threshold = (uint64_t)(load[small] * 0x1p64);
        slots[small].target[1] = target[large];
        load[large] = (load[large] - 1) + load[small];
        if (load[large] < 1) {
            over++;
            list[under++] = large;
        }
    }
}

WalkTable *walk_table_new(const Chain *chain)
{
    WalkTable *table = g_new(WalkTable, 1);
    *table = (WalkTable){chain_ref(chain), g_new(Slot, chain_edge_count(chain))};
    g_autofree double *load = g_new(double, chain->size);
    g_autofree State *list = g_new(State, chain->size);
    for (State from = 0; from < chain->size; from++) {
        size_t first = chain->row_start[from];
        fill_slots(table->slots + first, chain->target + first, chain->probability + first,
                   (State)(chain->row_start[from + 1] - first), load, list);
    }
    return table;
}

void walk_table_free(WalkTable *table)
{
    if (!table)
        return;
    chain_unref(table->chain);
    g_free(table->slots);
    g_free(table);
}

/* The high half of one product picks the slot and the low half the side, without a branch. */
static inline State draw(const size_t *row_start, const Slot *slots, State from, Random *random)
{
    size_t first = row_start[from];
    unsigned __int128 spread = (unsigned __int128)random_bits(random) * (row_start[from + 1] - first);
    const Slot *slot = slots + first + (size_t)(spread >> 64);
    return slot->target[(uint64_t)spread >= slot->threshold];
}

void walk_draw_starts(const Values *distribution, Random *random, State *states, size_t count)
{
    g_autofree State *possible = g_new(State, distribution->count);
    g_autofree double *probability = g_new(double, distribution->count);
    State size = 0;
    for (State state = 0; state < distribution->count; state++)
        if (distribution->real[state] > 0) {
            probability[size] = distribution->real[state];
            possible[size++] = state;
        }
    g_autofree Slot *slots = g_new(Slot, size);
    g_autofree State *list = g_new(State, size);
    fill_slots(slots, possible, probability, size, probability, list);
    for (size_t i = 0; i < count; i++)
        states[i] = draw((size_t[]){0, size}, slots, 0, random);
}

/* These copy the generator and the pointers, so that they stay in registers. */

State walk_record(const WalkTable *table, State from, Random *random, State *path, size_t steps)
{
    const size_t *row_start = table->chain->row_start;
    const Slot *slots = table->slots;
    Random local = *random;
    for (size_t i = 0; i < steps; i++)
        path[i] = from = draw(row_start, slots, from, &local);
    *random = local;
    return from;
}

State walk_count(const WalkTable *table, State from, Random *random, guint64 *visits, size_t steps)
{
    const size_t *row_start = table->chain->row_start;
    const Slot *slots = table->slots;
    Random local = *random;
    for (size_t i = 0; i < steps; i++)
        visits[from = draw(row_start, slots, from, &local)]++;
    *random = local;
    return from;
}

void walk_crowd(const WalkTable *table, Random *random, State *walkers, size_t count)
{
    const size_t *row_start = table->chain->row_start;
    const Slot *slots = table->slots;
    Random local = *random;
    for (size_t i = 0; i < count; i++)
        walkers[i] = draw(row_start, slots, walkers[i], &local);
    *random = local;
}
