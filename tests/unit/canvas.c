#include "tui/canvas.h"
#include "tui/widgets/bar.h"
#include "tui/widgets/paragraph.h"
#include "tui/widgets/plot.h"
#include "tui/widgets/scroll.h"
#include "tui/widgets/text_field.h"

#include <math.h>

static char *canvas_text(const Canvas *canvas)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        for (int k = 0; k < TILE_CHARACTERS && canvas->tiles[i].text[k]; k++)
            g_string_append_unichar(text, canvas->tiles[i].text[k]);
        if ((i + 1) % canvas->width == 0)
            g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static void assert_shows(const Canvas *canvas, const char *expected)
{
    g_autofree char *text = canvas_text(canvas);
    g_assert_cmpstr(text, ==, expected);
}

static void test_widths(void)
{
    g_autoptr(Canvas) canvas = canvas_new(6, 3);
    Area area = canvas_area(canvas);
    g_assert_cmpint(area_text(area, 0, 0, STYLE_PLAIN, "晴e\u0301\033"), ==, 4);
    area_text(area, 0, 1, STYLE_PLAIN, "a晴雨曇");
    area_text(area, 0, 2, STYLE_PLAIN, "晴雨曇");
    area_put(area, 3, 2, STYLE_PLAIN, 'x');
    assert_shows(canvas, "晴e\u0301␛  \na晴雨…\n晴 x曇\n");
}

static void test_clipping(void)
{
    g_autoptr(Canvas) canvas = canvas_new(12, 3);
    Area inside = area_box(canvas_area(canvas), "a long title");
    area_text(inside, -1, 0, STYLE_PLAIN, "0123456789");
    area_text(inside, 0, 1, STYLE_PLAIN, "outside");
    area_box(area_part(inside, 20, 20, 5, 5), "nowhere");
    assert_shows(canvas, "┌─ a lon… ─┐\n│ 1234567… │\n└──────────┘\n");
}

static void test_bar_and_paragraph(void)
{
    g_autoptr(Canvas) canvas = canvas_new(7, 5);
    Area area = canvas_area(canvas);
    bar_paint(area, 0, 0, 5, STYLE_PLAIN, 0.5);
    bar_paint(area, 6, 0, 1, STYLE_PLAIN, 1e-30);
    g_assert_cmpint(paragraph_paint(area, 1, STYLE_PLAIN, "one two three\nfourteen"), ==, 5);
    assert_shows(canvas, "██▌   ▏\none two\nthree  \nfourtee\nn      \n");
}

static void test_plot(void)
{
    g_autoptr(Canvas) canvas = canvas_new(16, 6);
    Plot plot = plot_axes(canvas_area(canvas), 0, 10, 0.1, 0.9, true);
    plot_line(&plot, STYLE_PLAIN, 0, 1, 10, 1);
    plot_level(&plot, STYLE_PLAIN, 0);
    plot_pointer(&plot, STYLE_PLAIN, 5, "5");
    assert_shows(canvas, " 1.0 ┤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤\n     │          \n 0.5 ┤          \n"
                         "     │          \n 0.0 ┤⠤ ⠤ ⠤ ⠤ ⠤ \n      0    ▲5 10\n");
}

/* The number that labels a row, or NAN. */
static double label_of_row(const Plot *plot, int row)
{
    char text[32] = "";
    for (int x = 0; x < plot->labels.width - 2; x++)
        text[x] = (char)area_tile(plot->labels, x, row)->text[0];
    return *g_strstrip(text) ? g_ascii_strtod(text, NULL) : nan("");
}

static void test_ticks_are_truthful(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 3000; trial++) {
        g_autoptr(Canvas) canvas = canvas_new(40, g_rand_int_range(random, 3, 50));
        double unit = pow(10, g_rand_int_range(random, -3, 4));
        double low = trial % 2 ? 0 : unit * g_rand_double_range(random, -1, 1);
        double high = low + unit * g_rand_double_range(random, 0.1, 1);
        Plot plot = plot_axes(canvas_area(canvas), 0, 10, low, high, true);
        g_assert_cmpint(plot_row(&plot, high), >=, 0);
        g_assert_cmpint(plot_row(&plot, low), <, plot.area.height);
        double per_row = (plot.y_max - plot.y_min) * 4 / (4 * plot.area.height - 1);
        int labels = 0;
        for (int row = 0; row < plot.area.height; row++) {
            double label = label_of_row(&plot, row);
            if (isnan(label))
                continue;
            labels++;
            g_assert_cmpint(plot_row(&plot, label - 0.4 * per_row), ==, row);
            g_assert_cmpint(plot_row(&plot, label + 0.4 * per_row), ==, row);
        }
        g_assert_cmpint(labels, >=, 2);
    }
}

static void test_level_is_not_on_another_number(void)
{
    for (int height = 3; height < 50; height++) {
        g_autoptr(Canvas) canvas = canvas_new(40, height);
        Plot plot = plot_axes(canvas_area(canvas), 0, 10, 0, 1, true);
        plot_level(&plot, STYLE_FAINT, 0.25);
        double label = label_of_row(&plot, plot_row(&plot, 0.25));
        g_assert_true(isnan(label) || label == 0.25);
    }
}

static void test_text_field(void)
{
    TextField *field = text_field_new("0.5", true);
    text_field_insert(field, "snø og\nregn");
    const Key keys[] = {CONTROL('w'), PRESS_HOME, PRESS_RIGHT, PRESS_RIGHT, PRESS_DELETE, 'e'};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        g_assert_true(text_field_key(field, keys[i]));
    g_assert_false(text_field_key(field, PRESS_ENTER));
    g_assert_cmpstr(field->text->str, ==, "sne og ");
    text_field_free(field);
}

static void test_scroll(void)
{
    g_assert_cmpuint(scroll_follow(0, 12, 5, 100), ==, 8);
    g_assert_cmpuint(scroll_follow(8, 9, 5, 100), ==, 8);
    g_assert_cmpuint(scroll_follow(99, 99, 5, 100), ==, 95);
    g_assert_cmpuint(scroll_follow(3, 3, 5, 4), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/canvas/widths", test_widths);
    g_test_add_func("/canvas/clipping", test_clipping);
    g_test_add_func("/canvas/bar-and-paragraph", test_bar_and_paragraph);
    g_test_add_func("/canvas/plot", test_plot);
    g_test_add_func("/canvas/ticks-are-truthful", test_ticks_are_truthful);
    g_test_add_func("/canvas/level-is-not-on-another-number", test_level_is_not_on_another_number);
    g_test_add_func("/canvas/text-field", test_text_field);
    g_test_add_func("/canvas/scroll", test_scroll);
    return g_test_run();
}
