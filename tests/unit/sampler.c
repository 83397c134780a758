#include "cipher/encipher.h"
#include "cipher/kinds/substitution.h"
#include "cipher/race.h"

#define SEEDS 5

static const char story[] =
    "When the ferry had gone the children walked back along the harbour wall and counted the boats "
    "that were still out. Their grandmother was waiting for them at the top of the hill with a "
    "basket of bread and a very old umbrella. She told them that it would rain.";

typedef struct {
    Language *language;
    Message *message;
    PairMatrix *matrix;
    GeneralKey truth;
} Case;

static void case_clear(Case *self)
{
    language_unref(self->language);
    message_unref(self->message);
    g_free(self->matrix);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

/* Takes the language. */
static Case case_in(Language *language, const char *text, Spacing spacing)
{
    Random random = random_seeded(1, 0);
    Substitution substitution = substitution_random(language_alphabet(language), spacing, &random);
    g_autofree char *hidden = substitution_apply(&substitution, text, 0, NULL, NULL);
    Message *message = message_parse_as(hidden, spacing, NULL);
    CipherKey truth;
    g_assert_true(substitution_key(&substitution, message, &truth));
    return (Case){language, message, pair_matrix_new(language_pairs(language, spacing), 1),
                  general_key_of(&truth)};
}

static Case english_case(const char *text, Spacing spacing)
{
    return case_in(language_open("en", NULL), text, spacing);
}

static Scorer *scorer_on(const Case *self, guint memory)
{
    return scorer_new((Ciphertext){self->message, self->language}, &self->truth, self->matrix,
                      memory);
}

static Sampler ladder_on(const Case *self, const Scorer *scorer, guint64 seed)
{
    return sampler_start(scorer, &self->truth, RULE_METROPOLIS, TEMPERATURE_LADDER,
                         random_seeded(seed, 0));
}

static Race *race_on(const Case *self, guint64 seed)
{
    RaceSettings settings = {RULE_METROPOLIS, TEMPERATURE_LADDER, 1, seed};
    return race_new(scorer_on(self, MEMORY_LONGEST), &self->truth, &settings);
}

static size_t count_wrong(const Case *self, const GeneralKey *key)
{
    return readings_differ(key, &self->truth, (Ciphertext){self->message, self->language});
}

static void assert_settles(const Case *self)
{
    for (guint64 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Race) race = race_on(self, seed);
        race_advance(race, 100000);
        g_assert_cmpint(race_standing(race)->ending, ==, ENDING_READS_WELL);
        g_assert_cmpuint(count_wrong(self, race_best(race, NULL)) * 20, <,
                         self->message->letter_count);
    }
}

static void test_every_spacing(void)
{
    for (Spacing spacing = SPACING_KEPT; spacing <= SPACING_SCRAMBLED; spacing++) {
        g_auto(Case) self = english_case(story, spacing);
        assert_settles(&self);
    }
}

static void test_other_languages(void)
{
    g_auto(Case) russian = case_in(
        language_open("ru", NULL),
        "Когда паром ушёл, дети пошли обратно вдоль берега и стали считать лодки, которые ещё не "
        "вернулись. Бабушка ждала их на горе с корзиной хлеба и очень старым зонтом. Она сказала, "
        "что вечером будет дождь, но никто ей не поверил.",
        SPACING_KEPT);
    assert_settles(&russian);
    g_auto(Case) learnt = case_in(language_learn("story", story, NULL, NULL), story, SPACING_KEPT);
    assert_settles(&learnt);
}

/* The extract must reach the letters that only the end has. */
static void test_long_message(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 200; i++)
        g_string_append_printf(text, "%s ", story);
    g_string_append(text, "The judge asked the next question, and was amazed.");
    g_auto(Case) self = english_case(text->str, SPACING_KEPT);
    g_autoptr(Race) race = race_on(&self, 1);
    g_assert_cmpuint(scorer_ciphertext(race_scorer(race)).message->length, <, 2000);
    race_advance(race, 100000);
    g_assert_cmpuint(count_wrong(&self, race_best(race, NULL)), ==, 0);
}

static void test_locks_hold_on_every_rung(void)
{
    g_auto(Case) self = english_case(story, SPACING_KEPT);
    guint8 wrong = self.truth.meaning[1];
    self.truth.meaning[1] = self.truth.meaning[0];
    self.truth.meaning[0] = wrong;
    self.truth.locked = 1;
    g_autoptr(Scorer) scorer = scorer_on(&self, MEMORY_LONGEST);
    Sampler ladder = ladder_on(&self, scorer, 1);
    sampler_run(&ladder, scorer, 10000);
    for (guint i = 0; i < ladder.rungs; i++)
        g_assert_cmpuint(ladder.rung[i].key.meaning[0], ==, wrong);
}

/* The factors of `w` add up to the scores, and stepping agrees with running. */
static void test_steps_are_explained(void)
{
    g_auto(Case) self = english_case(story, SPACING_SCRAMBLED);
    for (guint memory = MEMORY_PAIRS; memory <= MEMORY_LONGEST; memory++) {
        g_autoptr(Scorer) scorer = scorer_on(&self, memory);
        Sampler ladder = ladder_on(&self, scorer, memory), twin = ladder;
        for (int i = 0; i < 200; i++) {
            Proposal step = sampler_step(&ladder, scorer);
            g_autoptr(GArray) changes = scorer_changes(scorer, &step.from, &step.to);
            double sum = 0;
            for (guint j = 0; j < changes->len; j++)
                sum += g_array_index(changes, FactorChange, j).change;
            g_assert_cmpfloat_with_epsilon(sum, step.after - step.before, 1e-6);
            g_assert_cmpfloat_with_epsilon(
                step.chance, fmin(1, exp(sum / ladder.rung[step.rung].temperature)), 1e-6);
        }
        sampler_run(&twin, scorer, 200);
        for (guint i = 0; i < LADDER_RUNGS; i++)
            g_assert_cmpfloat(twin.rung[i].score, ==, ladder.rung[i].score);
    }
}

static void test_longer_memory_knows_more(void)
{
    g_auto(Case) self = english_case(story, SPACING_KEPT);
    double shorter = -(double)INFINITY;
    for (guint memory = MEMORY_PAIRS; memory <= MEMORY_LONGEST; memory++) {
        g_autoptr(Scorer) scorer = scorer_on(&self, memory);
        g_assert_cmpfloat(scorer_score(scorer, &self.truth), >, shorter);
        shorter = scorer_score(scorer, &self.truth);
    }
}

/* With its trades, each rung still visits each of the six keys in proportion to P(f)^(1/T). */
static void test_each_rung_is_in_balance(void)
{
    enum {
        ROUNDS = 100000,
        KEYS = 9 /* by the letters of two symbols; three never occur */
    };
    Language *language = language_learn("abc", "abc ab ca cab bca aab cb ba acb", NULL, NULL);
    g_auto(Case) self = case_in(language, "abc a", SPACING_KEPT);
    g_autoptr(Scorer) scorer = scorer_on(&self, 3);
    Sampler ladder = ladder_on(&self, scorer, 1);
    double visits[LADDER_RUNGS][KEYS] = {{0}}, weight[LADDER_RUNGS][KEYS] = {{0}};
    for (int round = 0; round < ROUNDS; round++) {
        sampler_run(&ladder, scorer, LADDER_RUNGS);
        for (guint i = 0; i < LADDER_RUNGS; i++) {
            const Rung *rung = &ladder.rung[i];
            guint key = rung->key.meaning[0] * 3U + rung->key.meaning[1];
            visits[i][key]++;
            weight[i][key] = exp(rung->score / rung->temperature);
        }
    }
    g_assert_cmpuint(ladder.trades, >, 1000);
    for (guint i = 0; i < LADDER_RUNGS; i++) {
        double total = 0;
        for (guint key = 0; key < KEYS; key++)
            total += weight[i][key];
        for (guint key = 0; key < KEYS; key++)
            g_assert_cmpfloat_with_epsilon(visits[i][key] / ROUNDS, weight[i][key] / total, 0.015);
    }
}

static void test_race_is_the_sampler_however_advanced(void)
{
    g_auto(Case) self = english_case(story + 190, SPACING_NONE);
    g_autoptr(Race) race = race_on(&self, 7);
    Sampler alone = ladder_on(&self, race_scorer(race), 7);
    sampler_run(&alone, race_scorer(race), 3000);
    for (int i = 0; i < 100; i++)
        race_advance(race, 37);
    g_assert_cmpuint(race_go_back(race, 700), ==, 700);
    for (guint i = 0; i < LADDER_RUNGS; i++)
        g_assert_cmpfloat(race_standing(race)->runner[0].rung[i].score, ==, alone.rung[i].score);
}

static void test_gives_up_on_noise(void)
{
    char noise[120] = {0};
    Random random = random_seeded(1, 0);
    for (size_t i = 0; i + 1 < sizeof noise; i++)
        noise[i] = (char)('a' + random_below(&random, 26));
    g_auto(Case) self = english_case(noise, SPACING_NONE);
    g_autoptr(Race) race = race_on(&self, 1);
    race_advance(race, 100000000);
    g_assert_cmpint(race_standing(race)->ending, ==, ENDING_GAVE_UP);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sampler/every-spacing", test_every_spacing);
    g_test_add_func("/sampler/other-languages", test_other_languages);
    g_test_add_func("/sampler/long-message", test_long_message);
    g_test_add_func("/sampler/locks", test_locks_hold_on_every_rung);
    g_test_add_func("/sampler/steps-are-explained", test_steps_are_explained);
    g_test_add_func("/sampler/longer-memory", test_longer_memory_knows_more);
    g_test_add_func("/sampler/balance", test_each_rung_is_in_balance);
    g_test_add_func("/sampler/race", test_race_is_the_sampler_however_advanced);
    g_test_add_func("/sampler/noise", test_gives_up_on_noise);
    return g_test_run();
}
