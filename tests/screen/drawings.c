/* What a reader takes from the painted drawing is the chain. The screen is painted in this process,
 * since thousands of frames are read. */
#include "base/random.h"
#include "support/onlooker.h"
#include "support/scratch.h"
#include "tui/document.h"
#include "tui/shell/state.h"

#include <math.h>
#include <string.h>

typedef struct {
    int width, height;
} Window;

static const Window windows[] = {{60, 18}, {80, 24}, {100, 30}, {120, 35}, {200, 50}};

/* How much of the chain a drawing shows. */
typedef enum {
    SHOWS_NO_WIRES,
    SHOWS_OWN_WIRES,
    SHOWS_OWN_NUMBERS,
    SHOWS_ALL,
} Shown;

/* Runs a command, or pastes a table, and waits for the new chain's results. */
static void run(App *app, const char *line)
{
    g_autoptr(GError) error = NULL;
    guint revision = app->document->revision;
    if (strchr(line, '\n'))
        app_paste(app, line);
    else
        app_run(app, line, &error);
    g_assert_no_error(error);
    gint64 deadline = g_get_monotonic_time() + 30 * G_USEC_PER_SEC;
    while (app->document->revision == revision ||
           !(app->document->long_run || app->document->problem)) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        g_usleep(200);
        app_catch_up(app);
    }
}

static Canvas *painted(App *app, Window window)
{
    Canvas *canvas = canvas_new(window.width, window.height);
    app_say(app, "One line, since more would cover the footnote.");
    app_paint(app, canvas);
    return canvas;
}

/* The state of that name, or the first that begins so. */
static State state_in(const Sight *sight, guint box, const Draft *draft)
{
    const char *name = g_array_index(sight->boxes, SeenBox, box).name;
    State state = draft_lookup(draft, name);
    for (State s = 0; state == NO_STATE && s < draft_size(draft); s++)
        state = g_str_has_prefix(draft_name(draft, s), name) ? s : NO_STATE;
    g_assert_cmpuint(state, !=, NO_STATE);
    return state;
}

/* To the digits that it shows. */
static bool says(const char *text, double chance)
{
    double value = 0;
    if (*text && !number_parse(text, strlen(text), &value, NULL))
        return false;
    return fabs(value - chance) <= (*text ? 2 * number_rounding(text) + 1e-12 : 0);
}

static void check_state(Canvas *canvas, const Sight *sight, guint box, const Draft *draft)
{
    const SeenBox *seen = &g_array_index(sight->boxes, SeenBox, box);
    State from = state_in(sight, box, draft);
    bool wired = seen->selected || !sight->only_selected_wires;
    bool numbered = seen->selected || (wired && !sight->only_selected_numbers);
    sight_require(canvas, says(seen->loop.text, draft_cell(draft, from, from).value), "its loop");
    g_autofree int *arrows = g_new0(int, draft_size(draft));
    for (guint a = 0; a < sight->arrows->len; a++) {
        const SeenArrow *arrow = &g_array_index(sight->arrows, SeenArrow, a);
        if (arrow->from != box)
            continue;
        State to = state_in(sight, arrow->to, draft);
        arrows[to]++;
        bool shown = numbered ||
                     (arrow->two_way && g_array_index(sight->boxes, SeenBox, arrow->to).selected);
        sight_require(canvas, says(arrow->number.text, shown * draft_cell(draft, from, to).value),
                      "each arrow to have its edge's chance");
    }
    for (State to = 0; to < draft_size(draft); to++)
        sight_require(canvas,
                      arrows[to] == (wired && to != from && draft_cell(draft, from, to).value > 0),
                      "an arrow for each edge, and no other");
}

/* With each state selected in turn, where that changes what is shown; else with two. */
static Shown check_drawing(App *app, Window window)
{
    const Draft *draft = app->document->draft;
    Shown shown = SHOWS_OWN_WIRES;
    g_autoptr(Canvas) first = painted(app, window);
    app_run(app, "show wires", NULL);
    for (State s = 0; s < draft_size(draft);
         s += shown == SHOWS_ALL ? draft_size(draft) / 2 + 1 : 1) {
        app->document->selected = s;
        g_autoptr(Canvas) canvas = painted(app, window);
        g_autoptr(Sight) sight = sight_read(canvas);
        if (!sight)
            return SHOWS_NO_WIRES;
        sight_require(canvas, sight->boxes->len == draft_size(draft), "a box for each state");
        for (guint box = 0; box < sight->boxes->len; box++)
            check_state(canvas, sight, box, draft);
        shown = sight->only_selected_wires     ? SHOWS_OWN_WIRES
                : sight->only_selected_numbers ? SHOWS_OWN_NUMBERS
                                               : SHOWS_ALL;
    }
    return shown;
}

static App *app_for_test(void)
{
    return app_new(&(Settings){.seed = 1, .seed_given = true});
}

/* For these a larger window also never shows less. The search for a tangled chain's wires is
 * bounded, so it can promise that only on average. */
static void test_examples_and_families_read_back(void)
{
    static const char *const lines[] = {"example weather",
                                        "example rabbit",
                                        "example city",
                                        "example hitchhiker",
                                        "example flip",
                                        "example proposal",
                                        "new path 12",
                                        "new ring 5",
                                        "new ring 10",
                                        "new grid 3",
                                        "new grid 5",
                                        "new gambler 10 --p 0.4",
                                        "new ehrenfest 4",
                                        "new coupon 6",
                                        "new ehrenfest 10",
                                        "new birth-death 7",
                                        "new snakes 9 --jumps 2:6,8:3",
                                        "new wright-fisher 6",
                                        "new pattern HTHH",
                                        "new grid 3x4 --ends wrap",
                                        "new gambler 14",
                                        "new random 7"};
    App *app = app_for_test();
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        run(app, lines[i]);
        Shown shown = SHOWS_NO_WIRES;
        for (size_t w = 0; w < G_N_ELEMENTS(windows); w++) {
            Shown smaller = shown;
            shown = check_drawing(app, windows[w]);
            g_test_message("%s at %d columns shows %d", lines[i], windows[w].width, shown);
            g_assert_cmpint(shown, >=, smaller);
        }
    }
    app_free(app);
}

/* Names differ in their first letters, which are never cut. */
static State add_state(Draft *draft, Random *random)
{
    g_autofree char *name = g_strdup_printf("%c%.*s", 'A' + draft_size(draft),
                                            (int)random_below(random, 9), "lphabetical");
    State state = draft_add_state(draft, name, NULL);
    draft_set_star(draft, state, state);
    return state;
}

static void add_edge(Draft *draft, Random *random, State reach)
{
    static const char *const chances[] = {"1/16", "0.05", ".02", "3%", "1/24", "0.0125", "1/30"};
    State size = draft_size(draft), from = random_below(random, size);
    State to = from + random_below(random, 2 * reach + 1) - reach;
    if (to < size && to != from)
        draft_set_text(draft, from, to, chances[random_below(random, G_N_ELEMENTS(chances))], NULL);
}

static Draft *random_draft(Random *random, State most)
{
    Draft *draft = draft_new();
    for (State size = 2 + random_below(random, most - 1); draft_size(draft) < size;)
        add_state(draft, random);
    State size = draft_size(draft), reach = 1 + random_below(random, size);
    for (State edges = size + random_below(random, 6 * size); edges > 0; edges--)
        add_edge(draft, random, reach);
    return draft;
}

static void test_random_chains_read_back(void)
{
    Random random = random_seeded(12, 0);
    App *app = app_for_test();
    int counts[SHOWS_ALL + 1] = {0};
    for (int round = 0; round < 240; round++) {
        document_replace(app->document, random_draft(&random, 14), "random.chain");
        Window any = {60 + (int)random_below(&random, 120), 18 + (int)random_below(&random, 35)};
        counts[check_drawing(app, round % 3 ? any : windows[1])]++;
    }
    for (Shown shown = SHOWS_NO_WIRES; shown <= SHOWS_ALL; shown++)
        g_test_message("%d drawings show %d", counts[shown], shown);
    g_assert_cmpint(counts[SHOWS_ALL], >, 60);
    g_assert_cmpint(counts[SHOWS_OWN_WIRES], >, 0);
    app_free(app);
}

/* The names of the first `count` states in reading order, with a line for each row of boxes. */
static char *seating(App *app, Window window, State count)
{
    g_autoptr(Canvas) canvas = painted(app, window);
    g_autoptr(Sight) sight = sight_read(canvas);
    sight_require(canvas, sight, "boxes and wires");
    GString *text = g_string_new(NULL);
    for (guint box = 0, row = 0; box < sight->boxes->len; box++) {
        State state = state_in(sight, box, app->document->draft);
        if (state >= count)
            continue;
        guint y = (guint)g_array_index(sight->boxes, SeenBox, box).y;
        g_string_append_printf(text, "%s%s",
                               !text->len ? ""
                               : y == row ? " "
                                          : "\n",
                               draft_name(app->document->draft, state));
        row = y;
    }
    return g_string_free(text, false);
}

static void test_edits_swap_no_boxes(void)
{
    Random random = random_seeded(5, 0);
    App *app = app_for_test();
    for (int round = 0; round < 25; round++) {
        Window window = windows[round % 2 ? 3 : 1];
        document_replace(app->document, random_draft(&random, 4), "random.chain");
        for (int edit = 0; edit < 8; edit++) {
            State size = draft_size(app->document->draft);
            g_autofree char *before = seating(app, window, size);
            Draft *draft = draft_copy(app->document->draft);
            if (edit % 4 == 2)
                add_state(draft, &random);
            add_edge(draft, &random, size / 2 + 1);
            document_edit(app->document, draft);
            g_autofree char *after = seating(app, window, size);
            g_assert_cmpstr(after, ==, before);
            check_drawing(app, window);
        }
    }
    document_abandon(app->document);
    app_free(app);
}

static void test_lines_are_straight_and_in_order(void)
{
    static const char *const cases[][2] = {
        {"example rabbit", "1 2 3 4 5 6 7 8"},
        {"new ehrenfest 10", "0 1 2 3 4 5 6 7 8 9 10"},
        {"new gambler 8", "0 1 2 3 4 5 6 7 8"},
        {",AA,A,BB,B,C,D\nAA,.9,.08,.02,0,0,0\nA,.03,.9,.05,.01,0,.01\n"
         "BB,.01,.06,.85,.06,.01,.01\nB,0,.01,.07,.8,.07,.05\nC,0,.01,.02,.12,.65,.2\n"
         "D,0,0,0,0,0,1\n",
         "AA A BB B C D"},
    };
    App *app = app_for_test();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        run(app, cases[i][0]);
        for (size_t w = 1; w < G_N_ELEMENTS(windows); w++) {
            g_autofree char *names = seating(app, windows[w], NO_STATE);
            g_assert_cmpstr(names, ==, cases[i][1]);
            check_drawing(app, windows[w]);
        }
    }
    document_abandon(app->document);
    app_free(app);
}

static void test_a_sparse_graph_is_no_row(void)
{
    App *app = app_for_test();
    run(app, "a b 1/2\na c 1/2\nb a 1/2\nb c 1/2\nc a 1/3\nc b 1/3\nc d 1/3\nd c 1/2\nd e 1/2\n"
             "e d 1\n");
    g_assert_cmpint(check_drawing(app, windows[1]), ==, SHOWS_ALL);
    document_abandon(app->document);
    app_free(app);
}

static void test_a_state_can_leave_a_line(void)
{
    App *app = app_for_test();
    run(app, "new path 5");
    g_autofree char *before = seating(app, windows[1], NO_STATE);
    g_assert_cmpstr(before, ==, "1 2 3 4 5");
    run(app, "move down");
    g_autofree char *after = seating(app, windows[1], NO_STATE);
    g_assert_cmpstr(after, ==, "2 3 4 5\n1");
    check_drawing(app, windows[1]);
    document_abandon(app->document);
    app_free(app);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("XDG_STATE_HOME", scratch_path("state"), true);
    g_test_add_func("/drawings/examples", test_examples_and_families_read_back);
    g_test_add_func("/drawings/random", test_random_chains_read_back);
    g_test_add_func("/drawings/edits", test_edits_swap_no_boxes);
    g_test_add_func("/drawings/lines", test_lines_are_straight_and_in_order);
    g_test_add_func("/drawings/leaving", test_a_state_can_leave_a_line);
    g_test_add_func("/drawings/sparse", test_a_sparse_graph_is_no_row);
    return g_test_run();
}
