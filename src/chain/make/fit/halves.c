#include "chain/make/fit/halves.h"

#include "chain/make/fit/grams.h"

typedef struct {
    double moment;
    guint32 position, repeats;
} TimedStep;

static int compare_moments(const void *a, const void *b)
{
    double first = ((const TimedStep *)a)->moment, second = ((const TimedStep *)b)->moment;
    return (first > second) - (first < second);
}

/* In the order of time. A step is dated by the symbol that it leaves, since the time of its arrival
 * can depend on where it goes. */
static GArray *timed_steps(const Sequences *sequences, unsigned order)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(TimedStep));
    const Token *tokens = sequences_tokens(sequences);
    for (guint32 i = 0, start = 0; i < sequences->tokens->len; i++) {
        start = tokens[i] == TOKEN_START ? i : start;
        if (i - start <= order)
            continue;
        guint32 left = order > 0 ? i - 1 : i;
        TimedStep step = {sequences->moments ? g_array_index(sequences->moments, double, left)
                                             : left - start,
                          i - order, sequences_repeats(sequences, i)};
        g_array_append_val(steps, step);
    }
    g_array_sort(steps, compare_moments);
    return steps;
}

/* How many are early, when they are parted as evenly as can be between two different moments. */
static guint count_early(const GArray *timed)
{
    const TimedStep *steps = (const TimedStep *)(void *)timed->data;
    gint64 excess = 0; /* of the late over the early */
    for (guint i = 0; i < timed->len; i++)
        excess += steps[i].repeats;
    gint64 least = excess;
    guint early = 0;
    for (guint i = 1; i < timed->len; i++) {
        excess -= 2 * (gint64)steps[i - 1].repeats;
        if (steps[i].moment > steps[i - 1].moment && ABS(excess) < least) {
            least = ABS(excess);
            early = i;
        }
    }
    return early;
}

bool *halves_mark_late(const Sequences *sequences, unsigned order)
{
    guint length = sequences->tokens->len;
    bool *late = g_new0(bool, length);
    if (sequences->count == 1 || !(sequences->moments || sequences->repeats)) {
        for (guint i = length / 2; i < length; i++)
            late[i] = true;
        return late;
    }
    g_autoptr(GArray) steps = timed_steps(sequences, order);
    for (guint i = count_early(steps); i < steps->len; i++)
        late[g_array_index(steps, TimedStep, i).position] = true;
    return late;
}

Sequences *halves_set_apart(const Sequences *sequences, unsigned order)
{
    g_autofree bool *late = halves_mark_late(sequences, order);
    Sequences *apart = sequences_new();
    if (sequences->repeats)
        sequences_keep_repeats(apart);
    const Token *tokens = sequences_tokens(sequences);
    Token shift = 0;
    for (guint i = 0; i < sequences->tokens->len; i++) {
        if (tokens[i] == TOKEN_START) {
            sequences_break(apart);
            shift = 0;
            continue;
        }
        if (late[i] && shift == 0) {
            sequences_break(apart);
            shift = vocabulary_limit(sequences->vocabulary);
        }
        sequences_append(apart, tokens[i] + shift, 0, sequences_repeats(sequences, i));
    }
    return apart;
}
