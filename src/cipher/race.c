#include "cipher/race.h"

#include "cipher/kinds/homophonic.h"
#include "cipher/kinds/substitution.h"
#include "cipher/kinds/transposition.h"

/* In five times as many proposals as there are swaps, a given swap is missed once in 150 times. */
#define PATIENCE_IN_SWEEPS 5
#define LEAST_PATIENCE 100
#define LADDER_PATIENCE 300000 /* for a reading that is not yet like the language */
#define FOLLOWED_PACE 30       /* up to which every kind of key has the same */
#define RECALL 20000

struct Race {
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
    for (guint i = 0; i < RACE_MAX_RUNNERS; i++)
        trace->score[trace->count][i] =
            i < standing_curves(&race->now) ? standing_curve(&race->now, i)->score : (double)NAN;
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

/* How many letters or places a key chooses. */
static guint count_choices(const Race *race)
{
    const GeneralKey *key = &race->now.runner[0].best_key;
    return key->period ? MIN(key->period, KEY_MAX_PLACES)
                       : scorer_ciphertext(race->scorer).message->symbol_count;
}

static guint count_moves(const Race *race)
{
    const GeneralKey *key = &race->now.runner[0].best_key;
    Ciphertext ciphertext = scorer_ciphertext(race->scorer);
    if (key->kind != &substitution_kind)
        return count_choices(race) * language_alphabet(ciphertext.language)->count;
    CipherKey simple = cipher_key_of(key, ciphertext);
    Swap swaps[MAX_SWAPS];
    return cipher_key_swaps(&simple, swaps);
}

static void begin_afresh(Race *race)
{
    Standing *now = &race->now;
    for (guint i = 0; i < now->count; i++)
        sampler_rescore(&now->runner[i], race->scorer);
    race->patience =
        (guint64)MAX(LEAST_PATIENCE, PATIENCE_IN_SWEEPS * count_moves(race)) * now->runner[0].rungs;
    now->since = now->time;
    now->starts = 1;
    now->kept_key = now->runner[0].best_key;
    now->kept_score = -(double)INFINITY;
    now->ending = ENDING_NONE;
    race->older = race->newer = *now;
    resample(race);
}

Race *race_new(Scorer *scorer, const GeneralKey *key, const RaceSettings *settings)
{
    Race *race = g_new0(Race, 1);
    race->scorer = scorer;
    race->trace.stride = 1;
    race->now.count = settings->runners;
    for (guint i = 0; i < settings->runners; i++)
        race->now.runner[i] = sampler_start(scorer, key, settings->rule, settings->temperature,
                                            random_seeded(settings->seed, i));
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

const Scorer *race_scorer(const Race *race)
{
    return race->scorer;
}

const ScoreTrace *race_trace(const Race *race)
{
    return &race->trace;
}

guint64 race_patience(const Race *race)
{
    return race->patience;
}

/* Proposals a second for a simple substitution, after so many. */
static double usual_pace(double time)
{
    static const struct {
        double until, pace;
    } stages[] = {{9, 3},       {30, 10},      {60, 30},       {160, 100},     {1500, 300},
                  {6500, 1000}, {15000, 3000}, {35000, 10000}, {80000, 30000}, {INFINITY, 100000}};
    guint stage = 0;
    while (time >= stages[stage].until)
        stage++;
    return stages[stage].pace;
}

guint race_pace(const Race *race)
{
    const GeneralKey *key = &race->now.runner[0].best_key;
    double time = (double)race->now.time, usual = usual_pace(time);
    bool only_orders = key->kind == &transposition_kind && !(key->variant & ROUTE_SUBSTITUTES);
    /* The proposals that it takes, beside a simple substitution's. */
    double effort = key->kind == &homophonic_kind ? 10 : only_orders ? 0.1 : 1;
    return (guint)lround(usual <= FOLLOWED_PACE ? usual
                                                : fmax(fmin(usual, FOLLOWED_PACE * fmax(1, effort)),
                                                       usual_pace(time / effort) * effort));
}

guint race_leader(const Race *race)
{
    guint leader = 0;
    for (guint i = 1; i < race->now.count; i++)
        if (race->now.runner[i].rung[0].score > race->now.runner[leader].rung[0].score)
            leader = i;
    return leader;
}

const GeneralKey *race_best(const Race *race, double *score)
{
    const GeneralKey *best = &race->now.kept_key;
    double best_score = race->now.kept_score;
    for (const Sampler *runner = race->now.runner; runner < race->now.runner + race->now.count;
         runner++)
        if (runner->best_score > best_score) {
            best = &runner->best_key;
            best_score = runner->best_score;
        }
    if (score)
        *score = best_score;
    return best;
}

static bool read_alike(const Race *race, const GeneralKey *a, const GeneralKey *b)
{
    Ciphertext ciphertext = scorer_ciphertext(race->scorer);
    return readings_differ(a, b, ciphertext) * 50 <= ciphertext.message->letter_count;
}

bool race_agrees(const Race *race, guint runner)
{
    return read_alike(race, &race->now.runner[runner].best_key, race_best(race, NULL));
}

/* The best of so many keys may score well by luck, which matters in a short message. */
static bool reads_well(const Race *race, const GeneralKey *key)
{
    Ciphertext ciphertext = scorer_ciphertext(race->scorer);
    guint letters =
        alphabet_key_size(language_alphabet(ciphertext.language), ciphertext.message->spacing);
    double log_keys = 0;
    for (guint i = 0; i < count_choices(race); i++)
        log_keys += log(key->kind == &substitution_kind ? letters - i : letters);
    return scorer_is_typical(race->scorer, key, log_keys);
}

bool race_reads_well(const Race *race)
{
    return reads_well(race, race_best(race, NULL));
}

/* When the last runner will have stalled, unless one improves. A ladder can leave a poor key
 * without starting again, so it is given longer. */
static guint64 stall_time(const Race *race)
{
    guint64 latest = 0;
    for (const Sampler *runner = race->now.runner; runner < race->now.runner + race->now.count;
         runner++) {
        bool may_escape = runner->rungs > 1 && !reads_well(race, &runner->best_key);
        latest = MAX(latest, runner->best_at + (may_escape ? LADDER_PATIENCE : race->patience));
    }
    return race->now.ending ? G_MAXUINT64 : latest;
}

static RaceEnding judge_stall(const Race *race)
{
    const Standing *now = &race->now;
    const Sampler *chain = &now->runner[0];
    if (now->count > 1)
        return ENDING_ALL_STALLED;
    if (reads_well(race, &chain->best_key))
        return ENDING_READS_WELL;
    if (chain->rungs > 1)
        return ENDING_GAVE_UP;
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
            now->runner[i].rung[0].key = now->count > 1 ? now->runner[i].best_key : now->kept_key;
    } else {
        now->starts++;
        now->started_at = now->time;
        GeneralKey *key = &now->runner[0].rung[0].key;
        key->kind->shuffle(key, scorer_ciphertext(race->scorer), &now->runner[0].random);
    }
    for (guint i = 0; i < now->count; i++)
        sampler_rescore(&now->runner[i], race->scorer);
}

void race_advance(Race *race, guint64 proposals)
{
    Standing *now = &race->now;
    for (guint64 goal = now->time + proposals; now->time < goal;) {
        guint64 next_sample = race->trace.count * race->trace.stride;
        guint64 stop =
            MIN(MIN(goal, next_sample), MIN(stall_time(race), race->newer.time + RECALL));
        stop = MIN(stop, now->time + race->patience); /* a new best may bring the stall nearer */
        for (guint i = 0; i < now->count; i++) {
            sampler_run(&now->runner[i], race->scorer, stop - now->time - 1);
            now->last[i] = sampler_step(&now->runner[i], race->scorer);
        }
        now->time = stop;
        bool stalled = stop == stall_time(race);
        if (stalled)
            handle_stall(race);
        if (stop == next_sample)
            sample(race);
        if (stop == race->newer.time + RECALL) {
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
    for (guint i = 0; i < race->now.count; i++)
        sampler_set_rule(&race->now.runner[i], race->scorer, rule, temperature);
    begin_afresh(race);
}

void race_set_key(Race *race, const GeneralKey *key)
{
    for (guint i = 0; i < race->now.count; i++)
        for (guint j = 0; j < race->now.runner[i].rungs; j++)
            race->now.runner[i].rung[j].key = *key;
    begin_afresh(race);
}

void race_set_locks(Race *race, const CipherKey *key)
{
    for (guint i = 0; i < race->now.count; i++)
        for (guint j = 0; j < race->now.runner[i].rungs; j++) {
            Rung *rung = &race->now.runner[i].rung[j];
            CipherKey simple = cipher_key_of(&rung->key, scorer_ciphertext(race->scorer));
            cipher_key_take_locks(&simple, key);
            rung->key = general_key_of(&simple);
        }
    begin_afresh(race);
}
