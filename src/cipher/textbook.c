#include "cipher/textbook.h"

#include <math.h>

/* Entry (i, j) of a table beside entry (j, i), so that one pass covers a row and a column. */
typedef double BothWays __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));

#define BREAK_SLOT ALPHABET_MAX

typedef struct {
    BothWays at[BREAK_SLOT + 1][BREAK_SLOT + 1];
} Table;

struct Scorer {
    Table pairs;      /* how often each symbol follows another in the message */
    Table logs;       /* ln M, with 0 for an impossible pair */
    Table impossible; /* 1 for such a pair */
    bool has_impossible;
};

/* Below e to this power no draw but 0 is smaller. */
#define HOPELESS (-40.0)

static void table_add(Table *table, guint row, guint column, double value)
{
    table->at[row][column][0] += value;
    table->at[column][row][1] += value;
}

Scorer *scorer_new(const Message *message, const PairMatrix *matrix)
{
    Scorer *scorer = g_new0(Scorer, 1);
    for (size_t i = 1; i < message->length; i++)
        table_add(&scorer->pairs, MIN(message->text[i - 1], BREAK_SLOT),
                  MIN(message->text[i], BREAK_SLOT), 1);

    /* Logarithms are rounded to a grain at which every sum of them is exact, so that a score kept
     * up by differences never drifts. No logarithm of a double reaches 2^10. */
    double grain = ldexp(1, (int)g_bit_storage(message->length) + 10 + 2 - 53);
    guint size = pair_counts_size(&matrix->counts);
    for (guint from = 0; from < size; from++)
        for (guint to = 0; to < size; to++) {
            double value = matrix->log[from][to];
            scorer->has_impossible |= isinf(value) != 0;
            if (isinf(value))
                table_add(&scorer->impossible, from, to, 1);
            else
                table_add(&scorer->logs, from, to, round(value / grain) * grain);
        }
    return scorer;
}

void scorer_free(Scorer *scorer)
{
    g_free(scorer);
}

/* The sum of a letter table over the pairs of the reading. */
static double total(const Table *pairs, const Table *letters, const CipherKey *key)
{
    guint space = key->plain[SYMBOL_BREAK];
    double sum = 0;
    for (guint i = 0; i < key->symbols; i++) {
        BothWays at_breaks = pairs->at[i][BREAK_SLOT] * letters->at[key->plain[i]][space];
        sum += at_breaks[0] + at_breaks[1];
        for (guint j = 0; j < key->symbols; j++)
            sum += pairs->at[i][j][0] * letters->at[key->plain[i]][key->plain[j]][0];
    }
    return sum;
}

/* How a swap changes that sum: only the rows and columns of its two slots matter. */
static inline double change(const Table *pairs, const Table *letters, const CipherKey *key,
                            Swap swap)
{
    guint p = key->plain[swap.a], q = key->plain[swap.b], space = key->plain[SYMBOL_BREAK];
    const BothWays *a = pairs->at[swap.a], *b = pairs->at[swap.b];
    const BothWays *old = letters->at[p], *new = letters->at[q];
    BothWays sum = (a[BREAK_SLOT] - b[BREAK_SLOT]) * (new[space] - old[space]);
    BothWays odd_sum = {0};
    /* An odd count reads one slot more, which has no pairs. */
    for (guint i = 0; i < key->symbols; i += 2) {
        guint x = key->plain[i], y = key->plain[i + 1];
        sum += (a[i] - b[i]) * (new[x] - old[x]);
        odd_sum += (a[i + 1] - b[i + 1]) * (new[y] - old[y]);
    }
    sum += odd_sum;
    /* Where the rows cross the columns, both letters of a pair change. */
    double crossing = (a[swap.a][0] + b[swap.b][0] - a[swap.b][0] - a[swap.b][1]) *
                      (old[p][0] + new[q][0] - old[q][0] - old[q][1]);
    return sum[0] + sum[1] + crossing;
}

void textbook_rescore(Textbook *chain, const Scorer *scorer)
{
    bool is_impossible = total(&scorer->pairs, &scorer->impossible, &chain->key) > 0;
    chain->score =
        is_impossible ? -(double)INFINITY : total(&scorer->pairs, &scorer->logs, &chain->key);
    chain->best_key = chain->key;
    chain->best_score = chain->score;
    chain->best_at = chain->proposals;
}

Textbook textbook_start(const Scorer *scorer, const CipherKey *key, Random random)
{
    Textbook chain = {.key = *key, .rule = RULE_METROPOLIS, .temperature = 1, .random = random};
    textbook_rescore(&chain, scorer);
    return chain;
}

/* The chain with what it takes to move it. The score is in two parts, since -∞ has no differences.
 */
typedef struct {
    Textbook *chain;
    const Scorer *scorer;
    double possible_score, impossible_pairs;
    guint swap_count;
    Swap swaps[MAX_SWAPS];
} Walk;

static void walk_init(Walk *walk, Textbook *chain, const Scorer *scorer)
{
    walk->chain = chain;
    walk->scorer = scorer;
    walk->possible_score = total(&scorer->pairs, &scorer->logs, &chain->key);
    walk->impossible_pairs = total(&scorer->pairs, &scorer->impossible, &chain->key);
    walk->swap_count = cipher_key_swaps(&chain->key, walk->swaps);
}

static inline double chance_of_worse(const Textbook *chain, double fall, bool exactly)
{
    if (chain->rule != RULE_METROPOLIS)
        return chain->rule == RULE_FAIR_COIN ? 0.5 : 0;
    return exactly || fall > HOPELESS * chain->temperature ? exp(fall / chain->temperature) : 0;
}

/* Fills in all of the proposal but `from`. */
static inline void propose(Walk *walk, Proposal *proposal)
{
    Textbook *chain = walk->chain;
    const Scorer *scorer = walk->scorer;
    Swap swap = walk->swaps[random_below(&chain->random, walk->swap_count)];
    chain->proposals++;
    proposal->swap = swap;
    proposal->before = chain->score;
    if (scorer->has_impossible &&
        walk->impossible_pairs + change(&scorer->pairs, &scorer->impossible, &chain->key, swap) >
            0) {
        proposal->after = -(double)INFINITY;
        proposal->verdict = VERDICT_IMPOSSIBLE;
        return;
    }
    proposal->after =
        walk->possible_score + change(&scorer->pairs, &scorer->logs, &chain->key, swap);
    proposal->verdict = VERDICT_BETTER;
    if (proposal->after < proposal->before) {
        proposal->draw = random_unit(&chain->random);
        double chance = chance_of_worse(chain, proposal->after - proposal->before, false);
        proposal->verdict = proposal->draw < chance ? VERDICT_LUCKY : VERDICT_WORSE;
        if (proposal->verdict == VERDICT_WORSE)
            return;
    }
    cipher_key_swap(&chain->key, swap.a, swap.b);
    chain->accepted++;
    chain->score = walk->possible_score = proposal->after;
    walk->impossible_pairs = 0;
    if (chain->score > chain->best_score) {
        chain->best_key = chain->key;
        chain->best_score = chain->score;
        chain->best_at = chain->proposals;
    }
}

Proposal textbook_step(Textbook *chain, const Scorer *scorer)
{
    Walk walk;
    walk_init(&walk, chain, scorer);
    Proposal proposal = {.verdict = VERDICT_NO_MOVE, .from = chain->key};
    if (walk.swap_count > 0)
        propose(&walk, &proposal);
    if (proposal.verdict == VERDICT_BETTER)
        proposal.chance = 1;
    else if (proposal.verdict == VERDICT_LUCKY || proposal.verdict == VERDICT_WORSE)
        proposal.chance = chance_of_worse(chain, proposal.after - proposal.before, true);
    return proposal;
}

void textbook_run(Textbook *chain, const Scorer *scorer, guint64 proposals)
{
    Walk walk;
    walk_init(&walk, chain, scorer);
    Proposal proposal;
    for (guint64 i = 0; i < proposals && walk.swap_count > 0; i++)
        propose(&walk, &proposal);
}
