/* States are coloured by their edges and their neighbours' colours. Two states of one colour are
 * then each marked in a copy of the colouring, and more are marked until the colours pair off the
 * copies. Colours only guide the search: nothing counts before it is checked. */
#include "chain/run/symmetry.h"

#include "base/random.h"

#include <stdlib.h>

#define MAX_ROUNDS 6 /* of one refinement; marks carry further than rounds do */
#define MAX_FAILURES 8
#define SORTING_COST 30 /* edges followed in the time that one state takes to sort */

typedef struct {
    guint64 colour;
    State state;
} Coloured;

typedef struct {
    guint64 *colour;  /* of each state */
    Coloured *sorted; /* by colour */
} Colouring;

typedef struct {
    const Chain *chain;
    const fmpq *fractions;
    const Progress *progress;
    double budget;
    Random random;
    State *parent; /* a forest with a tree for each set of states known to be alike */
} SymmetrySearch;

static guint64 scramble(guint64 value)
{
    value = (value ^ value >> 31) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    value = (value ^ value >> 29) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
    return value ^ value >> 32;
}

static void colouring_clear(Colouring *colouring)
{
    g_free(colouring->colour);
    g_free(colouring->sorted);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Colouring, colouring_clear)

static Colouring colouring_copy(const Colouring *colouring, State size)
{
    return (Colouring){g_memdup2(colouring->colour, size * sizeof(guint64)), g_new(Coloured, size)};
}

static int by_colour(const void *first, const void *second)
{
    const Coloured *a = first, *b = second;
    if (a->colour != b->colour)
        return a->colour < b->colour ? -1 : 1;
    return (a->state > b->state) - (a->state < b->state);
}

/* Where the run of one colour that begins at `first` ends. */
static State run_end(const Colouring *colouring, State first, State size)
{
    State end = first + 1;
    while (end < size && colouring->sorted[end].colour == colouring->sorted[first].colour)
        end++;
    return end;
}

static bool may_go_on(const SymmetrySearch *search)
{
    return search->budget > 0 && !(search->progress && progress_is_cancelled(search->progress));
}

/* Recolours each state by its edges, both ways, until that parts no more of them. */
static void refine(SymmetrySearch *search, Colouring *colouring)
{
    const Chain *chain = search->chain;
    guint64 *colour = colouring->colour;
    g_autofree guint64 *next = g_new(guint64, chain->size);
    State before = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        memcpy(next, colour, chain->size * sizeof *next);
        for (State i = 0; i < chain->size; i++)
            for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++) {
                guint64 bits;
                memcpy(&bits, chain->probability + e, sizeof bits);
                next[i] += scramble(colour[chain->target[e]] + bits);
                next[chain->target[e]] += scramble(colour[i] - bits);
            }
        for (State i = 0; i < chain->size; i++)
            colouring->sorted[i] = (Coloured){colour[i] = scramble(next[i]), i};
        qsort(colouring->sorted, chain->size, sizeof(Coloured), by_colour);
        search->budget -=
            2.0 * (double)chain_edge_count(chain) + SORTING_COST * (double)chain->size;
        State colours = 0;
        for (State i = 0; i < chain->size; i = run_end(colouring, i, chain->size))
            colours++;
        if (colours == before || colours == chain->size)
            break;
        before = colours;
    }
}

/* Adds to each colour the number of steps from one state. */
static void mark(SymmetrySearch *search, Colouring *colouring, State marked)
{
    const Chain *chain = search->chain;
    g_autofree State *depth = g_new0(State, chain->size), *queue = g_new(State, chain->size);
    State queued = 0;
    depth[queue[queued++] = marked] = 1;
    for (State next = 0; next < queued; next++) {
        State from = queue[next];
        colouring->colour[from] = scramble(colouring->colour[from] + depth[from]);
        for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++)
            if (!depth[chain->target[e]])
                depth[queue[queued++] = chain->target[e]] = depth[from] + 1;
    }
    refine(search, colouring);
}

static bool keeps_edges(const SymmetrySearch *search, const State *image)
{
    const Chain *chain = search->chain;
    for (State i = 0; i < chain->size; i++)
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++) {
            gssize twin = chain_edge(chain, image[i], image[chain->target[e]]);
            if (twin < 0 || chain->probability[twin] != chain->probability[e] ||
                (search->fractions && !fmpq_equal(search->fractions + twin, search->fractions + e)))
                return false;
        }
    return true;
}

/* Looks for a symmetry that renames `from` to `to`. Its other choices are random, because a few
 * random symmetries nearly always generate them all. */
static bool find_renaming(SymmetrySearch *search, const Colouring *plain, State from, State to,
                          State *image)
{
    State size = search->chain->size;
    g_auto(Colouring) left = colouring_copy(plain, size), right = colouring_copy(plain, size);
    while (may_go_on(search)) {
        mark(search, &left, from);
        mark(search, &right, to);
        for (State i = 0; i < size; i++) {
            if (left.sorted[i].colour != right.sorted[i].colour)
                return false;
            image[left.sorted[i].state] = right.sorted[i].state;
        }
        if (keeps_edges(search, image))
            return true;
        State widest = 0, width = 1;
        for (State i = 0, end; i < size; i = end)
            if ((end = run_end(&left, i, size)) - i > width) {
                widest = i;
                width = end - i;
            }
        if (width == 1)
            return false;
        from = left.sorted[widest].state;
        to = right.sorted[widest + random_below(&search->random, width)].state;
    }
    return false;
}

static State root_of(State *parent, State state)
{
    while (parent[state] != state)
        state = parent[state] = parent[parent[state]];
    return state;
}

/* The first place of the rarest colour, not given up, with states not known to be alike. */
static State choose_colour(SymmetrySearch *search, const Colouring *plain, const bool *given_up)
{
    State size = search->chain->size, chosen = NO_STATE, least = NO_STATE;
    for (State first = 0, end; first < size; first = end) {
        end = run_end(plain, first, size);
        State root = root_of(search->parent, plain->sorted[first].state);
        for (State i = first + 1; i < end && end - first < least && !given_up[first]; i++)
            if (root_of(search->parent, plain->sorted[i].state) != root) {
                chosen = first;
                least = end - first;
            }
    }
    return chosen;
}

static void join_alike(SymmetrySearch *search)
{
    State size = search->chain->size, *parent = search->parent;
    g_auto(Colouring) plain = {g_new0(guint64, size), g_new(Coloured, size)};
    g_autofree bool *given_up = g_new0(bool, size);
    g_autofree State *image = g_new0(State, size);
    refine(search, &plain);
    for (int failures = 0; failures < MAX_FAILURES && may_go_on(search);) {
        State first = choose_colour(search, &plain, given_up);
        if (first == NO_STATE)
            return;
        State width = run_end(&plain, first, size) - first, from = plain.sorted[first].state, to;
        do
            to = plain.sorted[first + random_below(&search->random, width)].state;
        while (root_of(parent, to) == root_of(parent, from));
        if (!find_renaming(search, &plain, from, to, image)) {
            given_up[first] = true;
            failures++;
            continue;
        }
        for (State i = 0; i < size; i++) {
            State a = root_of(parent, i), b = root_of(parent, image[i]);
            parent[MAX(a, b)] = MIN(a, b);
        }
    }
}

GArray *symmetry_representatives(const Chain *chain, const fmpq *fractions, double budget,
                                 const Progress *progress)
{
    g_autofree State *parent = g_new(State, chain->size);
    for (State i = 0; i < chain->size; i++)
        parent[i] = i;
    SymmetrySearch search = {chain, fractions, progress, budget, random_seeded(1, 0), parent};
    join_alike(&search);
    GArray *representatives = g_array_new(false, false, sizeof(State));
    for (State i = 0; i < chain->size; i++)
        if (parent[i] == i)
            g_array_append_val(representatives, i);
    return representatives;
}
