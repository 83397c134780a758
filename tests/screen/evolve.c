#include "support/run.h"
#include "support/scratch.h"
#include "support/screen.h"

static Screen *open_example(const char *name)
{
    Screen *screen = screen_open(80, 24, "--pane evolve --example %s", name);
    screen_expect(screen, "distribution at t = 0");
    return screen;
}

/* Types, and waits for the text. */
static void type_for(Screen *screen, const char *keys, const char *text)
{
    screen_type(screen, "%s", keys);
    screen_expect(screen, text);
}

static void test_stepping(void)
{
    g_autoptr(Screen) screen = open_example("city");
    type_for(screen, "<Right><Right><Left>", "0.2960");
    type_for(screen, "g10<Enter>mw", "= 0.2736 · 0.94 + 0.7264 · 0.02 = 0.2717");
    screen_expect_whole(screen, "evolve-city");
    type_for(screen, "<Tab>", "= 1/4 · 0.94 + 3/4 · 0.02 = 1/4");
    type_for(screen, "<Tab>", "Expected: 1,000 · 0.2717");
    type_for(screen, "g1e15<Enter>", "t = 1,000,000,000,000,000");
    screen_expect(screen, "on a log scale");
    type_for(screen, "<Left>", "t = 999,999,999,999,999");
    type_for(screen, "<Home>:speed 100<Enter> ", "At the limit");
}

/* The crowd at a time does not depend on the way there. */
static void test_crowd_is_repeatable(void)
{
    g_autoptr(Screen) screen = open_example("city");
    type_for(screen, "mw:go 40<Enter>", "t = 40");
    type_for(screen, ":go 7<Enter>", "t = 7");
    type_for(screen, ":step 3<Enter>", "t = 10");
    screen_expect_whole(screen, "evolve-city");
}

static void test_fractions(void)
{
    g_autoptr(Screen) screen = open_example("hitchhiker");
    type_for(screen, "g10<Enter>", "119503/124416");
    type_for(screen, ":go 2<Enter>:select Home<Enter>w",
             "= 1/6 · 1/6 + 1/6 · 1/6 + 1/3 · 2/6 + 1/3 · 1 = 1/2");
}

static void test_no_limit(void)
{
    g_autoptr(Screen) screen = open_example("flip");
    type_for(screen, "<Right>", "No limit: the chain has period 2");
    type_for(screen, ":from 1/2,1/2<Enter>", "t = 1");
    type_for(screen, "<Right>", "Exactly at the limit");
}

static void test_guessing(void)
{
    g_autoptr(Screen) screen = open_example("weather");
    type_for(screen, "h", "Where will it end up?");
    type_for(screen, ":why limit<Enter>", "It is hidden");
    screen_expect_gone(screen, "2/5");
    type_for(screen, "G70%<Enter>h", "The guess for sun was 0.7 and its limit is 1/2: off by 0.2.");
}

static void test_ghost_and_edits(void)
{
    g_autoptr(Screen) screen = open_example("city");
    type_for(screen, "<Right>k", "◇ kept");
    type_for(screen, ":centre -> suburbs 0.02<Enter>", "0.3080      1/2  0.2960");
    type_for(screen, ":suburbs -> centre 2<Enter>", "Mend it in the Graph pane");
    type_for(screen, "u", "0.3080      1/2  0.2960");
    screen_type(screen, "k");
    screen_expect_gone(screen, "◇ kept");
}

static void test_coins(void)
{
    g_autoptr(Screen) screen = open_example("rabbit");
    type_for(screen, "D", "tails → 1,  heads → 2");
    type_for(screen, "hhhth", "trail  1 2 3 4 3 4");
    screen_expect_whole(screen, "evolve-rabbit-coins");
    type_for(screen, "<Backspace>t", "trail  1 2 3 4 3 2");
    type_for(screen, "x", "A throw is h or t");
}

static void test_dice_on_the_graph(void)
{
    g_autoptr(Screen) screen = screen_open(80, 24, "--example weather");
    type_for(screen, "D", "Next: 1-5 → sun,  6 again");
    type_for(screen, "6", "does not settle it");
    type_for(screen, "6", "Threw 6: sun → cloud.");
    type_for(screen, "<Enter>2", "trail  sun cloud");
}

static void test_fitting_back(void)
{
    g_autoptr(Screen) screen = open_example("flip");
    type_for(screen, ":refit 10<Enter>", "5 / 5   1.000   1.000");
    type_for(screen, ":walk 90<Enter>", "50 / 50");
}

/* Waits until the long run is known, and compares its column. */
static void expect_long_run(Screen *screen, const char *state, const char *share)
{
    screen_expect(screen, "long run");
    screen_expect_gone(screen, "…  ");
    g_autofree char *pattern = g_strdup_printf("^│ *[●▸ ] %s .*  %s +[0-9,]+ *│", state, share);
    if (!g_regex_match_simple(pattern, screen_text(screen), G_REGEX_MULTILINE, 0))
        g_error("%s lacks the long run %s in:\n%s", state, share, screen_text(screen));
}

static void test_long_run_of_one_walker(void)
{
    scratch_file("fork.chain", "s -> t 1/2\ns -> z 1/2\nt -> a 1\nz -> z 1\n"
                               "a -> a 1/2\na -> b 1/2\nb -> a 1\n");
    g_autoptr(Screen) screen = screen_open(80, 24, "--pane evolve fork.chain");
    type_for(screen, "v", "in 0 steps");
    expect_long_run(screen, "a", "0 or 2/3");
    expect_long_run(screen, "z", "0 or 1");
    expect_long_run(screen, "s", "0");
    type_for(screen, ":throw t<Enter>", "trail  s t");
    expect_long_run(screen, "a", "2/3");
    expect_long_run(screen, "z", "0");
    type_for(screen, ":unwalk<Enter>:throw h<Enter>:walk 999<Enter>", "in 1,000 steps");
    expect_long_run(screen, "a", "0");
    expect_long_run(screen, "z", "1");
    type_for(screen, ":select b<Enter>:why limit<Enter>", "this walker can no longer reach b");
}

static void test_export(void)
{
    g_autoptr(Screen) screen = open_example("flip");
    type_for(screen, "p", "probability over time");
    type_for(screen, "eplot.csv<Enter>", "Wrote the plot");
    g_autofree char *csv = read_whole(scratch_path("plot.csv"));
    assert_contains(csv, "t,a,b\n0,1,0\n1,0,1\n");
}

static void test_many_states(void)
{
    g_autoptr(Screen) screen = open_example("flip");
    type_for(screen, ":new ring 20001<Enter>2", "distance from the start");
    type_for(screen, "<Right><Right>/3<Enter>", "probability of 3 over time");
    type_for(screen, "b", "20,001 states");
    screen_expect(screen, "0.2500");
    screen_resize(screen, 60, 18);
    type_for(screen, "w", "x[3](2) = x[2](1) · ");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/evolve/stepping", test_stepping);
    g_test_add_func("/evolve/crowd-is-repeatable", test_crowd_is_repeatable);
    g_test_add_func("/evolve/fractions", test_fractions);
    g_test_add_func("/evolve/no-limit", test_no_limit);
    g_test_add_func("/evolve/guessing", test_guessing);
    g_test_add_func("/evolve/ghost-and-edits", test_ghost_and_edits);
    g_test_add_func("/evolve/coins", test_coins);
    g_test_add_func("/evolve/dice-on-the-graph", test_dice_on_the_graph);
    g_test_add_func("/evolve/fitting-back", test_fitting_back);
    g_test_add_func("/evolve/long-run-of-one-walker", test_long_run_of_one_walker);
    g_test_add_func("/evolve/export", test_export);
    g_test_add_func("/evolve/many-states", test_many_states);
    return g_test_run();
}
