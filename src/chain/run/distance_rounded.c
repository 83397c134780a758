/* Every start is followed that neither a symmetry nor a bound rules out. The worst are then
 * followed again in chains that differ in the last digits, to see how many digits rounding leaves.
 */
#include "chain/run/distance_rounded.h"

#include "chain/run/distance.h"
#include "chain/run/ladder.h"
#include "chain/run/symmetry.h"

#define TIE 1e-10 /* a start that is worse by less than this share is no worse */
#define TRUSTED 1e-9
#define SMALLEST_SHOWN 1e-300
#define NUDGED_CHAINS 2
#define MAX_SYMMETRY_BUDGET 5e9

/* The greatest distance at each time, over the starts that have been followed. */
typedef struct {
    const Chain *chain;
    DeviationRule *rule;
    guint64 steps;
    double *worst;
    State *worst_start;
    Progress *progress;
    double done, planned; /* steps of one lane */
} Envelope;

static Envelope envelope_new(const Chain *chain, const Wide *limit, guint64 nudge, guint64 steps,
                             Progress *progress)
{
    return (Envelope){.chain = chain,
                      .rule = deviation_rule_new(chain, limit, nudge),
                      .steps = steps,
                      .worst = g_new0(double, steps + 1),
                      .worst_start = g_new0(State, steps + 1),
                      .progress = progress};
}

static void envelope_clear(Envelope *envelope)
{
    deviation_rule_free(envelope->rule);
    g_free(envelope->worst);
    g_free(envelope->worst_start);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Envelope, envelope_clear)

/* Adds to the work that is planned. */
static bool plan_lanes(Envelope *envelope, size_t lanes, GError **error)
{
    double steps = (double)envelope->steps + 1;
    envelope->planned += (double)lanes * steps;
    double excess = envelope->planned * deviation_step_cost(envelope->chain) / DISTANCE_MAX_WORK;
    if (excess <= 1)
        return true;
    g_set_error(error, MARKOV_ERROR, ERROR_LIMIT,
                "Following this chain from %s start%s for %s steps is past the limit of work.",
                number_grouped(lanes).text, lanes == 1 ? "" : "s",
                number_grouped(envelope->steps).text);
    if (steps / excess >= 2)
        error_offer(error, "steps", number_whole((guint64)(steps / excess) - 1).text, "or less");
    if (lanes > 1)
        error_offer(error, "start", envelope->chain->names[0], "or another to follow one start");
    return false;
}

static bool exceeds(double distance, double worst)
{
    return distance > worst * (1 + TIE);
}

/* Steps the lanes to the end, or until they are too close to be the worst again, since no distance
 * ever rises. `open`, for a ladder, gets a flag where a start between two lanes may be worse. */
static bool follow(Envelope *envelope, Deviation *lanes, const State *starts, size_t count,
                   bool *open, GError **error)
{
    double *worst = envelope->worst;
    for (guint64 time = 0; time <= envelope->steps; time++) {
        double done = envelope->done + (double)(time * count), farthest = 0;
        if (!progress_update(envelope->progress, done / envelope->planned, error))
            return false;
        if (time > 0)
            deviation_step(lanes);
        for (size_t k = 0; k < count; k++) {
            farthest = fmax(farthest, lanes->distance[k]);
            if (exceeds(lanes->distance[k], worst[time])) {
                worst[time] = lanes->distance[k];
                envelope->worst_start[time] = starts[k];
            }
        }
        if (open) {
            double bounds[DEVIATION_LANES];
            ladder_bound_between(lanes, envelope->chain->size, bounds);
            for (size_t k = 0; k + 1 < count; k++) {
                open[k] |= exceeds(bounds[k], fmax(worst[time], SMALLEST_SHOWN));
                farthest = fmax(farthest, bounds[k]);
            }
        }
        if (farthest < SMALLEST_SHOWN || !exceeds(farthest, worst[envelope->steps]))
            break;
    }
    envelope->done += (double)((envelope->steps + 1) * count);
    return true;
}

static bool follow_states(Envelope *envelope, const GArray *starts, GError **error)
{
    if (!plan_lanes(envelope, starts->len, error))
        return false;
    size_t most = deviation_lanes(envelope->chain);
    for (size_t first = 0; first < starts->len; first += most) {
        const State *states = &g_array_index(starts, State, first);
        size_t count = MIN(most, starts->len - first);
        g_autoptr(Deviation) lanes = deviation_from_states(envelope->rule, states, count);
        if (!follow(envelope, lanes, states, count, NULL, error))
            return false;
    }
    return true;
}

static bool follow_start(Envelope *envelope, const Values *start, GError **error)
{
    g_autoptr(Deviation) lane = deviation_from_start(envelope->rule, start);
    return plan_lanes(envelope, 1, error) && follow(envelope, lane, &(State){0}, 1, NULL, error);
}

/* Follows a few starts of a stretch, and queues the stretches between them that may hold worse. */
static bool follow_ladder(Envelope *envelope, GError **error)
{
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(Rungs));
    g_array_append_val(queue, ((Rungs){0, envelope->chain->size - 1}));
    for (guint next = 0; next < queue->len; next++) {
        Rungs rungs = g_array_index(queue, Rungs, next);
        State starts[DEVIATION_LANES];
        bool open[DEVIATION_LANES] = {0};
        size_t count = ladder_choose_starts(rungs, starts);
        bool has_gaps = count <= rungs.high - rungs.low;
        g_autoptr(Deviation) lanes = deviation_from_states(envelope->rule, starts, count);
        if (!plan_lanes(envelope, count, error) ||
            !follow(envelope, lanes, starts, count, has_gaps ? open : NULL, error))
            return false;
        for (size_t k = 0; k + 1 < count; k++)
            if (open[k] && starts[k + 1] - starts[k] > 1)
                g_array_append_val(queue, ((Rungs){starts[k] + 1, starts[k + 1] - 1}));
    }
    return true;
}

static int by_rising_share(const void *first, const void *second, void *limit)
{
    Wide a = ((Wide *)limit)[*(const State *)first], b = ((Wide *)limit)[*(const State *)second];
    return wide_less(b, a) - wide_less(a, b);
}

/* The rarest states are followed first: they are often the worst, which ends the others early. */
static bool follow_all(Envelope *envelope, const Wide *limit, GError **error)
{
    const Chain *chain = envelope->chain;
    if (ladder_is(chain))
        return follow_ladder(envelope, error);
    double work = deviation_step_cost(chain) * chain->size * (double)envelope->steps;
    g_autoptr(GArray) starts = symmetry_representatives(
        chain, NULL, fmin(work / 16, MAX_SYMMETRY_BUDGET), envelope->progress);
    g_array_sort_with_data(starts, by_rising_share, (void *)limit);
    return follow_states(envelope, starts, error);
}

static GArray *list_worst_starts(const Envelope *envelope)
{
    g_autofree bool *listed = g_new0(bool, envelope->chain->size);
    GArray *starts = g_array_new(false, false, sizeof(State));
    for (guint64 time = 0; time <= envelope->steps && envelope->worst[time] > 0; time++) {
        State start = envelope->worst_start[time];
        if (!listed[start])
            g_array_append_val(starts, start);
        listed[start] = true;
    }
    return starts;
}

/* The first time at which two envelopes differ, or one past the last. */
static guint64 first_doubt(const Envelope *own, const Envelope *nudged)
{
    guint64 time = 0;
    for (; time <= own->steps; time++) {
        double a = own->worst[time], b = nudged->worst[time];
        if (fmax(a, b) >= SMALLEST_SHOWN && fabs(a - b) > TRUSTED * a)
            break;
    }
    return time;
}

static Values *read_curve(const Envelope *envelope, guint64 doubt, double doubted)
{
    Values *curve = values_new(envelope->steps + 1, false);
    for (guint64 time = 0; time <= envelope->steps; time++) {
        double distance = fmin(envelope->worst[time], time ? curve->real[time - 1] : 1);
        curve->real[time] = time >= doubt ? nan("") : distance < SMALLEST_SHOWN ? 0 : distance;
        if (curve->real[time] == 0 && distance > 0)
            progress_notice(envelope->progress,
                            "From t = %s on the distance is below 1e-300, and is shown as 0.",
                            number_grouped(time).text);
    }
    if (doubt <= envelope->steps)
        progress_notice(envelope->progress,
                        "From t = %s on the distance is about %s or less. Doubles cannot give 8 "
                        "digits of it there, so it is left out.",
                        number_grouped(doubt).text, number_rounded(doubted, 2).text);
    return curve;
}

Values *distance_rounded(const Chain *chain, const Wide *limit, const Values *start, guint64 steps,
                         Progress *progress, GError **error)
{
    g_auto(Envelope) own = envelope_new(chain, limit, 0, steps, progress);
    progress_begin(progress, "Measuring distances");
    if (!(start ? follow_start(&own, start, error) : follow_all(&own, limit, error)))
        return NULL;
    g_autoptr(GArray) starts = list_worst_starts(&own);
    guint64 doubt = steps + 1;
    double doubted = 0;
    for (guint64 nudge = 1; nudge <= NUDGED_CHAINS; nudge++) {
        g_auto(Envelope) other = envelope_new(chain, limit, nudge, steps, progress);
        progress_begin(progress, "Checking the rounding");
        if (!(start ? follow_start(&other, start, error) : follow_states(&other, starts, error)))
            return NULL;
        guint64 time = first_doubt(&own, &other);
        if (time < doubt) {
            doubt = time;
            doubted = fmax(own.worst[time], other.worst[time]);
        }
    }
    return read_curve(&own, doubt, doubted);
}
