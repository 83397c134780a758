/* Samplers to watch: a ladder, a lone chain that starts again when it stalls, or several of either
 * side by side. A race knows when to stop, remembers its scores for a plot and can go back. How far
 * it is advanced at a time never changes where it gets to. */
#pragma once

#include "cipher/sampler.h"

#define RACE_MAX_RUNNERS 6
#define RACE_MAX_STARTS 20
#define RACE_MAX_SAMPLES 512

typedef enum {
    ENDING_NONE,
    ENDING_READS_WELL,  /* one chain stalled on a score typical of the language */
    ENDING_FOUND_AGAIN, /* one chain stalled on the best reading of an earlier start */
    ENDING_GAVE_UP,     /* one chain used all its starts, or a ladder all its patience */
    ENDING_ALL_STALLED, /* several chains */
} RaceEnding;

/* One moment of a race. */
typedef struct {
    guint64 time; /* proposals, by each runner */
    guint count;
    Sampler runner[RACE_MAX_RUNNERS];
    Proposal last[RACE_MAX_RUNNERS]; /* if time > since */
    guint64 since;                   /* the last restart, ending or change by hand */

    guint starts;
    guint64 started_at;
    GeneralKey kept_key; /* the best of the earlier starts */
    double kept_score;

    RaceEnding ending; /* after which the chains can still go on, but never restart */
    guint64 ended_at;
} Standing;

typedef struct Race Race;

typedef struct {
    Rule rule;
    double temperature; /* or TEMPERATURE_LADDER */
    guint runners;
    guint64 seed;
} RaceSettings;

/* Each runner starts from its own shuffles of `key`. Takes the scorer. */
Race *race_new(Scorer *scorer, const GeneralKey *key, const RaceSettings *settings);
void race_free(Race *race);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Race, race_free)

const Standing *race_standing(const Race *race);
const Scorer *race_scorer(const Race *race);

/* Makes that many proposals, or stops early at the ending, where each runner is put on its best
 * key. */
void race_advance(Race *race, guint64 proposals);

/* Undoes up to that many proposals, and returns how many. It remembers at least the last 20,000,
 * but none from before a change by hand. */
guint64 race_go_back(Race *race, guint64 proposals);

/* Changes by hand. Each forgets the best so far, and any ending. */

void race_set_rule(Race *race, Rule rule, double temperature);
void race_set_key(Race *race, const GeneralKey *key);

/* Gives every runner of a simple substitution the locks of `key`, with their letters. */
void race_set_locks(Race *race, const CipherKey *key);

/* A chain has stalled after this many proposals without a new best. */
guint64 race_patience(const Race *race);

/* Proposals a second that suit a viewer now: few while single moves teach, and then ever more, so
 * that an easy message takes about ten seconds and a hard one not much over twenty. */
guint race_pace(const Race *race);

/* The runner whose lowest rung has the highest score now. */
guint race_leader(const Race *race);

/* The best key of all runners and starts. `score` may be NULL. */
const GeneralKey *race_best(const Race *race, double *score);

/* Whether that key reads like the language, and by more than luck would give. */
bool race_reads_well(const Race *race);

/* Whether the runner's best reading is the race's, but for at most one letter in fifty. */
bool race_agrees(const Race *race, guint runner);

/* What a plot follows: the lowest rung of each of several runners, or each rung of one. */
static inline guint standing_curves(const Standing *now)
{
    return now->count > 1 ? now->count : now->runner[0].rungs;
}

static inline const Rung *standing_curve(const Standing *now, guint curve)
{
    return now->count > 1 ? now->runner[curve].rung : &now->runner[0].rung[curve];
}

/* Their scores at times 0, stride, 2·stride and so on. */
typedef struct {
    guint64 stride;
    guint count;
    double score[RACE_MAX_SAMPLES][RACE_MAX_RUNNERS];
} ScoreTrace;

const ScoreTrace *race_trace(const Race *race);
