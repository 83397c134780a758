#include "chain/classes.h"

#define MAX_NAMES_DESCRIBED 4

/* Tarjan's search, with its own stack. */
typedef struct {
    const Chain *chain;
    State *rank; /* 0 before a state is visited, NO_STATE once its component is known */
    State *low, *depth, *component;
    State *path, *open;
    size_t *next_edge;
    State visited, path_length, open_count, component_count;
} Search;

static void enter(Search *search, State state)
{
    search->rank[state] = search->low[state] = ++search->visited;
    search->next_edge[state] = search->chain->row_start[state];
    search->depth[state] = search->path_length;
    search->path[search->path_length++] = state;
    search->open[search->open_count++] = state;
}

static void leave(Search *search, State state)
{
    search->path_length--;
    if (search->low[state] < search->rank[state]) {
        State parent = search->path[search->path_length - 1];
        search->low[parent] = MIN(search->low[parent], search->low[state]);
        return;
    }
    State member;
    do {
        member = search->open[--search->open_count];
        search->rank[member] = NO_STATE;
        search->component[member] = search->component_count;
    } while (member != state);
    search->component_count++;
}

static void search_from(Search *search, State root)
{
    const Chain *chain = search->chain;
    enter(search, root);
    while (search->path_length > 0) {
        State state = search->path[search->path_length - 1], low = search->low[state];
        size_t edge = search->next_edge[state], end = chain->row_start[state + 1];
        for (; edge < end && search->rank[chain->target[edge]]; edge++)
            low = MIN(low, search->rank[chain->target[edge]]);
        search->low[state] = low;
        search->next_edge[state] = edge;
        if (edge < end)
            enter(search, chain->target[edge]);
        else
            leave(search, state);
    }
}

/* Numbers the components so that edges lead only to the same or a lower number, and gives each
 * state's depth in a tree of edges that spans its component. */
static State find_components(const Chain *chain, State *component, State *depth)
{
    g_autofree State *rank = g_new0(State, chain->size), *low = g_new0(State, chain->size);
    g_autofree State *path = g_new0(State, chain->size), *open = g_new(State, chain->size);
    g_autofree size_t *next_edge = g_new(size_t, chain->size);
    Search search = {chain, rank, low, depth, component, path, open, next_edge, 0, 0, 0, 0};
    for (State state = 0; state < chain->size; state++)
        if (!rank[state])
            search_from(&search, state);
    return search.component_count;
}

static State gcd(State a, State b)
{
    while (b) {
        State rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The period divides the amount by which any edge within the class departs from the tree. */
static void find_periods_and_exits(const Chain *chain, Classes *classes, const State *depth)
{
    for (State i = 0; i < chain->size; i++) {
        StateClass *class = &classes->all[classes->class_of[i]];
        if (class->period == 1 && (classes->count == 1 || !class->closed))
            continue;
        for (size_t e = chain->row_start[i]; e < chain->row_start[i + 1]; e++) {
            State j = chain->target[e], arrival = depth[i] + 1;
            if (classes->class_of[j] != classes->class_of[i])
                class->closed = false;
            else if (class->period != 1)
                class->period = gcd(MAX(arrival, depth[j]) - MIN(arrival, depth[j]), class->period);
        }
    }
}

/* Lists the states in canonical order; each class's own list is a part of that one. */
static void arrange(Classes *classes, State size, const State *class_of_component)
{
    g_autofree State *next = g_new0(State, classes->count);
    State placed = 0;
    for (State component = classes->count; component-- > 0;) {
        State index = class_of_component[component];
        if (!classes->all[index].closed) {
            next[index] = placed;
            placed += classes->all[index].size;
        }
    }
    classes->transient_count = placed;
    for (State index = 0; index < classes->count; index++) {
        StateClass *class = &classes->all[index];
        if (class->closed) {
            class->closed_index = classes->closed_count;
            classes->closed[classes->closed_count++] = index;
            next[index] = placed;
            placed += class->size;
        }
        class->states = classes->canonical + next[index];
    }
    for (State state = 0; state < size; state++)
        classes->canonical[next[classes->class_of[state]]++] = state;
}

Classes *classes_find(const Chain *chain)
{
    g_autofree State *component = g_new0(State, chain->size), *depth = g_new0(State, chain->size);
    State count = find_components(chain, component, depth);
    Classes *classes = g_new(Classes, 1);
    *classes = (Classes){.state_count = chain->size,
                         .all = g_new0(StateClass, count),
                         .closed = g_new(State, count),
                         .class_of = g_new(State, chain->size),
                         .phase = g_new0(State, chain->size),
                         .canonical = g_new(State, chain->size)};

    g_autofree State *class_of_component = g_new0(State, count);
    memset(class_of_component, 0xff, count * sizeof(State));
    for (State state = 0; state < chain->size; state++) {
        State *index = &class_of_component[component[state]];
        if (*index == NO_STATE) {
            *index = classes->count++;
            classes->all[*index] = (StateClass){.closed = true, .closed_index = NO_STATE};
        }
        classes->class_of[state] = *index;
        classes->all[*index].size++;
    }
    find_periods_and_exits(chain, classes, depth);
    arrange(classes, chain->size, class_of_component);

    for (State state = 0; state < chain->size; state++) {
        const StateClass *class = class_of_state(classes, state);
        State period = class->period;
        g_assert(class->states);
        if (period > 1)
            classes->phase[state] =
                (depth[state] + period - depth[class->states[0]] % period) % period;
    }
    return classes;
}

void classes_free(Classes *classes)
{
    if (!classes)
        return;
    g_free(classes->all);
    g_free(classes->closed);
    g_free(classes->class_of);
    g_free(classes->phase);
    g_free(classes->canonical);
    g_free(classes);
}

bool *classes_flag(const Classes *classes, bool closed)
{
    bool *flags = g_new(bool, classes->state_count);
    for (State state = 0; state < classes->state_count; state++)
        flags[state] = class_of_state(classes, state)->closed == closed;
    return flags;
}

char *class_describe(const Chain *chain, const StateClass *class)
{
    if (class->size == 1)
        return g_strdup(chain->names[class->states[0]]);
    GString *text = g_string_new("{");
    State shown = class->size > MAX_NAMES_DESCRIBED ? MAX_NAMES_DESCRIBED - 1 : class->size;
    for (State i = 0; i < shown; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", chain->names[class->states[i]]);
    if (shown < class->size)
        g_string_append_printf(text, " and %s more", number_grouped(class->size - shown).text);
    return g_string_free(g_string_append_c(text, '}'), FALSE);
}
