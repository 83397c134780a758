#include "cipher/encipher.h"
#include "cipher/key_chain.h"
#include "cipher/race.h"
#include "support/scratch.h"

#include <math.h>

/* A message with its matrix, and the key that reads it. */
typedef struct {
    Message *message;
    PairMatrix *matrix;
    Scorer *scorer;
    CipherKey truth;
} Puzzle;

static void puzzle_clear(Puzzle *puzzle)
{
    message_unref(puzzle->message);
    g_free(puzzle->matrix);
    scorer_free(puzzle->scorer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Puzzle, puzzle_clear)

static Puzzle puzzle_new(const char *text, const PairCounts *counts, double epsilon)
{
    Random random = random_seeded(1, 0);
    Substitution substitution = substitution_random(&counts->alphabet, counts->spacing, &random);
    g_autofree char *ciphertext = substitution_apply(&substitution, text, 0, NULL, NULL);
    Puzzle puzzle = {.message = message_parse_as(ciphertext, counts->spacing, NULL),
                     .matrix = pair_matrix_new(counts, epsilon)};
    puzzle.scorer = scorer_new(puzzle.message, puzzle.matrix);
    g_assert_true(substitution_key(&substitution, puzzle.message, &puzzle.truth));
    return puzzle;
}

static Puzzle english_puzzle(const char *text, Spacing spacing, double epsilon)
{
    g_autoptr(Language) english = language_open("en", NULL);
    return puzzle_new(text, language_pairs(english, spacing), epsilon);
}

static PairCounts *counts_of(const char *corpus, Spacing spacing)
{
    Alphabet alphabet;
    g_assert_true(alphabet_from_text(corpus, &alphabet, NULL));
    return pair_counts_of_text(corpus, &alphabet, spacing);
}

static const char story[] =
    "When the ferry had gone the children walked back along the harbour wall and counted the boats "
    "that were still out. Their grandmother was waiting for them at the top of the hill with a "
    "basket of bread and a very old umbrella. She told them that it would rain before the evening "
    "and that they should bring the washing in. Nobody believed her because the sky was perfectly "
    "clear. By six the water was running down the street and every shirt in the village was wet.";

static Textbook random_start(const Puzzle *puzzle, guint64 seed)
{
    Random random = random_seeded(seed, 0);
    CipherKey key = puzzle->truth;
    cipher_key_shuffle(&key, &random);
    return textbook_start(puzzle->scorer, &key, random);
}

static void test_swap_neighbours(void)
{
    Swap swaps[MAX_SWAPS];
    g_assert_cmpuint(cipher_key_swaps(&(CipherKey){.symbols = 28, .size = 28}, swaps), ==, 378);
    /* Two unused letters are never swapped, and a locked symbol never is. */
    g_assert_cmpuint(cipher_key_swaps(&(CipherKey){.symbols = 2, .size = 26}, swaps), ==, 25 + 24);
    CipherKey locked = {.symbols = 2, .size = 26, .locked = 1};
    g_assert_cmpuint(cipher_key_swaps(&locked, swaps), ==, 24);
}

static void test_frequency_attack(void)
{
    g_autofree PairCounts *counts = counts_of("eeeee tttt aaa oo n ", SPACING_KEPT);
    g_auto(Puzzle) easy = puzzle_new("tee teat ee", counts, 1);
    CipherKey key = cipher_key_new(easy.message, &counts->alphabet);
    frequency_attack(&key, easy.message, counts);
    g_assert_cmpuint(cipher_key_differences(&key, &easy.truth, easy.message), ==, 0);

    g_auto(Puzzle) real = english_puzzle(story, SPACING_KEPT, 1);
    key = real.truth;
    frequency_attack(&key, real.message, &real.matrix->counts);
    g_assert_cmpuint(cipher_key_differences(&key, &real.truth, real.message), >,
                     real.message->letter_count / 3);
}

/* Each record agrees with scoring the whole message, and running agrees with stepping. */
static void test_steps_are_explained(void)
{
    for (Spacing spacing = SPACING_KEPT; spacing <= SPACING_SCRAMBLED; spacing++)
        for (Rule rule = RULE_METROPOLIS; rule <= RULE_FAIR_COIN; rule++) {
            g_auto(Puzzle) puzzle = english_puzzle(story + 300, spacing, 1);
            Textbook chain = random_start(&puzzle, rule);
            chain.rule = rule;
            chain.temperature = 2;
            Textbook twin = chain;
            for (int i = 0; i < 500; i++) {
                guint64 accepted = chain.accepted;
                Proposal step = textbook_step(&chain, puzzle.scorer);
                cipher_key_swap(&step.from, step.swap.a, step.swap.b);
                double score = pair_matrix_score(puzzle.matrix, puzzle.message, &step.from);
                g_assert_cmpfloat_with_epsilon(step.after, score, 1e-6);
                double chances[] = {exp((step.after - step.before) / 2), 0, 0.5};
                g_assert_cmpfloat(step.chance, ==, step.after >= step.before ? 1 : chances[rule]);
                g_assert_cmpuint(chain.accepted - accepted, ==, step.draw < step.chance);
            }
            textbook_run(&twin, puzzle.scorer, 500);
            g_assert_cmpfloat(twin.score, ==, chain.score);
            g_assert_cmpuint(twin.accepted, ==, chain.accepted);
        }
}

static guint count_decoded(const Puzzle *puzzle, Rule rule)
{
    guint decoded = 0;
    for (guint64 seed = 0; seed < 20; seed++) {
        Textbook chain = random_start(puzzle, seed);
        chain.rule = rule;
        textbook_run(&chain, puzzle->scorer, 5000);
        decoded += cipher_key_differences(&chain.best_key, &puzzle->truth, puzzle->message) * 10 <
                   puzzle->message->letter_count;
    }
    return decoded;
}

static void test_fair_coin_fails(void)
{
    g_auto(Puzzle) puzzle = english_puzzle(story, SPACING_KEPT, 1);
    g_assert_cmpuint(count_decoded(&puzzle, RULE_METROPOLIS), >=, 8);
    g_assert_cmpuint(count_decoded(&puzzle, RULE_FAIR_COIN), ==, 0);
}

static void test_hamlet(void)
{
    const char *play = book_path("hamlet.txt"), *novel = book_path("war-and-peace.txt");
    if (!play || !novel)
        return;
    g_autofree char *hamlet = read_whole(play), *corpus = read_whole(novel);
    g_autofree char *passage = g_utf8_substring(strstr(hamlet, "To be, or not to be"), 0, 1300);
    g_autofree PairCounts *counts = counts_of(corpus, SPACING_SCRAMBLED);
    g_assert_cmpuint(counts->alphabet.count, ==, 26);
    g_auto(Puzzle) puzzle = puzzle_new(passage, counts, 1);
    g_assert_cmpuint(count_decoded(&puzzle, RULE_METROPOLIS), >=, 10);
}

static void test_stuck_without_smoothing(void)
{
    g_autofree PairCounts *counts = counts_of(story, SPACING_KEPT);
    g_auto(Puzzle) puzzle = puzzle_new(story, counts, 0);
    Textbook chain = random_start(&puzzle, 1);
    textbook_run(&chain, puzzle.scorer, 2000);
    g_assert_true(isinf(chain.score));
    g_assert_cmpuint(chain.accepted, ==, 0);

    /* One swap from a possible key, it gets there. */
    cipher_key_swap(&puzzle.truth, 0, 4);
    chain = textbook_start(puzzle.scorer, &puzzle.truth, chain.random);
    g_assert_true(isinf(chain.score));
    textbook_run(&chain, puzzle.scorer, 5000);
    g_assert_cmpfloat_with_epsilon(
        chain.score, pair_matrix_score(puzzle.matrix, puzzle.message, &chain.key), 1e-6);
}

static void test_locks_and_unused_letters(void)
{
    g_auto(Puzzle) puzzle = english_puzzle("that", SPACING_KEPT, 1);
    puzzle.truth.locked = 1;
    Textbook chain = random_start(&puzzle, 1);
    chain.rule = RULE_FAIR_COIN;
    guint64 reached = 0;
    for (int i = 0; i < 3000; i++) {
        textbook_step(&chain, puzzle.scorer);
        g_assert_cmpuint(chain.key.plain[0], ==, puzzle.truth.plain[0]);
        reached |= (guint64)1 << chain.key.plain[1];
    }
    g_assert_cmpint(__builtin_popcountll(reached), ==, 25);
    chain.key.locked = 7;
    g_assert_cmpint(textbook_step(&chain, puzzle.scorer).verdict, ==, VERDICT_NO_MOVE);
}

static void test_three_symbols(void)
{
    g_autofree PairCounts *counts = counts_of("abcabcaabacbbca", SPACING_NONE);
    g_auto(Puzzle) puzzle = puzzle_new("abcab", counts, 4);
    g_autoptr(Draft) kernel = key_chain_new(puzzle.message, puzzle.matrix, &puzzle.truth, NULL);
    g_assert_cmpuint(draft_size(kernel), ==, 6);

    enum {
        STEPS = 300000
    };
    double weight[6] = {0}, visits[6] = {0}, moves[6][6] = {{0}}, total = 0;
    Textbook chain = textbook_start(puzzle.scorer, &puzzle.truth, random_seeded(1, 0));
    for (State from = 0, step = 0; step < STEPS; step++) {
        textbook_step(&chain, puzzle.scorer);
        g_autofree char *reading =
            cipher_key_read(&chain.key, puzzle.message, &counts->alphabet, NULL);
        State to = draft_lookup(kernel, reading);
        weight[to] = exp(pair_matrix_score(puzzle.matrix, puzzle.message, &chain.key));
        visits[from]++;
        moves[from][to]++;
        from = to;
    }
    for (State i = 0; i < 6; i++)
        total += weight[i];
    for (State i = 0; i < 6; i++) {
        g_assert_cmpfloat_with_epsilon(visits[i] / STEPS, weight[i] / total, 0.007);
        for (State j = 0; j < 6; j++) {
            double there = draft_cell(kernel, i, j).value, back = draft_cell(kernel, j, i).value;
            g_assert_cmpfloat_with_epsilon(weight[i] * there, weight[j] * back, 1e-14);
            g_assert_cmpfloat_with_epsilon(moves[i][j] / visits[i], there, 0.015);
        }
    }
}

static Race *race_on(const Puzzle *puzzle, guint runners, guint64 seed)
{
    return race_new(puzzle->message, puzzle->matrix, &puzzle->truth, runners, seed);
}

static void test_race_goes_back(void)
{
    g_auto(Puzzle) puzzle = english_puzzle(story + 400, SPACING_NONE, 1);
    g_autoptr(Race) there_and_back = race_on(&puzzle, 1, 3);
    g_autoptr(Race) direct = race_on(&puzzle, 1, 3);
    while (race_standing(there_and_back)->time < 45000)
        race_advance(there_and_back, 45000 - race_standing(there_and_back)->time);
    g_assert_cmpuint(race_go_back(there_and_back, 15000), ==, 15000);
    while (race_standing(direct)->time < 30000)
        race_advance(direct, MIN(7, 30000 - race_standing(direct)->time));
    const Standing *a = race_standing(there_and_back), *b = race_standing(direct);
    g_assert_cmpuint(a->starts, >, 1);
    g_assert_cmpuint(a->starts, ==, b->starts);
    g_assert_cmpuint(a->runner[0].accepted, ==, b->runner[0].accepted);
    g_assert_cmpfloat(a->last[0].after, ==, b->last[0].after);

    race_set_rule(direct, RULE_GREEDY, 1);
    race_advance(direct, 5);
    g_assert_cmpuint(race_go_back(direct, 100), ==, 5);
}

static void test_when_to_stop(void)
{
    g_auto(Puzzle) puzzle = english_puzzle(story, SPACING_KEPT, 1);
    for (guint64 seed = 0; seed < 10; seed++) {
        g_autoptr(Race) race = race_on(&puzzle, 1, seed);
        race_advance(race, 1000000);
        g_assert_cmpint(race_standing(race)->ending, ==, ENDING_READS_WELL);
        g_assert_cmpuint(
            cipher_key_differences(race_best(race, NULL), &puzzle.truth, puzzle.message), <,
            puzzle.message->letter_count / 10);
    }
    g_autoptr(Race) several = race_on(&puzzle, 6, 1);
    race_advance(several, 1000000);
    guint agreeing = 0;
    for (guint i = 0; i < 6; i++)
        agreeing += race_agrees(several, i);
    g_assert_cmpint(race_standing(several)->ending, ==, ENDING_ALL_STALLED);
    g_assert_cmpuint(agreeing, >=, 2);
}

static void test_no_sense(void)
{
    char noise[400] = {0};
    Random random = random_seeded(1, 0);
    for (size_t i = 0; i + 1 < sizeof noise; i++)
        noise[i] = (char)('a' + random_below(&random, 26));
    g_auto(Puzzle) puzzle = english_puzzle(noise, SPACING_NONE, 1);
    g_autoptr(Race) race = race_on(&puzzle, 1, 1);
    race_advance(race, 1000000);
    double best;
    race_best(race, &best);
    g_assert_cmpint(race_standing(race)->ending, >, ENDING_READS_WELL);
    g_assert_false(pair_matrix_is_typical(puzzle.matrix, puzzle.message, best));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/textbook/swap-neighbours", test_swap_neighbours);
    g_test_add_func("/textbook/frequency-attack", test_frequency_attack);
    g_test_add_func("/textbook/steps-are-explained", test_steps_are_explained);
    g_test_add_func("/textbook/fair-coin-fails", test_fair_coin_fails);
    g_test_add_func("/textbook/hamlet", test_hamlet);
    g_test_add_func("/textbook/stuck-without-smoothing", test_stuck_without_smoothing);
    g_test_add_func("/textbook/locks-and-unused-letters", test_locks_and_unused_letters);
    g_test_add_func("/textbook/three-symbols", test_three_symbols);
    g_test_add_func("/textbook/race-goes-back", test_race_goes_back);
    g_test_add_func("/textbook/when-to-stop", test_when_to_stop);
    g_test_add_func("/textbook/no-sense", test_no_sense);
    return g_test_run();
}
