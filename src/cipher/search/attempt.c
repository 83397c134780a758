#include "cipher/search/attempt.h"

#include "cipher/search/affine.h"
#include "cipher/search/score.h"

#define FIRST_WIDTH 100
#define WIDENING 5
#define MAX_WIDTH 70000

/* A round costs its width times the letters, and stops short of this. */
#define MAX_WORK 5000000

/* The letters that the word model reads in a round, for each key of its width. */
#define JUDGED_SPACED 24
#define JUDGED_UNSPACED 4

/* The nats that good text saves on each letter against its letters shuffled, as measured. A model
 * saves more the more pairs of words it has seen, and less without spaces. */
#define SAVING_AT_LEAST 0.55
#define SAVING_BY_PAIRS 0.07
#define SAVING_UNSPACED 0.88

/* A first reading that is this much worse than noise, for each letter, is not worth polishing. */
#define HOPELESS NATS(0.25)

#define SETTLED_GAIN NATS(40)
#define SETTLED_FLUENCY 0.65
#define SETTLED_OUTRIGHT NATS(150) /* a gain that needs no second round to confirm it */

#define NATIVE_FLUENCY 1.0 /* text in another language hardly reads so well */
#define RIVAL_COST 1.1     /* of a text in a rival letter model, which may have shorter grams */

Attempt *attempt_new(Puzzle *puzzle, GArray *starts, guint threads)
{
    Attempt *attempt = g_new(Attempt, 1);
    *attempt =
        (Attempt){.puzzle = puzzle, .starts = starts, .shortlist = shortlist_new(puzzle, threads)};
    return attempt;
}

void attempt_free(Attempt *attempt)
{
    shortlist_clear(&attempt->shortlist);
    g_array_unref(attempt->starts);
    puzzle_free(attempt->puzzle);
    g_free(attempt);
}

static guint next_width(const Attempt *attempt)
{
    guint width = FIRST_WIDTH;
    for (guint round = 0; round < attempt->rounds; round++)
        width *= WIDENING;
    return width;
}

bool attempt_can_widen(const Attempt *attempt)
{
    guint width = next_width(attempt);
    return width <= MAX_WIDTH && (double)width * attempt->puzzle->letter_count <= MAX_WORK;
}

static bool run_beam(Attempt *attempt, const CipherKey *start, guint width,
                     const Progress *progress)
{
    const Puzzle *puzzle = attempt->puzzle;
    guint judged = puzzle->spaced ? JUDGED_SPACED : JUDGED_UNSPACED;
    BeamShape shape = {width, width * judged / puzzle->letter_count + 1,
                       attempt->shortlist.threads};
    g_autoptr(GArray) candidates =
        beam_search(puzzle, start, shape, progress, &attempt->shortlist.evaluations);
    if (candidates)
        shortlist_add(&attempt->shortlist, candidates, puzzle_key_cost(puzzle));
    return candidates != NULL;
}

bool attempt_widen(Attempt *attempt, const Progress *progress)
{
    Shortlist *shortlist = &attempt->shortlist;
    Cost before = attempt->rounds > 0 ? shortlist_reading(shortlist, 0)->cost : COST_INFINITE;
    const CipherKey *starts = (const CipherKey *)attempt->starts->data;
    for (guint i = 0; i < attempt->starts->len && attempt->rounds == 0; i++)
        affine_try(shortlist, &starts[i]);
    /* The likelier placings of the known phrases get the wider beams. */
    guint width = next_width(attempt);
    for (guint i = 0; i < attempt->starts->len && width / (i + 1) >= 10; i++)
        if (!run_beam(attempt, &starts[i], width / (i + 1), progress))
            return false;
    if (attempt->rounds > 0 ||
        attempt_gain(attempt, 0) >
            -HOPELESS * (Cost)attempt->puzzle->letter_count - puzzle_key_cost(attempt->puzzle))
        shortlist_polish(shortlist, 1U << attempt->rounds);
    attempt->rounds++;
    attempt->steady = shortlist_reading(shortlist, 0)->cost < before ? 0 : attempt->steady + 1;
    return true;
}

Cost attempt_gain(const Attempt *attempt, guint rank)
{
    const Puzzle *puzzle = attempt->puzzle;
    return puzzle->noise - puzzle->prior - shortlist_reading(&attempt->shortlist, rank)->cost;
}

Cost attempt_evidence(const Attempt *attempt)
{
    const Puzzle *puzzle = attempt->puzzle;
    Cost key = shortlist_reading(&attempt->shortlist, 0)->cost -
               shortlist_reading(&attempt->shortlist, 0)->text;
    return (Cost)((attempt_gain(attempt, 0) + key) * puzzle->freshness) - key;
}

double reading_fluency(const Puzzle *puzzle, const CipherKey *key, Cost text)
{
    Cost shuffled = 0;
    for (size_t i = 0; i < puzzle->sample.length; i++)
        shuffled += puzzle->grams->costs[key->plain[puzzle->sample.text[i]] + 1];
    double saved = (MIN(shuffled, puzzle->noise) - text) / (double)puzzle->sample.length;
    double usual =
        SAVING_AT_LEAST + SAVING_BY_PAIRS * log1p(word_counts_pairs(puzzle->lexicon->counts));
    return saved / COST_PER_NAT / usual / (puzzle->spaced ? 1 : SAVING_UNSPACED);
}

double attempt_fluency(const Attempt *attempt)
{
    const Reading *best = shortlist_reading(&attempt->shortlist, 0);
    return reading_fluency(attempt->puzzle, &best->key, best->text);
}

bool attempt_is_clear(const Attempt *attempt)
{
    return attempt_evidence(attempt) >= SETTLED_GAIN && attempt_fluency(attempt) >= SETTLED_FLUENCY;
}

bool attempt_is_rivalled(const Attempt *attempt, const Attempt *other)
{
    const Puzzle *ours = attempt->puzzle, *theirs = other->puzzle;
    if (ours->message != theirs->message || attempt_fluency(attempt) >= NATIVE_FLUENCY)
        return false;
    const Reading *best = shortlist_reading(&attempt->shortlist, 0);
    CipherKey key = best->key;
    for (guint symbol = 0; symbol < key.symbols; symbol++) {
        int letter = alphabet_find(theirs->alphabet, ours->alphabet->character[key.plain[symbol]]);
        if (letter == NO_LETTER)
            return false;
        key.plain[symbol] = (guint8)letter;
    }
    return score_letters(theirs, &ours->sample, &key, G_MAXUINT64) < best->letters * RIVAL_COST;
}

bool attempt_is_settled(const Attempt *attempt)
{
    const Reading *best = shortlist_reading(&attempt->shortlist, 0);
    bool is_affine = best->cost - best->text < puzzle_key_cost(attempt->puzzle);
    Cost gain = attempt_evidence(attempt);
    if (attempt_is_clear(attempt))
        return attempt->steady > 0 || gain >= SETTLED_OUTRIGHT;
    return is_affine && attempt->steady > 1 && gain > 0;
}
