/* Seeded random chains: every line of each worked solution against the solvers' answers. */
#include "base/fraction.h"
#include "chain/run/step.h"
#include "chain/solve/absorption.h"
#include "chain/solve/arrival.h"
#include "chain/solve/ergodic.h"
#include "chain/solve/hitting.h"
#include "chain/solve/reward.h"
#include "chain/solve/stationary.h"
#include "support/marking.h"
#include "support/sample_chains.h"
#include "working/solutions.h"

#define ROUNDS 300
#define EXACT ARITHMETIC_EXACT, NULL, NULL

typedef struct {
    Random random;
    Chain *chain;
    bool target[WORKED_MAX_UNKNOWNS], avoided[WORKED_MAX_UNKNOWNS];
    const bool *avoid;
    Values *reward;
    Marking *marking;
    GError *error;
    guint marked;
} WorkedTrial;

/* Each row is dealt out in halves, thirds, quarters or fifths; often all are in fifths. */
static Chain *random_chain(Random *random)
{
    g_autoptr(GString) text = g_string_new("markovlab chain 1\n");
    guint size = 1 + random_below(random, 8);
    bool decimals = random_below(random, 3) == 0;
    for (guint from = 0; from < size; from++) {
        guint parts = decimals ? 5 : 2 + random_below(random, 4), shares[8] = {0};
        bool absorbing = random_below(random, 5) == 0;
        for (guint part = 0; part < parts; part++)
            shares[absorbing ? from : random_below(random, size)]++;
        for (guint to = 0; to < size; to++)
            if (shares[to])
                g_string_append_printf(text, "%u -> %u %u/%u\n", from, to, shares[to], parts);
    }
    return chain_of_text(text->str);
}

static void know(WorkedTrial *trial, const char *letter, const Values *values)
{
    for (State i = 0; i < trial->chain->size; i++)
        marking_know(trial->marking, values->exact + i, "%s(%s)", letter, trial->chain->names[i]);
}

static void know_at(WorkedTrial *trial, const char *letter, guint64 time, const Values *values)
{
    g_autofree char *name = g_strconcat(letter, number_whole(time).text, NULL);
    know(trial, name, values);
}

/* Takes the working. A few have fractions that are too long. */
static void mark(WorkedTrial *trial, Working *working)
{
    if (working) {
        marking_check(trial->marking, working);
        trial->marked++;
    } else {
        g_assert_error(trial->error, MARKOV_ERROR, ERROR_LIMIT);
        g_assert_nonnull(strstr(trial->error->message, "digits"));
    }
    g_clear_error(&trial->error);
    working_free(working);
}

static void check_stationary(WorkedTrial *trial)
{
    g_autoptr(Stationary) stationary = stationary_find(trial->chain, EXACT);
    know(trial, "π", stationary->share);
    marking_expect_column(trial->marking, stationary->share);
    mark(trial, worked_stationary(trial->chain, &trial->error));
}

/* Knows f(i, j), and gives a column for each target that can be entered first. */
static GPtrArray *know_firsts(WorkedTrial *trial)
{
    const Chain *chain = trial->chain;
    g_autoptr(Matrix) first = hitting_first(chain, trial->target, trial->avoid, EXACT);
    GPtrArray *columns = g_ptr_array_new_with_free_func((GDestroyNotify)values_free);
    for (State j = 0, column = 0; j < chain->size; column += trial->target[j++]) {
        g_autoptr(Values) chances = values_new(chain->size, true);
        bool entered = false;
        for (State i = 0; trial->target[j] && i < chain->size; i++) {
            fmpq_set(chances->exact + i, matrix_row(first, i).exact + column);
            marking_know(trial->marking, chances->exact + i, "f(%s, %s)", chain->names[i],
                         chain->names[j]);
            entered |= i != j && !fmpq_is_zero(chances->exact + i);
        }
        if (entered)
            g_ptr_array_add(columns, g_steal_pointer(&chances));
    }
    return columns;
}

static void check_hitting(WorkedTrial *trial)
{
    g_autoptr(Hitting) hitting = hitting_find(trial->chain, trial->target, trial->avoid, EXACT);
    g_autoptr(Values) weighted = values_copy(hitting->probability);
    bool uncertain = false;
    for (State i = 0; i < trial->chain->size; i++) {
        uncertain |= !fmpz_is_one(fmpq_denref(weighted->exact + i));
        fmpq_mul(weighted->exact + i, weighted->exact + i, hitting->mean_if_reached->exact + i);
    }
    know(trial, "h", hitting->probability);
    know(trial, "m", hitting->mean);
    know(trial, "c", hitting->mean_if_reached);
    know(trial, "w", weighted);
    marking_expect_column(trial->marking, hitting->probability);
    marking_expect_column(trial->marking, hitting->mean);
    if (uncertain)
        marking_expect_column(trial->marking, hitting->mean_if_reached);
    g_autoptr(GPtrArray) firsts = know_firsts(trial);
    for (guint k = 0; firsts->len > 1 && k < firsts->len; k++)
        marking_expect_column(trial->marking, firsts->pdata[k]);
    mark(trial, worked_hitting(trial->chain, trial->target, trial->avoid, &trial->error));
}

static void check_arrival(WorkedTrial *trial)
{
    guint64 time = random_below(&trial->random, 7);
    g_autoptr(Arrival) table =
        arrival_table(trial->chain, trial->target, trial->avoid, time, EXACT);
    Values by, at = matrix_row(table->at, time);
    for (guint64 t = 0; t <= time; t++) {
        by = matrix_row(table->arrived, t);
        know_at(trial, "a", t, &by);
    }
    know(trial, "e", &at);
    marking_expect_column(trial->marking, &by);
    marking_expect_column(trial->marking, &at);
    mark(trial, worked_arrival(trial->chain, trial->target, trial->avoid, time, &trial->error));
}

static void check_step(WorkedTrial *trial)
{
    const Chain *chain = trial->chain;
    guint64 time = random_below(&trial->random, 16);
    g_autoptr(Values) start = values_new(chain->size, true);
    for (int half = 0; half < 2; half++) {
        fmpq *share = start->exact + random_below(&trial->random, chain->size);
        fmpq_add(share, share, &FRACTION(1, 2));
    }
    values_round(start);
    g_autoptr(Values) x = NULL;
    for (guint64 t = 0; t <= time; t++) {
        values_free(x);
        x = step_distribution(chain, start, t, EXACT);
        know_at(trial, "x", t, x);
        g_autoptr(Matrix) power = step_matrix(chain, t, EXACT);
        for (State i = 0; i < chain->size; i++)
            marking_know(trial->marking, matrix_row(power, i).exact + i, "A%s(%s, %s)",
                         number_whole(t).text, chain->names[i], chain->names[i]);
    }
    marking_expect_column(trial->marking, x);
    mark(trial, worked_step(chain, start, time, &trial->error));
}

static void check_average(WorkedTrial *trial)
{
    g_autoptr(Stationary) stationary = stationary_find(trial->chain, EXACT);
    g_autoptr(Values) average = reward_average(trial->chain, trial->reward, EXACT);
    know(trial, "π", stationary->share);
    know(trial, "g", average);
    marking_expect_column(trial->marking, average);
    mark(trial, worked_reward(trial->chain, trial->reward, NULL, NULL, NULL, &trial->error));
}

static void check_total(WorkedTrial *trial)
{
    const Chain *chain = trial->chain;
    const fmpq discounts[] = {{0, 1}, {1, 2}, {9, 10}};
    const fmpq *discount = discounts + random_below(&trial->random, G_N_ELEMENTS(discounts));
    bool until = random_below(&trial->random, 2);
    g_autoptr(Values) total = until
                                  ? reward_until(chain, trial->reward, trial->target, EXACT)
                                  : reward_discounted(chain, trial->reward, discount, NULL, EXACT);
    know(trial, "v", total);
    marking_expect_column(trial->marking, total);
    mark(trial, worked_reward(chain, trial->reward, until ? trial->target : NULL,
                              until ? NULL : discount, NULL, &trial->error));
}

static void check_horizon(WorkedTrial *trial)
{
    const fmpq *discounts[] = {NULL, &FRACTION(1, 1), &FRACTION(100, 103), &FRACTION(3, 2)};
    const fmpq *discount = discounts[random_below(&trial->random, G_N_ELEMENTS(discounts))];
    const bool *target = random_below(&trial->random, 2) ? trial->target : NULL;
    guint64 steps = random_below(&trial->random, 6);
    g_autoptr(Values) total = NULL;
    for (guint64 t = 0; t <= steps; t++) {
        values_free(total);
        total = reward_within(trial->chain, trial->reward, t, discount, target, EXACT);
        know_at(trial, "v", t, total);
    }
    marking_expect_column(trial->marking, total);
    mark(trial,
         worked_reward(trial->chain, trial->reward, target, discount, &steps, &trial->error));
}

static void check_fundamental(WorkedTrial *trial)
{
    const Chain *chain = trial->chain;
    g_autoptr(Stationary) stationary = stationary_find(chain, EXACT);
    const Classes *classes = stationary->classes;
    g_autofree bool *closed = classes_flag(classes, true);
    g_autoptr(Fundamental) fundamental = fundamental_find(chain, classes, EXACT);
    g_autoptr(Hitting) hitting = hitting_find(chain, closed, NULL, EXACT);
    g_autoptr(Matrix) first = hitting_first(chain, closed, NULL, EXACT);
    g_autoptr(Matrix) ergodic = ergodic_fundamental(chain, EXACT);
    g_autoptr(Matrix) canonical = canonical_form(chain, classes, ARITHMETIC_EXACT, NULL);
    know(trial, "π", stationary->share);
    know(trial, "m", hitting->mean);
    for (State j = 0, column = 0; j < chain->size; column += closed[j++])
        for (State i = 0; closed[j] && i < chain->size; i++)
            marking_know(trial->marking, matrix_row(first, i).exact + column, "B(%s, %s)",
                         chain->names[i], chain->names[j]);
    if (classes->transient_count) {
        marking_expect_matrix(trial->marking, "A", canonical);
        marking_expect_matrix(trial->marking, "N", fundamental->visits);
        marking_expect_column(trial->marking, hitting->mean);
    }
    if (ergodic && !(classes->transient_count && closed_class(classes, 0)->size == 1))
        marking_expect_matrix(trial->marking, "Z", ergodic);
    mark(trial, worked_fundamental(chain, &trial->error));
}

typedef struct {
    const char *path;
    void (*check)(WorkedTrial *trial);
} Property;

static void test_property(gconstpointer data)
{
    const Property *property = data;
    WorkedTrial trial = {.random = random_seeded(1, g_str_hash(property->path))};
    for (guint round = 0; round < ROUNDS; round++) {
        g_autoptr(Chain) chain = trial.chain = random_chain(&trial.random);
        g_autoptr(Values) reward = trial.reward = values_new(chain->size, true);
        g_autoptr(Marking) marking = trial.marking = marking_new();
        State surely = random_below(&trial.random, chain->size);
        for (State i = 0; i < chain->size; i++) {
            trial.target[i] = i == surely || random_below(&trial.random, 5) == 0;
            trial.avoided[i] = !trial.target[i] && random_below(&trial.random, 5) == 0;
            fmpq_set_si(reward->exact + i, (slong)random_below(&trial.random, 6) - 2, 2);
        }
        values_round(reward);
        trial.avoid = round % 2 ? trial.avoided : NULL;
        property->check(&trial);
    }
    g_assert_cmpuint(trial.marked, >, ROUNDS * 9 / 10);
}

int main(int argc, char **argv)
{
    static const Property properties[] = {
        {"/worked/stationary", check_stationary}, {"/worked/hitting", check_hitting},
        {"/worked/arrival", check_arrival},       {"/worked/step", check_step},
        {"/worked/average", check_average},       {"/worked/total", check_total},
        {"/worked/horizon", check_horizon},       {"/worked/fundamental", check_fundamental},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        g_test_add_data_func(properties[i].path, properties + i, test_property);
    return g_test_run();
}
