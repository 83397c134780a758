/* Worked solutions: their limits, and how the three writers set them. */
#include "base/display.h"
#include "base/fraction.h"
#include "chain/draft.h"
#include "support/run.h"
#include "support/sample_chains.h"
#include "support/scratch.h"
#include "working/solutions.h"

#define WEATHER                                                                                    \
    "markovlab chain 1\nsun -> sun .9\nsun -> rain .02\nsun -> cloud *\nrain -> sun .1\n"          \
    "rain -> rain .5\nrain -> cloud *\ncloud -> sun .1\ncloud -> rain .1\ncloud -> cloud *\n"

static const char *const odd_names[] = {
    "a + b = $1 & 50% @0; \\input{x}",
    "<b>*bold*</b> | [link](x) `y` _z_ #~^",
    "WWWWWWWWWWWW",
    "s1",
    "-2.5",
    "晴れのち曇り",
    "дождь",
    "very sick",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "café",
};

/* Every state leads to every other, except that the last `absorbing` ones lead nowhere. */
static Chain *dense_chain(const char *const *names, State size, State absorbing)
{
    g_autoptr(Draft) draft = draft_new();
    for (State i = 0; i < size; i++)
        draft_add_state(draft, names ? names[i] : number_whole(i).text, NULL);
    for (State i = 0; i < size; i++)
        for (State j = 0; j < size; j++)
            if (i + absorbing < size || i == j)
                draft_set_text(draft, i, j, number_whole(1 + (i * i + i * j + 2 * j) % 7).text,
                               NULL);
    return draft_build_weights(draft, NULL, NULL);
}

static char *text_of(Working *working, int width)
{
    g_assert_nonnull(working);
    GString *text = g_string_new(NULL);
    working_write_text(working, width, text);
    working_free(working);
    return g_string_free(text, FALSE);
}

static void add_every_kind(GPtrArray *workings, Chain *chain, guint64 time)
{
    g_autofree bool *last = g_new0(bool, chain->size), *two = g_new0(bool, chain->size);
    last[chain->size - 1] = two[chain->size - 1] = two[chain->size - 2] = true;
    g_autoptr(Values) start = chain_parse_start(chain, NULL, NULL);
    g_autoptr(Values) reward = values_new(chain->size, true);
    for (State i = 0; i < chain->size; i++)
        fmpq_set_si(reward->exact + i, 3 - (slong)i, 1);
    guint64 few = 2;
    Working *made[] = {
        worked_stationary(chain, NULL),
        worked_hitting(chain, last, NULL, NULL),
        worked_hitting(chain, two, NULL, NULL),
        worked_arrival(chain, last, NULL, few, NULL),
        worked_step(chain, start, few, NULL),
        worked_step(chain, start, time, NULL),
        worked_reward(chain, reward, NULL, NULL, NULL, NULL),
        worked_reward(chain, reward, two, NULL, NULL, NULL),
        worked_reward(chain, reward, last, &FRACTION(1, 2), NULL, NULL),
        worked_reward(chain, reward, NULL, &FRACTION(9, 10), &few, NULL),
        worked_fundamental(chain, NULL),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(made); i++) {
        g_assert_nonnull(made[i]);
        g_ptr_array_add(workings, made[i]);
    }
    chain_unref(chain);
}

/* Each kind, with the longest numbers, the widest matrices and the oddest names. */
static GPtrArray *hard_workings(void)
{
    GPtrArray *workings = g_ptr_array_new_with_free_func((GDestroyNotify)working_free);
    add_every_kind(workings, chain_of_text(WEATHER), 37);
    add_every_kind(workings, dense_chain(odd_names, G_N_ELEMENTS(odd_names), 2), 2);
    add_every_kind(workings, dense_chain(NULL, 7, 0), 6);
    add_every_kind(workings,
                   chain_of_text("markovlab chain 1\nWWWWWWWWWWWW -> b .1\n"
                                 "WWWWWWWWWWWW -> WWWWWWWWWWWW *\nb -> b 1\n"),
                   38);
    add_every_kind(workings, chain_of_text("[0 1 0; 0 0 1; 1 0 0]"), 1000000000000000000);
    return workings;
}

static void test_text_fits(void)
{
    g_autoptr(GPtrArray) workings = hard_workings();
    for (guint i = 0; i < workings->len; i++)
        for (int width = 56; width <= 80; width += 24) {
            g_autoptr(GString) text = g_string_new(NULL);
            working_write_text(workings->pdata[i], width, text);
            g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
            for (char **line = lines; *line; line++) {
                g_assert_cmpint(display_width(*line), <=, width);
                g_assert_true(!strstr(*line, "⎢") || g_str_has_suffix(*line, "⎥"));
            }
        }
}

static void test_folding_loses_nothing(void)
{
    g_autoptr(Chain) chain = dense_chain(NULL, 7, 0);
    g_autofree char *narrow = text_of(worked_stationary(chain, NULL), 56);
    g_autofree char *wide = text_of(worked_stationary(chain, NULL), 100000);
    g_autoptr(GRegex) blanks = g_regex_new("\\s", 0, 0, NULL);
    g_autofree char *folded = g_regex_replace_literal(blanks, narrow, -1, 0, "", 0, NULL);
    g_autofree char *whole = g_regex_replace_literal(blanks, wide, -1, 0, "", 0, NULL);
    g_assert_cmpuint(strlen(narrow), >, strlen(wide));
    g_assert_cmpstr(folded, ==, whole);
}

static void test_latex_stays_within_the_page(void)
{
    if (!is_installed("pdflatex"))
        return;
    g_autoptr(GPtrArray) workings = hard_workings();
    g_autoptr(GString) page = g_string_new("\\documentclass{article}\\begin{document}\n");
    for (guint i = 0; i < workings->len; i++)
        working_write_latex(workings->pdata[i], page);
    scratch_file("page.tex", g_string_append(page, "\\end{document}\n")->str);
    g_autoptr(Run) run =
        run_shell(NULL, "pdflatex -draftmode -halt-on-error -interaction=nonstopmode page.tex");
    if (run->status != 0 || strstr(run->out, "Overfull"))
        g_error("%s%s", run->err, run->out);
}

static void test_pandoc_reads_the_math(void)
{
    if (!is_installed("pandoc"))
        return;
    g_autoptr(GPtrArray) workings = g_ptr_array_new_with_free_func((GDestroyNotify)working_free);
    add_every_kind(workings, dense_chain(odd_names, 4, 2), 6);
    add_every_kind(workings, chain_of_text(WEATHER), 6);
    g_autoptr(GString) page = g_string_new(NULL);
    for (guint i = 0; i < workings->len; i++)
        working_write_markdown(workings->pdata[i], g_string_append_c(page, '\n'));
    scratch_file("page.md", page->str);
    g_autoptr(Run) run = run_shell(NULL, "pandoc --mathml --wrap=none page.md");
    g_assert_cmpstr(run->err, ==, "");
    assert_contains(run->out, "&lt;b&gt;*bold*&lt;/b&gt; | [link](x) `y` _z_ #~^");
    g_assert_null(strstr(run->out, "$$"));
}

static void test_names_stay_text(void)
{
    g_autoptr(Chain) chain = dense_chain(odd_names, 5, 0);
    g_autoptr(Working) working = worked_stationary(chain, NULL);
    g_autoptr(GString) text = g_string_new(NULL), markdown = g_string_new(NULL);
    working_write_text(working, 200, text);
    assert_contains(text->str, "Write ss1 for the state “a + b = $1 & 50% @0; \\input{x}”.");
    assert_contains(text->str, "π(ss1) + π(ss2) + π(WWWWWWWWWWWW) + π(s1) + π(-2.5)");
    working_write_markdown(working, markdown);
    assert_contains(markdown->str, "“\\<b\\>\\*bold\\*\\<\\/b\\> \\| \\[link\\]\\(x\\) \\`y\\`");
    assert_contains(markdown->str, "$$\n\\begin{aligned}\n\\pi (\\text{ss1}) &= \\frac{");
}

static void test_course_values(void)
{
    g_autoptr(Chain) weather = chain_of_text(WEATHER);
    const bool rain[] = {false, true, false}, cloud[] = {false, false, true};
    g_autofree char *before = text_of(worked_hitting(weather, rain, cloud, NULL), 80);
    assert_contains(before,
                    "h(sun) = 0.9·h(sun) + 0.02·h(rain) + 0.08·h(cloud) = 1/50 + 9/10·h(sun)");
    assert_contains(before, "h(sun) = 1/5\n");
    g_autofree char *by = text_of(worked_arrival(weather, rain, NULL, 3, NULL), 80);
    assert_contains(by, "aₜ₊₁(sun) = 0.9·aₜ(sun) + 0.02·aₜ(rain) + 0.08·aₜ(cloud)\n");
    assert_contains(by, "a₃(sun) = 0.9·0.046 + 0.02 + 0.08·0.182 = 0.07596\n");

    g_autoptr(Chain) oz = chain_of_text("[1/2 1/4 1/4; 1/2 0 1/2; 1/4 1/4 1/2]");
    g_autofree char *ergodic = text_of(worked_fundamental(oz, NULL), 80);
    assert_contains(ergodic, "      ⎡  86/75   1/25  −14/75 ⎤\n  Z = ⎢   2/25  21/25    2/25 ⎥\n");

    g_autoptr(Chain) cohort = chain_of_text("markovlab chain 1\nA -> A .9\nA -> D *\nD -> D 1\n");
    g_autoptr(Values) reward = values_new(2, true);
    fmpq_set_si(reward->exact, 100, 1);
    g_autofree char *until =
        text_of(worked_reward(cohort, reward, (bool[]){0, 1}, &FRACTION(100, 103), NULL, NULL), 80);
    assert_contains(until, "10300/13 ≈ 792.31");
}

static void assert_past_limit(const Working *working, GError **error, const char *part)
{
    g_assert_null(working);
    g_assert_error(*error, MARKOV_ERROR, ERROR_LIMIT);
    assert_contains((*error)->message, part);
    g_clear_error(error);
}

static void test_limits(void)
{
    GError *error = NULL;
    g_autoptr(Chain) urns = chain_of_family("ehrenfest", "10", NULL);
    g_autoptr(Values) empty = chain_parse_start(urns, "0", NULL);
    assert_past_limit(worked_stationary(urns, &error), &error, "10 unknowns, and this one has 11");
    assert_past_limit(worked_fundamental(urns, &error), &error, "10 unknowns");
    assert_past_limit(worked_step(urns, empty, 1000, &error), &error, "24 steps");

    g_autoptr(Chain) weather = chain_of_text(WEATHER);
    g_autoptr(Values) start = chain_parse_start(weather, NULL, NULL),
                      rounded = values_new(3, false);
    assert_past_limit(worked_step(weather, start, G_MAXUINT64, &error), &error, "40 digits");
    assert_past_limit(worked_arrival(weather, (bool[]){0, 1, 0}, NULL, 25, &error), &error,
                      "24 steps");
    assert_past_limit(worked_reward(weather, rounded, NULL, NULL, NULL, &error), &error, "rounded");
    g_autoptr(Chain) faint = chain_of_text("markovlab chain 1\na -> b 1e-99\na -> a *\nb -> a 1\n");
    assert_past_limit(worked_stationary(faint, &error), &error, "40 digits");
}

static void test_rounded_chain_is_refused(void)
{
    GError *error = NULL;
    g_autoptr(Draft) draft = draft_new();
    draft_add_state(draft, "a", NULL);
    draft_add_state(draft, "b", NULL);
    for (State from = 0; from < 2; from++) {
        draft_set_real(draft, from, 0, 1 / G_PI);
        draft_set_real(draft, from, 1, 1 - 1 / G_PI);
    }
    g_autoptr(Chain) chain = draft_build(draft, NULL, NULL);
    assert_past_limit(worked_stationary(chain, &error), &error, "rounded");
}

static void test_unknowns_count_not_states(void)
{
    g_autoptr(Chain) walk = chain_of_family("gambler", "1000", NULL);
    g_autofree bool *target = chain_parse_set(walk, "1000", NULL);
    g_autofree bool *avoid = chain_parse_set(walk, "996", NULL);
    g_autofree char *race = text_of(worked_hitting(walk, target, avoid, NULL), 80);
    assert_contains(race, "h(998) = 1/2\n");
    assert_contains(race, "and 988 more}");
    g_autoptr(Values) start = chain_parse_start(walk, "500", NULL);
    g_autofree char *steps = text_of(worked_step(walk, start, 6, NULL), 80);
    assert_contains(steps, "x₆(500) = 5/16·1/2 + 5/16·1/2 = 5/16\n");

    g_autoptr(Chain) wide = dense_chain(NULL, 40, 39);
    g_autofree bool *last = chain_parse_set(wide, "39", NULL);
    g_autofree char *added = text_of(worked_hitting(wide, last, NULL, NULL), 80);
    assert_contains(added, "h(0) = 1/158·h(0) + 1/79");
}

static void test_powers_that_settle(void)
{
    g_autoptr(Chain) flip = chain_of_text("markovlab chain 1\na -> b 1\nb -> a 1\n");
    g_autoptr(Values) start = chain_parse_start(flip, "a", NULL);
    g_autofree char *text = text_of(worked_step(flip, start, 1000001, NULL), 80);
    assert_contains(text, "Now A²·A² = A²");
    assert_contains(text, "x₁₀₀₀₀₀₁(b) = 1\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/worked/text-fits", test_text_fits);
    g_test_add_func("/worked/folding-loses-nothing", test_folding_loses_nothing);
    g_test_add_func("/worked/names-stay-text", test_names_stay_text);
    g_test_add_func("/worked/course-values", test_course_values);
    g_test_add_func("/worked/limits", test_limits);
    g_test_add_func("/worked/rounded-chain-is-refused", test_rounded_chain_is_refused);
    g_test_add_func("/worked/unknowns-count-not-states", test_unknowns_count_not_states);
    g_test_add_func("/worked/powers-that-settle", test_powers_that_settle);
    g_test_add_func("/worked/latex-stays-within-the-page", test_latex_stays_within_the_page);
    g_test_add_func("/worked/pandoc-reads-the-math", test_pandoc_reads_the_math);
    return g_test_run();
}
