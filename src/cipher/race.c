#include "cipher/race.h"

#include <math.h>

/* In five times as many proposals as there are swaps, a given swap is missed once in 150 times. */
#define PATIENCE_IN_SWEEPS 5
#define LEAST_PATIENCE 100
#define MEMORY 20000

struct Race {
    const Message *message;
    const PairMatrix *matrix;
    Scorer *scorer;
    guint64 patience;
    Standing now;
    Standing older, newer; /* going back replays from one of these */
    ScoreTrace trace;
};

static void sample(Race *race)
{
    ScoreTrace *trace = &race->trace;
    if (trace->count == RACE_MAX_SAMPLES) {
        trace->count /= 2;
        trace->stride *= 2;
        for (guint i = 1; i < trace->count; i++)
            memcpy(trace->score[i], trace->score[2 * i], sizeof trace->score[i]);
    }
    for (guint i = 0; i < race->now.count; i++)
        trace->score[trace->count][i] = race->now.runner[i].score;
    trace->count++;
}

/* Forgets the samples from the present on, and takes the present's anew if it has one. */
static void resample(Race *race)
{
    ScoreTrace *trace = &race->trace;
    trace->count = (guint)((race->now.time + trace->stride - 1) / trace->stride);
    if (race->now.time % trace->stride == 0)
        sample(race);
}

static void begin_afresh(Race *race)
{
    Standing *now = &race->now;
    for (guint i = 0; i < now->count; i++)
        textbook_rescore(&now->runner[i], race->scorer);
    Swap swaps[MAX_SWAPS];
    race->patience =
        MAX(LEAST_PATIENCE, PATIENCE_IN_SWEEPS * cipher_key_swaps(&now->runner[0].key, swaps));
    now->since = now->time;
    now->starts = 1;
    now->kept_key = now->runner[0].key;
    now->kept_score = -(double)INFINITY;
    now->ending = ENDING_NONE;
    race->older = race->newer = *now;
    resample(race);
}

Race *race_new(const Message *message, const PairMatrix *matrix, const CipherKey *key,
               guint runners, guint64 seed)
{
    Race *race = g_new0(Race, 1);
    race->message = message;
    race->matrix = matrix;
    race->scorer = scorer_new(message, matrix);
    race->trace.stride = 1;
    race->now.count = runners;
    for (guint i = 0; i < runners; i++) {
        Random random = random_seeded(seed, i);
        CipherKey start = *key;
        cipher_key_shuffle(&start, &random);
        race->now.runner[i] = textbook_start(race->scorer, &start, random);
    }
    begin_afresh(race);
    return race;
}

void race_free(Race *race)
{
    scorer_free(race->scorer);
    g_free(race);
}

const Standing *race_standing(const Race *race)
{
    return &race->now;
}

const ScoreTrace *race_trace(const Race *race)
{
    return &race->trace;
}

guint64 race_patience(const Race *race)
{
    return race->patience;
}

guint race_leader(const Race *race)
{
    guint leader = 0;
    for (guint i = 1; i < race->now.count; i++)
        if (race->now.runner[i].score > race->now.runner[leader].score)
            leader = i;
    return leader;
}

const CipherKey *race_best(const Race *race, double *score)
{
    const CipherKey *best = &race->now.kept_key;
    double best_score = race->now.kept_score;
    for (const Textbook *runner = race->now.runner; runner < race->now.runner + race->now.count;
         runner++)
        if (runner->best_score > best_score) {
            best = &runner->best_key;
            best_score = runner->best_score;
        }
    if (score)
        *score = best_score;
    return best;
}

static bool read_alike(const Race *race, const CipherKey *a, const CipherKey *b)
{
    return cipher_key_differences(a, b, race->message) * 50 <= race->message->letter_count;
}

bool race_agrees(const Race *race, guint runner)
{
    return read_alike(race, &race->now.runner[runner].best_key, race_best(race, NULL));
}

/* When the last runner will have stalled, unless one improves. */
static guint64 stall_time(const Race *race)
{
    guint64 latest = 0;
    for (guint i = 0; i < race->now.count; i++)
        latest = MAX(latest, race->now.runner[i].best_at);
    return race->now.ending ? G_MAXUINT64 : latest + race->patience;
}

static RaceEnding judge_stall(const Race *race)
{
    const Standing *now = &race->now;
    const Textbook *chain = &now->runner[0];
    if (now->count > 1)
        return ENDING_ALL_STALLED;
    /* The best of so many keys may score that much by luck, which matters in a short message. */
    double log_keys = 0;
    for (guint i = 0; i < chain->key.symbols; i++)
        log_keys += log(chain->key.size - i);
    if (pair_matrix_is_typical(race->matrix, race->message, chain->best_score - log_keys))
        return ENDING_READS_WELL;
    if (isfinite(now->kept_score) && read_alike(race, &chain->best_key, &now->kept_key))
        return ENDING_FOUND_AGAIN;
    return now->starts == RACE_MAX_STARTS ? ENDING_GAVE_UP : ENDING_NONE;
}

static void handle_stall(Race *race)
{
    Standing *now = &race->now;
    now->ending = judge_stall(race);
    now->since = now->time;
    now->kept_key = *race_best(race, &now->kept_score);
    if (now->ending) {
        now->ended_at = now->time;
        for (guint i = 0; i < now->count; i++)
            now->runner[i].key = now->count > 1 ? now->runner[i].best_key : now->kept_key;
    } else {
        now->starts++;
        now->started_at = now->time;
        cipher_key_shuffle(&now->runner[0].key, &now->runner[0].random);
    }
    for (guint i = 0; i < now->count; i++)
        textbook_rescore(&now->runner[i], race->scorer);
}

void race_advance(Race *race, guint64 proposals)
{
    Standing *now = &race->now;
    for (guint64 goal = now->time + proposals; now->time < goal;) {
        guint64 next_sample = race->trace.count * race->trace.stride;
        guint64 stop =
            MIN(MIN(goal, next_sample), MIN(stall_time(race), race->newer.time + MEMORY));
        for (guint i = 0; i < now->count; i++) {
            textbook_run(&now->runner[i], race->scorer, stop - now->time - 1);
            now->last[i] = textbook_step(&now->runner[i], race->scorer);
            now->runner[i].proposals = stop; /* also where the locks leave nothing to propose */
        }
        now->time = stop;
        bool stalled = stop == stall_time(race);
        if (stalled)
            handle_stall(race);
        if (stop == next_sample)
            sample(race);
        if (stop == race->newer.time + MEMORY) {
            race->older = race->newer;
            race->newer = *now;
        }
        if (stalled && now->ending)
            return;
    }
}

guint64 race_go_back(Race *race, guint64 proposals)
{
    guint64 undone = MIN(proposals, race->now.time - race->older.time);
    guint64 goal = race->now.time - undone;
    if (goal < race->newer.time)
        race->newer = race->older;
    race->now = race->newer;
    resample(race);
    while (race->now.time < goal)
        race_advance(race, goal - race->now.time);
    return undone;
}

void race_set_rule(Race *race, Rule rule, double temperature)
{
    for (guint i = 0; i < race->now.count; i++) {
        race->now.runner[i].rule = rule;
        race->now.runner[i].temperature = temperature;
    }
    begin_afresh(race);
}

void race_set_key(Race *race, const CipherKey *key)
{
    for (guint i = 0; i < race->now.count; i++)
        race->now.runner[i].key = *key;
    begin_afresh(race);
}

void race_set_locks(Race *race, const CipherKey *key)
{
    for (guint i = 0; i < race->now.count; i++)
        cipher_key_take_locks(&race->now.runner[i].key, key);
    begin_afresh(race);
}
