/* Random chains with short decimal probabilities. A cycle through all the states, in random order,
 * is among the edges, so the chain has one class. */
#include "base/random.h"
#include "chain/make/families/fill.h"

#include <stdlib.h>

#define USUAL_DEGREE 3

static void swap(State *a, State *b)
{
    State kept = *a;
    *a = *b;
    *b = kept;
}

static int by_value(const void *a, const void *b)
{
    State x = *(const State *)a, y = *(const State *)b;
    return (x > y) - (x < y);
}

/* Each state's successor on one random cycle, by Sattolo's shuffle. */
static State *random_cycle(Random *random, State size)
{
    State *next = g_new(State, size);
    for (State i = 0; i < size; i++)
        next[i] = i;
    for (State i = size - 1; i > 0; i--)
        swap(next + i, next + random_below(random, i));
    return next;
}

/* Draws `count` different numbers below `bound`, by Floyd's method, and sorts them. `drawn` has a
 * flag for each number, all clear before and after. */
static void draw_sorted(Random *random, State bound, State count, bool *drawn, State *numbers)
{
    for (State i = 0; i < count; i++) {
        State top = bound - count + i, number = random_below(random, top + 1);
        numbers[i] = drawn[number] ? top : number;
        drawn[numbers[i]] = true;
    }
    for (State i = 0; i < count; i++)
        drawn[numbers[i]] = false;
    qsort(numbers, count, sizeof *numbers, by_value);
}

/* `degree` different states in rising order, `needed` among them. */
static void draw_targets(Random *random, State size, State degree, State needed, bool *drawn,
                         State *targets)
{
    draw_sorted(random, size - 1, degree - 1, drawn, targets);
    State place = degree - 1;
    for (; place > 0 && targets[place - 1] >= needed; place--)
        targets[place] = targets[place - 1] + 1;
    targets[place] = needed;
}

bool fill_random(Draft *draft, const FamilyRequest *request, GError **error)
{
    State size;
    if (!fill_read_size(request, 1, FAMILY_MAX_STATES, &size, error))
        return false;
    const char *typed = request->settings[SETTING_DEGREE];
    guint64 wanted = MIN(size, USUAL_DEGREE);
    if (g_strcmp0(typed, "all") == 0)
        wanted = size;
    else if (!argument_count(family_setting_option(SETTING_DEGREE), typed, 1, size, &wanted, error))
        return false;
    if (!fill_check_edges(wanted * size, error))
        return false;

    State degree = (State)wanted, whole = 10;
    while (whole < 3 * degree)
        whole *= 10;
    Random random = random_seeded(request->seed, 0);
    g_autofree State *next = random_cycle(&random, size);
    g_autofree State *targets = g_new(State, degree), *cuts = g_new(State, degree);
    g_autofree bool *drawn = g_new0(bool, MAX(size, whole));
    fill_title(draft, "A random chain from seed %" G_GUINT64_FORMAT, request->seed);
    fill_numbered(draft, 1, size);
    for (State i = 0; i < size; i++) {
        if (!fill_reached(request, draft, i, error))
            return false;
        draw_targets(&random, size, degree, next[i], drawn, targets);
        draw_sorted(&random, whole - 1, degree - 1, drawn, cuts);
        cuts[degree - 1] = whole - 1;
        for (State k = 0; k < degree; k++)
            draft_set_ratio(draft, i, targets[k], k ? cuts[k] - cuts[k - 1] : cuts[0] + 1, whole);
    }
    return true;
}
