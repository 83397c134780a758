#include "support/scratch.h"
#include "support/screen.h"

#include <string.h>

static Screen *open_family(int columns, int rows, const char *family)
{
    Screen *screen = screen_open(columns, rows, "--example weather");
    screen_type(screen, ":new %s<Enter>", family);
    screen_expect(screen, "map: ");
    return screen;
}

static void click_on(Screen *screen, const char *text)
{
    int x, y;
    screen_locate(screen, text, &x, &y);
    screen_click(screen, x, y);
}

static void test_a_grid_is_seen_whole_and_selected_on(void)
{
    g_autoptr(Screen) screen = open_family(80, 24, "grid 5");
    screen_type(screen, "<Down><Right>");
    screen_expect(screen, "r2c2: 0.05");
    click_on(screen, "r5c5");
    screen_expect(screen, "r5c5: 0.025");
    screen_type(screen, ":show neighbours<Enter>");
    screen_expect(screen, "state 25 of 25");
    screen_type(screen, "v");
    screen_expect(screen, "map: the long run");
}

static void test_a_board_shows_its_jumps_and_the_steps_left(void)
{
    g_autoptr(Screen) screen = open_family(80, 24, "snakes 100");
    screen_type(screen, "<Up>");
    screen_expect(screen, "mean steps to the end");
    screen_expect(screen, "28↗84");
    screen_expect(screen, "87↘24");
    screen_expect(screen, " 20: 35.14");
}

static void test_a_hidden_long_run_stays_hidden(void)
{
    g_autoptr(Screen) screen = open_family(80, 24, "ehrenfest 100");
    screen_expect(screen, "map: the long run");
    screen_type(screen, "h");
    screen_expect(screen, "map: fewest steps from 0");
}

static void test_a_chain_without_a_shape_shows_its_matrix(void)
{
    g_autoptr(Screen) screen = open_family(80, 24, "random 60");
    screen_type(screen, "<Down><Down>");
    screen_expect(screen, "the matrix, by class");
    screen_expect(screen, " 3▸");
}

static void test_a_sorted_result_colours_the_map(void)
{
    g_autoptr(Screen) screen = open_family(120, 35, "grid 7x9 --ends absorb");
    screen_type(screen, ":rank<Enter>");
    screen_expect(screen, "map: rank");
    screen_type(screen, "/r2c2<Enter><S-Right>");
    screen_expect(screen, "r2c3 is number");
    screen_type(screen, "<Right>");
    screen_expect(screen, "map: links in");
    screen_type(screen, ":saveresult links.svg<Enter>");
    screen_expect(screen, "Wrote links.svg");
    g_autofree char *picture = read_whole(scratch_path("links.svg"));
    g_assert_nonnull(strstr(picture, ">links in</text>"));
    screen_type(screen, "m");
    screen_expect_gone(screen, "map: ");
}

static void test_a_large_chain_is_exported_as_its_map(void)
{
    g_autoptr(Screen) screen = open_family(80, 24, "grid 50");
    screen_type(screen, ":export grid.svg<Enter>");
    screen_expect(screen, "Wrote grid.svg");
    g_autofree char *picture = read_whole(scratch_path("grid.svg"));
    g_assert_nonnull(strstr(picture, ">r50c50</text>"));
}

static void test_shades_stand_in_for_colours(void)
{
    static const char *const cases[][2] = {
        {"NO_COLOR=1", "░▒"}, {"TERM=xterm", "░▒"}, {"NO_COLOR=1 LC_ALL=C", "=+"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command =
            g_strconcat(cases[i][0], " exec markovlab --example weather", NULL);
        g_autoptr(Screen) screen = screen_spawn(80, 24, command);
        screen_expect(screen, "weather.chain");
        screen_type(screen, ":new grid 30 --ends absorb<Enter>");
        screen_expect(screen, "mean steps to the end");
        screen_expect(screen, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/maps/grid", test_a_grid_is_seen_whole_and_selected_on);
    g_test_add_func("/maps/hidden", test_a_hidden_long_run_stays_hidden);
    g_test_add_func("/maps/matrix", test_a_chain_without_a_shape_shows_its_matrix);
    g_test_add_func("/maps/result", test_a_sorted_result_colours_the_map);
    g_test_add_func("/maps/export", test_a_large_chain_is_exported_as_its_map);
    g_test_add_func("/maps/shades", test_shades_stand_in_for_colours);
    g_test_add_func("/maps/board", test_a_board_shows_its_jumps_and_the_steps_left);
    return g_test_run();
}
