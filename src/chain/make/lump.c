#include "chain/make/lump.h"

#include "base/list.h"
#include "chain/make/derive.h"
#include "chain/state_finder.h"

#include <math.h>
#include <string.h>

/* Doubles agree if they do so to ten digits. */
#define LUMP_TOLERANCE 1e-10
#define NAMED_MEMBERS 4

typedef struct {
    const Chain *chain;
    const fmpq *fractions;
    Draft *draft;
    State *lump_of;  /* for each state */
    State *first_of; /* for each lump, the state whose row it took */
    Values *sums;    /* for each lump: all 0 between rows */
} Lumping;

static int compare_states(const void *a, const void *b)
{
    return (*(const State *)a > *(const State *)b) - (*(const State *)a < *(const State *)b);
}

/* Marks the members with `index` in `group_of`, and gives the group's name. */
static char *read_group(StateFinder *finder, const char *text, State index, State *group_of,
                        GError **error)
{
    const Chain *chain = finder->chain;
    g_autoptr(GArray) members = state_finder_list(finder, text, NULL);
    const char *end = list_item_end(text, "="), *equals = members || !*end ? NULL : end;
    if (!members)
        members = state_finder_list(finder, equals ? equals + 1 : text, error);
    if (!members)
        return NULL;
    g_array_sort(members, compare_states);
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0, count = 0; i < members->len; i++) {
        State state = g_array_index(members, State, i);
        if (group_of[state] == index)
            continue;
        if (group_of[state] != NO_STATE)
            return fail_null(error, ERROR_INPUT, "%s is in two groups; leave it out of one.",
                             chain->names[state]);
        group_of[state] = index;
        if (count++ <= NAMED_MEMBERS)
            g_string_append_printf(name, "%s%s", name->len ? "+" : "",
                                   count > NAMED_MEMBERS ? "..." : chain->names[state]);
    }
    return equals ? list_item(text, equals) : g_strdup(name->str);
}

/* Adds a state for each lump, in the order of their first members. */
static bool add_lumps(Lumping *lumping, const char *const *groups, GError **error)
{
    const Chain *chain = lumping->chain;
    g_autofree State *group_of = g_new(State, chain->size);
    memset(group_of, 0xff, chain->size * sizeof(State));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_auto(StateFinder) finder = {.chain = chain};
    for (; *groups; groups++) {
        char *name = read_group(&finder, *groups, names->len, group_of, error);
        if (!name)
            return false;
        g_ptr_array_add(names, name);
    }
    for (State state = 0; state < chain->size; state++) {
        State group = group_of[state], known = draft_size(lumping->draft);
        const char *name = group == NO_STATE ? chain->names[state] : names->pdata[group];
        State lump = lumping->lump_of[state] = draft_add_state(lumping->draft, name, error);
        if (lump == NO_STATE)
            return false;
        if (lump == known)
            lumping->first_of[lump] = state;
        else if (group_of[lumping->first_of[lump]] != group)
            return fail(error, ERROR_INPUT, "Two states would be called %s; rename the group.",
                        name);
    }
    return true;
}

static void add_to(Values *sums, State lump, double real, const fmpq *exact)
{
    sums->real[lump] += real;
    if (sums->exact)
        fmpq_add(sums->exact + lump, sums->exact + lump, exact);
}

/* Adds the chances of the state's row to the sums of their lumps, or sets those to 0 again. */
static void sum_row(const Lumping *lumping, State state, Values *sums, bool clear)
{
    const Chain *chain = lumping->chain;
    for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++) {
        State lump = lumping->lump_of[chain->target[e]];
        if (!clear) {
            add_to(sums, lump, chain->probability[e], sums->exact ? lumping->fractions + e : NULL);
            continue;
        }
        sums->real[lump] = 0;
        if (sums->exact)
            fmpq_zero(sums->exact + lump);
    }
}

/* A lump among those that `state` can enter on which the two sums differ, or NO_STATE. */
static State find_difference(const Lumping *lumping, State state, const Values *a, const Values *b)
{
    const Chain *chain = lumping->chain;
    for (size_t e = chain->row_start[state]; e < chain->row_start[state + 1]; e++) {
        State lump = lumping->lump_of[chain->target[e]];
        if (a->exact ? !fmpq_equal(a->exact + lump, b->exact + lump)
                     : fabs(a->real[lump] - b->real[lump]) > LUMP_TOLERANCE * a->real[lump])
            return lump;
    }
    return NO_STATE;
}

/* Compares a state's row with that of its lump's first state, which is in lumping->sums. */
static bool check_member(const Lumping *lumping, State state, Values *sums, GError **error)
{
    State own = lumping->lump_of[state], first = lumping->first_of[own];
    sum_row(lumping, state, sums, false);
    State lump = find_difference(lumping, first, lumping->sums, sums);
    if (lump == NO_STATE)
        lump = find_difference(lumping, state, lumping->sums, sums);
    if (lump != NO_STATE)
        return fail(error, ERROR_INPUT,
                    "Not lumpable: the chance of stepping to %s is %s from %s but %s from %s, so "
                    "knowing only \"%s\" would not fix the next step.",
                    draft_name(lumping->draft, lump), values_show(lumping->sums, lump, 24, 12).text,
                    lumping->chain->names[first], values_show(sums, lump, 24, 12).text,
                    lumping->chain->names[state], draft_name(lumping->draft, own));
    sum_row(lumping, state, sums, true);
    return true;
}

static bool lump_rows(Lumping *lumping, Progress *progress, GError **error)
{
    const Chain *chain = lumping->chain;
    State lumps = draft_size(lumping->draft);
    g_autoptr(Values) first_sums = lumping->sums = values_new(lumps, lumping->fractions);
    g_autoptr(Values) sums = values_new(lumps, lumping->fractions);
    progress_begin(progress, "Lumping");
    bool lumpable = true;
    for (State state = 0; state < chain->size && lumpable; state++) {
        State own = lumping->lump_of[state], first = lumping->first_of[own];
        sum_row(lumping, first, first_sums, false);
        lumpable = progress_update(progress, (double)state / chain->size, error) &&
                   (state == first || check_member(lumping, state, sums, error));
        for (size_t e = chain->row_start[state]; state == first && e < chain->row_start[state + 1];
             e++) {
            State lump = lumping->lump_of[chain->target[e]];
            derive_set(lumping->draft, own, lump, first_sums, lump);
        }
        sum_row(lumping, first, first_sums, true);
    }
    lumping->sums = NULL;
    return lumpable;
}

static bool lump_start(const Lumping *lumping, GError **error)
{
    g_autoptr(Values) start = chain_parse_start(lumping->chain, NULL, error);
    if (!start)
        return false;
    g_autoptr(Values) sums = values_new(draft_size(lumping->draft), start->exact);
    for (State state = 0; state < start->count; state++)
        add_to(sums, lumping->lump_of[state], start->real[state],
               start->exact ? start->exact + state : NULL);
    for (State lump = 0; lump < sums->count; lump++)
        if (sums->real[lump] > 0)
            derive_set(lumping->draft, DRAFT_START, lump, sums, lump);
    return true;
}

Draft *lump_chain(const Chain *chain, const char *const *groups, Arithmetic arithmetic,
                  Progress *progress, GError **error)
{
    g_autoptr(Draft) draft = draft_new();
    g_autofree State *lump_of = g_new0(State, chain->size), *first_of = g_new0(State, chain->size);
    Lumping lumping = {.chain = chain, .draft = draft, .lump_of = lump_of, .first_of = first_of};
    if (!add_lumps(&lumping, groups, error) ||
        !chain_choose_fractions(chain, arithmetic, &lumping.fractions, error) ||
        !lump_rows(&lumping, progress, error) || !lump_start(&lumping, error))
        return NULL;
    return g_steal_pointer(&draft);
}
