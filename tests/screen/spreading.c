/* Evolve on chains that are too large for a row of bars a state. */
#include "support/run.h"
#include "support/scratch.h"
#include "support/screen.h"

static void type_for(Screen *screen, const char *keys, const char *text)
{
    screen_type(screen, "%s", keys);
    screen_expect(screen, text);
}

static Screen *open_family(const char *family, const char *text)
{
    Screen *screen = screen_open(80, 24, "--pane evolve --example flip");
    screen_type(screen, ":new %s<Enter>2", family);
    screen_expect(screen, text);
    return screen;
}

static void test_two_urns(void)
{
    g_autoptr(Screen) screen = open_family("ehrenfest 100", "three walkers' paths");
    type_for(screen, " ", "averaged with");
    type_for(screen, ":go 70<Enter>", "t = 70, averaged with 69 (· long run)");
    screen_expect_whole(screen, "evolve-urns");
    type_for(screen, "<Right>", "t = 71 (· long run)");
    type_for(screen, "<Down><Down>", "probability of 2 over time");
    type_for(screen, "p", "three walkers' paths");
    type_for(screen, ":go 1<Enter>b", "101 states");
    type_for(screen, "bm<Up>", "1 averages 0.5; long run 7.889e-29; 1,000 of 1,000 walkers now");
}

static void test_drop_and_peaks(void)
{
    g_autoptr(Screen) screen = open_family("grid 40 start=r20c20", "distance from the start");
    type_for(screen, ":go 60<Enter>", "t = 60 and 59");
    screen_expect_whole(screen, "evolve-drop");
    type_for(screen, ":metropolis --peaks r10c10,r28c32<Enter>2", "grid-kernel");
    type_for(screen, ":go 300<Enter>", "t = 300");
    screen_expect(screen, "from the limit");
    screen_expect_whole(screen, "evolve-peaks");
    type_for(screen, "l", "▸ r11c10 has");
    type_for(screen, "<Up><S-Left>", "▸ r10c9 has");
    type_for(screen, "b", "the likeliest first");
}

static void test_board(void)
{
    g_autoptr(Screen) screen = open_family("snakes 100", "chance of having finished");
    type_for(screen, ":go 7<Enter>", "from the limit");
    screen_expect_whole(screen, "evolve-board");
    int x, y;
    screen_locate(screen, "42 ", &x, &y);
    screen_click(screen, x, y);
    screen_expect(screen, "probability of 42 over time");
    type_for(screen, ":walker 0<Enter>:throw 6<Enter>", "● 38: 1 visit");
    type_for(screen, ":walk 5<Enter>", "its path");
}

static void test_likeliest_first(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int from = 1; from <= 26; from++)
        for (int to = 1; to <= 26; to++)
            g_string_append_printf(text, "%c -> %c %d/351\n", 'a' + from - 1, 'a' + to - 1, to);
    scratch_file("rising.chain", text->str);
    g_autoptr(Screen) screen = screen_open(80, 24, "--pane evolve rising.chain");
    type_for(screen, "<Right>", "t = 1");
    screen_expect(screen, "the likeliest states over time");
    int x, first, second;
    screen_locate(screen, "  z ", &x, &first);
    screen_locate(screen, "  y ", &x, &second);
    g_assert_cmpint(second, ==, first + 1);
    type_for(screen, "<Down>", "▸ z");
    type_for(screen, "<PgDn><PgDn><Up>", "▸ g");
    type_for(screen, "b", "it has no map");
}

static void test_paths_among_names(void)
{
    g_autoptr(Screen) screen = screen_open(80, 24, "--pane evolve --example weather");
    type_for(screen, "t", "cloud ┤");
    type_for(screen, "t", "probability over time");
}

static void test_long_line(void)
{
    g_autoptr(Screen) screen = open_family("gambler 10000", "64 of 10,001 states");
    type_for(screen, ":go 1000<Enter>", "256 of 10,001 states");
    int x, y;
    screen_locate(screen, "└─ ▸", &x, &y);
    screen_click(screen, 44, y - 4);
    screen_expect(screen, "▸ state 499");
    screen_type(screen, ":select 9<Enter>");
    screen_expect_gone(screen, "of 10,001 states");
}

/* Bars that swing are shown in one phase only, once they would flicker. */
static void test_playing_a_period(void)
{
    g_autoptr(Screen) screen = screen_open(80, 24, "--pane evolve --example flip");
    screen_type(screen, ":speed 100<Enter> ");
    for (guint64 time = 0; time < 30; screen_pump(screen, 20)) {
        const char *title = strstr(screen_text(screen), "at t = ");
        time = title ? g_ascii_strtoull(title + strlen("at t = "), NULL, 10) : 0;
        g_assert_cmpuint(time % 2, ==, 0);
    }
    type_for(screen, " :speed auto<Enter>", "suits the chain");
}

static void test_saving(void)
{
    g_autoptr(Screen) screen = open_family("ehrenfest 20", "three walkers' paths");
    type_for(screen, "<Right>", "t = 1");
    type_for(screen, "eboth.svg<Enter>", "Wrote the map and the plot");
    g_autofree char *svg = read_whole(scratch_path("both.svg"));
    assert_contains(svg, "distribution at t = 1");
    assert_contains(svg, "walker 3");
    type_for(screen, "epaths.csv<Enter>", "Wrote the plot");
    g_autofree char *paths = read_whole(scratch_path("paths.csv"));
    assert_contains(paths, "t,walker 1,walker 2,walker 3,mean,mean - sd,mean + sd\n"
                           "0,0,0,0,0,0,0\n1,1,1,1,1,1,1\n2,,,,1.9");
    type_for(screen, ":savemap map.csv<Enter>", "Wrote the map");
    g_autofree char *map = read_whole(scratch_path("map.csv"));
    assert_contains(map, "state,column,row,distribution at t = 1,long run\n0,1,1,0,9.5367");
    assert_contains(map, "\n1,2,1,1,");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/spreading/two-urns", test_two_urns);
    g_test_add_func("/spreading/drop-and-peaks", test_drop_and_peaks);
    g_test_add_func("/spreading/board", test_board);
    g_test_add_func("/spreading/likeliest-first", test_likeliest_first);
    g_test_add_func("/spreading/paths-among-names", test_paths_among_names);
    g_test_add_func("/spreading/saving", test_saving);
    g_test_add_func("/spreading/long-line", test_long_line);
    g_test_add_func("/spreading/playing-a-period", test_playing_a_period);
    return g_test_run();
}
