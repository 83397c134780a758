#include "cipher/sampler.h"

#include "cipher/kinds/homophonic.h"
#include "cipher/kinds/substitution.h"

/* Below e to this power no draw but 0 is smaller. */
#define HOPELESS (-40.0)

#define ROUNDS_A_TRADE 5
#define WARM_RATIO 1.32 /* of one warm rung's temperature to the next one's */

/* About where a readable text melts, which is where a chain finds it soonest. It grows with the
 * number of letters that a move changes, and homophones share those out among more symbols. */
static double melting_point(const Scorer *scorer, const KeyKind *kind)
{
    const Message *message = scorer_ciphertext(scorer).message;
    double length = (double)message->length;
    double point =
        kind == &homophonic_kind ? 1.6 + 0.38 * length / message->symbol_count : 1 + length / 40;
    return scorer_memory(scorer) == MEMORY_PAIRS ? point / 2 : point;
}

void sampler_set_rule(Sampler *sampler, const Scorer *scorer, Rule rule, double temperature)
{
    bool is_ladder = temperature == TEMPERATURE_LADDER;
    guint rungs = is_ladder && rule == RULE_METROPOLIS ? LADDER_RUNGS : 1;
    for (guint i = sampler->rungs; i < rungs; i++)
        sampler->rung[i] = (Rung){.key = sampler->rung[0].key};
    sampler->rungs = rungs;
    sampler->rule = rule;
    sampler->rung[0].temperature = is_ladder ? 1 : temperature;
    double warm = fmax(melting_point(scorer, sampler->rung[0].key.kind) / WARM_RATIO, WARM_RATIO);
    for (guint i = 1; i < rungs; i++, warm *= WARM_RATIO)
        sampler->rung[i].temperature = warm;
}

static void note_best(Sampler *sampler, const Rung *rung)
{
    sampler->best_key = rung->key;
    sampler->best_score = rung->score;
    sampler->best_at = sampler->proposals;
}

void sampler_rescore(Sampler *sampler, const Scorer *scorer)
{
    for (guint i = 0; i < sampler->rungs; i++) {
        Rung *rung = &sampler->rung[i];
        rung->score = scorer_score(scorer, &rung->key);
        if (i == 0 || rung->score > sampler->best_score)
            note_best(sampler, rung);
    }
    sampler->arrival.at = 0;
}

Sampler sampler_start(const Scorer *scorer, const GeneralKey *key, Rule rule, double temperature,
                      Random random)
{
    Sampler sampler = {.rung = {{.key = *key}}, .rungs = 1, .random = random};
    sampler_set_rule(&sampler, scorer, rule, temperature);
    for (guint i = 0; i < sampler.rungs; i++)
        key->kind->shuffle(&sampler.rung[i].key, scorer_ciphertext(scorer), &sampler.random);
    sampler_rescore(&sampler, scorer);
    return sampler;
}

static inline double chance_of_worse(Rule rule, const Rung *rung, double fall, bool exactly)
{
    if (rule != RULE_METROPOLIS)
        return rule == RULE_FAIR_COIN ? 0.5 : 0;
    return exactly || fall > HOPELESS * rung->temperature ? exp(fall / rung->temperature) : 0;
}

/* Decides on a key that would score `after`. If it is kept, the caller puts it on the rung. */
static inline bool accepts(Sampler *sampler, Rung *rung, double after, Proposal *proposal)
{
    proposal->before = rung->score;
    proposal->after = after;
    proposal->verdict = isinf(after) ? VERDICT_IMPOSSIBLE : VERDICT_BETTER;
    if (!isinf(after) && after < rung->score) {
        proposal->draw = random_unit(&sampler->random);
        double chance = chance_of_worse(sampler->rule, rung, after - rung->score, false);
        proposal->verdict = proposal->draw < chance ? VERDICT_LUCKY : VERDICT_WORSE;
    }
    if (proposal->verdict > VERDICT_LUCKY)
        return false;
    if (rung == sampler->rung) {
        sampler->arrival.at = sampler->proposals;
        sampler->arrival.by_trade = false;
        sampler->arrival.before = rung->score;
    }
    rung->accepted++;
    rung->score = after;
    return true;
}

static void swap_meanings(GeneralKey *key, Swap swap)
{
    guint8 letter = key->meaning[swap.a];
    key->meaning[swap.a] = key->meaning[swap.b];
    key->meaning[swap.b] = letter;
}

/* A lone chain on pairs, which keeps its score up by differences. `last` gets the last proposal. */
static void run_textbook(Sampler *sampler, const Scorer *scorer, guint64 proposals, Proposal *last)
{
    const Textbook *textbook = scorer_textbook(scorer);
    Rung *rung = sampler->rung;
    CipherKey key = cipher_key_of(&rung->key, scorer_ciphertext(scorer));
    PairScore score = textbook_score(textbook, &key);
    Swap swaps[MAX_SWAPS], swap = {0}, kept = {0};
    guint count = cipher_key_swaps(&key, swaps);
    guint64 start = sampler->proposals;
    rung->proposals += proposals;
    sampler->proposals += count ? 0 : proposals;
    while (sampler->proposals < start + proposals) {
        sampler->proposals++;
        swap = swaps[random_below(&sampler->random, count)];
        PairScore change = textbook_change(textbook, &key, swap);
        bool is_possible = score.impossible + change.impossible == 0;
        if (!accepts(sampler, rung,
                     is_possible ? score.possible + change.possible : -(double)INFINITY, last))
            continue;
        kept = swap;
        cipher_key_swap(&key, swap.a, swap.b);
        swap_meanings(&rung->key, swap);
        score = (PairScore){rung->score, 0};
        if (rung->score > sampler->best_score)
            note_best(sampler, rung);
    }
    if (sampler->arrival.at > start) {
        sampler->arrival.from = rung->key;
        swap_meanings(&sampler->arrival.from, kept);
    }
    last->from = last->to = rung->key;
    swap_meanings(last->verdict <= VERDICT_LUCKY ? &last->from : &last->to, swap);
}

static void propose(Sampler *sampler, const Scorer *scorer, Rung *rung, Proposal *proposal)
{
    rung->proposals++;
    proposal->from = proposal->to = rung->key;
    proposal->verdict = VERDICT_NO_MOVE;
    rung->key.kind->propose(&proposal->to, scorer_ciphertext(scorer), &sampler->random);
    if (general_keys_are_equal(&proposal->from, &proposal->to) ||
        !accepts(sampler, rung, scorer_score(scorer, &proposal->to), proposal))
        return;
    if (rung == sampler->rung)
        sampler->arrival.from = rung->key;
    rung->key = proposal->to;
    if (rung->score > sampler->best_score)
        note_best(sampler, rung);
}

/* The Metropolis rule again, for the ladder as a whole: a better key always goes down a rung, and
 * a worse one sometimes. */
static void offer_trades(Sampler *sampler)
{
    for (Rung *warm = sampler->rung + sampler->rungs - 1; warm > sampler->rung; warm--) {
        Rung *cool = warm - 1, was = *cool;
        double gain = (warm->score - cool->score) * (1 / cool->temperature - 1 / warm->temperature);
        if (!(random_unit(&sampler->random) < exp(gain)))
            continue;
        if (cool == sampler->rung && warm->score != cool->score)
            sampler->arrival = (KeyArrival){sampler->proposals, true, was.key, was.score};
        cool->key = warm->key;
        cool->score = warm->score;
        warm->key = was.key;
        warm->score = was.score;
        sampler->trades++;
    }
}

static void run(Sampler *sampler, const Scorer *scorer, guint64 proposals, Proposal *last)
{
    if (scorer_textbook(scorer) && sampler->rungs == 1) {
        run_textbook(sampler, scorer, proposals, last);
        return;
    }
    while (proposals-- > 0) {
        bool has_opened = sampler->proposals >= LADDER_OPENING;
        last->rung = has_opened ? (guint)(sampler->proposals % sampler->rungs) : 0;
        sampler->proposals++;
        propose(sampler, scorer, &sampler->rung[last->rung], last);
        if (has_opened && sampler->proposals % (ROUNDS_A_TRADE * LADDER_RUNGS) == 0)
            offer_trades(sampler);
    }
}

Proposal sampler_step(Sampler *sampler, const Scorer *scorer)
{
    Proposal proposal = {.verdict = VERDICT_NO_MOVE};
    run(sampler, scorer, 1, &proposal);
    if (proposal.verdict == VERDICT_BETTER)
        proposal.chance = 1;
    else if (proposal.verdict == VERDICT_LUCKY || proposal.verdict == VERDICT_WORSE)
        proposal.chance = chance_of_worse(sampler->rule, &sampler->rung[proposal.rung],
                                          proposal.after - proposal.before, true);
    return proposal;
}

void sampler_run(Sampler *sampler, const Scorer *scorer, guint64 proposals)
{
    Proposal last = {.verdict = VERDICT_NO_MOVE};
    run(sampler, scorer, proposals, &last);
}
