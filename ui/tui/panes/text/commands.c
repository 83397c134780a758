#include "base/argument.h"
#include "base/list.h"
#include "cipher/language.h"
#include "text/generate.h"
#include "tui/panes/text/state.h"

enum {
    MAX_STEPS = 1000,
    MAX_LINES = 50,
    SPEEDS = 6
};

guint commands_interval(const TextPane *pane)
{
    static const guint milliseconds[SPEEDS] = {2000, 1000, 500, 250, 100, 30};
    return milliseconds[pane->speed] / (pane->settings.unit == UNIT_LETTER ? 3 : 1);
}

static void go_on(TextPane *pane, size_t count)
{
    if (count > 1)
        work_write(pane, count, 0);
    else
        page_step(pane->page);
}

static void go_back(TextPane *pane, size_t count)
{
    while (count-- > 0)
        page_back(pane->page);
}

static void go_by_lines(TextPane *pane, size_t count)
{
    work_write(pane, 0, count);
}

/* Makes a move on the page. While a job prepares another page, `command` waits for that one. */
static bool move(TextPane *pane, TextAction *command, const char *argument, guint64 most,
                 void (*go)(TextPane *pane, size_t count), GError **error)
{
    guint64 count = 1;
    if (!argument_count("The count", argument, 1, most, &count, error))
        return false;
    pane->playing = false;
    if (work_defer(pane, command, argument))
        return true;
    if (pane->field)
        typing_key(pane, PRESS_ENTER);
    go(pane, count);
    focus_update(pane);
    return true;
}

static bool run_step(void *self, const char *argument, GError **error)
{
    return move(self, run_step, argument, MAX_STEPS, go_on, error);
}

static bool run_back(void *self, const char *argument, GError **error)
{
    return move(self, run_back, argument, MAX_STEPS, go_back, error);
}

static bool run_line(void *self, const char *argument, GError **error)
{
    return move(self, run_line, argument, MAX_LINES, go_by_lines, error);
}

static bool run_play(void *self, const char *argument, GError **error)
{
    return command_switch(argument, &((TextPane *)self)->playing, error);
}

static bool run_why(void *self, const char *argument, GError **error)
{
    return command_switch(argument, &((TextPane *)self)->why, error);
}

static bool run_hide(void *self, const char *argument, GError **error)
{
    return command_switch(argument, &((TextPane *)self)->hidden, error);
}

/* Reads a number from `min` to `max`, or the word for one more or one less. */
static bool read_level(const char *what, const char *argument, const char *more, const char *less,
                       guint64 min, guint64 max, guint64 *level, GError **error)
{
    if (g_str_equal(argument, more))
        *level += *level < max;
    else if (g_str_equal(argument, less))
        *level -= *level > min;
    else
        return argument_count(what, argument, min, max, level, error);
    return true;
}

static bool run_speed(void *self, const char *argument, GError **error)
{
    TextPane *pane = self;
    guint64 level = pane->speed + 1;
    if (!read_level(":speed", argument, "faster", "slower", 1, SPEEDS, &level, error))
        return false;
    pane->speed = (unsigned)level - 1;
    app_say(pane->app, "Speed %u of %d: %s %ss a second.", pane->speed + 1, SPEEDS,
            number_rounded(1000.0 / commands_interval(pane), 2).text,
            unit_names[pane->settings.unit]);
    return true;
}

static bool change(TextPane *pane, Setting setting, const char *what, const char *value,
                   GError **error)
{
    PageRecipe recipe = work_recipe(pane);
    if (!text_settings_choose(&recipe.settings, setting, what, value, error))
        return false;
    if (recipe.settings.unit != pane->settings.unit)
        recipe.controls.max_copy = 0;
    work_rewrite(pane, &recipe, false);
    return true;
}

static bool run_order(void *self, const char *argument, GError **error)
{
    TextPane *pane = self;
    guint64 order = pane->settings.order;
    return work_defer(pane, run_order, argument) ||
           (read_level(":order", argument, "up", "down", 0, NGRAMS_MAX_ORDER, &order, error) &&
            change(pane, SETTING_ORDER, ":order", number_grouped(order).text, error));
}

static bool run_smoothing(void *self, const char *argument, GError **error)
{
    TextPane *pane = self;
    const char *next = smoothing_names[(pane->settings.smoothing + 1) % SMOOTHING_COUNT];
    return work_defer(pane, run_smoothing, argument) ||
           change(pane, SETTING_SMOOTHING, ":smoothing", argument ? argument : next, error);
}

static bool run_unit(void *self, const char *argument, GError **error)
{
    TextPane *pane = self;
    return work_defer(pane, run_unit, argument) ||
           change(pane, SETTING_UNIT, ":unit",
                  argument ? argument : unit_names[!pane->settings.unit], error);
}

static bool run_epsilon(void *self, const char *argument, GError **error)
{
    return work_defer(self, run_epsilon, argument) ||
           change(self, SETTING_EPSILON, ":epsilon", argument, error);
}

static bool run_split(void *self, const char *argument, GError **error)
{
    return work_defer(self, run_split, argument) ||
           change(self, SETTING_SPLIT, ":split", argument, error);
}

static bool run_temperature(void *self, const char *argument, GError **error)
{
    static const double stops[] = {0, 0.25, 0.5, 0.75, 1, 1.5, 2, 4};
    if (work_defer(self, run_temperature, argument))
        return true;
    PageRecipe recipe = work_recipe(self);
    double now = recipe.controls.temperature, *next = &recipe.controls.temperature;
    if (g_str_equal(argument, "up")) {
        for (size_t i = G_N_ELEMENTS(stops); i > 0 && stops[i - 1] > now; i--)
            *next = stops[i - 1];
    } else if (g_str_equal(argument, "down")) {
        for (size_t i = 0; i < G_N_ELEMENTS(stops) && stops[i] < now; i++)
            *next = stops[i];
    } else if (!argument_real(":temperature", argument, 0, GENERATE_MAX_TEMPERATURE, next, error)) {
        return false;
    }
    work_rewrite(self, &recipe, false);
    return true;
}

static bool run_copy(void *self, const char *argument, GError **error)
{
    guint64 limit = 0;
    if (!g_str_equal(argument, "off") &&
        !argument_count(":copy", argument, 1, GENERATE_MAX_TOKENS, &limit, error))
        return false;
    if (work_defer(self, run_copy, argument))
        return true;
    PageRecipe recipe = work_recipe(self);
    recipe.controls.max_copy = limit;
    work_rewrite(self, &recipe, false);
    return true;
}

static bool run_seed(void *self, const char *argument, GError **error)
{
    if (work_defer(self, run_seed, argument))
        return true;
    PageRecipe recipe = work_recipe(self);
    guint64 seed = recipe.seed + 1;
    if (!argument_count(":seed", argument, 0, G_MAXUINT64, &seed, error))
        return false;
    recipe.seed = seed;
    work_rewrite(self, &recipe, false);
    return true;
}

static bool run_restart(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    if (!work_defer(self, run_restart, argument)) {
        PageRecipe recipe = work_recipe(self);
        work_rewrite(self, &recipe, true);
    }
    return true;
}

/* Without words, the field opens with the unfinished line. */
static bool run_type(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    TextPane *pane = self;
    PageLine *current = page_current(pane->page);
    const char *unfinished = line_is_ended(current->line) ? "" : current->line->typed;
    typing_open(pane, argument ? argument : unfinished);
    return true;
}

static bool put_line(TextPane *pane, const char *words, Origin origin)
{
    pane->playing = false;
    typing_close(pane);
    page_begin(pane->page, words, origin);
    focus_update(pane);
    return true;
}

static bool run_begin(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    return work_defer(self, run_begin, argument) ||
           put_line(self, argument ? argument : "", ORIGIN_DRAWN);
}

static bool run_score(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    return work_defer(self, run_score, argument) || put_line(self, argument, ORIGIN_SCORED);
}

void commands_put_line(TextPane *pane, const char *words, Origin origin)
{
    (origin == ORIGIN_SCORED ? run_score : run_begin)(pane, words, NULL);
}

static bool run_take(void *self, const char *argument, GError **error)
{
    TextPane *pane = self;
    if (!pane->field)
        run_type(pane, argument, error);
    typing_key(pane, PRESS_TAB);
    return true;
}

static bool run_select(void *self, const char *argument, GError **error)
{
    TextPane *pane = self;
    Focus *focus = &pane->focus;
    if (work_defer(pane, run_select, argument))
        return true;
    if (g_str_equal(argument, "+1")) {
        focus->selected += focus->selected + 1 < focus->offer.ranked;
    } else if (g_str_equal(argument, "-1")) {
        focus->selected = MIN(MAX(focus->selected, 1), MAX(focus->offer.ranked, 1)) - 1;
    } else {
        g_autoptr(Line) word = line_new(pane->page->estimator, argument);
        bool end = g_str_equal(argument, "END") || word->length == 0;
        size_t index = offer_find(&focus->offer, end ? TOKEN_END : word->tokens[0]);
        if (index == SIZE_MAX)
            return fail(error, ERROR_INPUT, "\"%s\" cannot come here. Choose from the list.",
                        argument);
        focus->selected = index;
    }
    return true;
}

static bool run_contain(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    if (!work_defer(self, run_contain, argument))
        work_search(self, argument, 0, 0);
    return true;
}

static bool run_length(void *self, const char *argument, GError **error)
{
    g_autofree char *range = g_strdelimit(g_strdup(argument), "- ", ';');
    g_auto(GStrv) bounds = list_split(range, LIST_OF_NUMBERS);
    if (!bounds[0] || g_strv_length(bounds) > 2)
        return fail(error, ERROR_USAGE, ":length takes a number of tokens, or a range as in 5-12.");
    guint64 min = 0, max = 0;
    if (!argument_count(":length", bounds[0], 1, GENERATE_MAX_TOKENS, &min, error) ||
        !argument_count(":length", bounds[bounds[1] != NULL], 1, GENERATE_MAX_TOKENS, &max, error))
        return false;
    if (!work_defer(self, run_length, argument))
        work_search(self, NULL, min, max);
    return true;
}

static bool run_compare(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    if (!work_defer(self, run_compare, argument))
        work_compare(self);
    return true;
}

static bool run_graph(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    if (!work_defer(self, run_graph, argument))
        work_graph(self);
    return true;
}

static bool run_rival(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    g_autofree char *path = typed_source(argument);
    if (!work_defer(self, run_rival, argument))
        work_rival(self, path);
    return true;
}

static bool run_save(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    TextPane *pane = self;
    g_autofree char *path = typed_path(argument);
    if (!work_defer(pane, run_save, argument))
        work_save(pane, path);
    return true;
}

bool commands_is_saving(const TextPane *pane)
{
    return (pane->job && pane->saving) || work_is_waiting(pane, run_save);
}

/* Opening drops the work on the old source, but not a save. */
static bool open_source(void *self, const char *path, G_GNUC_UNUSED GError **error)
{
    if (!commands_is_saving(self) || !work_defer(self, open_source, path))
        work_open(self, path, NULL);
    return true;
}

bool commands_open(void *self, const char *path, const char *column, GError **error)
{
    TextPane *pane = self;
    g_free(pane->column);
    pane->column = g_strdup(column);
    return open_source(pane, path, error);
}

static bool run_language(void *self, const char *argument, G_GNUC_UNUSED GError **error)
{
    if (!commands_is_saving(self) || !work_defer(self, run_language, argument))
        work_open(self, NULL, argument);
    return true;
}

const Command text_commands[] = {
    {"step", "[N]", "Right", "next", "draw the next word", run_step, 0},
    {"back", "[N]", "Left", "back", "take a word back", run_back, 0},
    {"play", "[on|off]", "Space", "play", "keep drawing, or pause", run_play, 0},
    {"type", "[WORDS]", "i", "type", "type a beginning, with predictions", run_type, 0},
    {"order", "N", "+:up -:down", "order", "how many words are remembered", run_order, 0},
    {"why", "[on|off]", "w", "why", "work the selected probability out", run_why, 0},
    {"smoothing", "[none|add|kneser-ney]", "s", "smoothing", "give unseen words a chance",
     run_smoothing, 0},
    {"line", "[N]", "Enter", "line", "draw to the end of the line", run_line, 0},
    {"unit", "[word|letter]", "l", "letters", "model words or letters", run_unit, 0},
    {"compare", NULL, "c", "compare", "compare orders on held-back text", run_compare, 0},
    {"graph", NULL, "g", "graph", "open the model as a chain in Graph", run_graph, 0},
    {"temperature", "T", "]:up [:down", "temperature", "below 1 is tamer, above 1 wilder",
     run_temperature, 0},
    {"copy", "N", "m", NULL, "copy at most N words in a row, or off", run_copy, 0},
    {"seed", "[N]", "r", "reseed", "write the lines with other random numbers", run_seed, 0},
    {"restart", NULL, "x", NULL, "clear the page", run_restart, 0},
    {"select", "WORD", "Up:-1 Down:+1", NULL, "select a word of the distribution", run_select, 0},
    {"hide", "[on|off]", "h", NULL, "hide the probabilities, for a guess", run_hide, 0},
    {"speed", "N", ">:faster <:slower", NULL, "the pace of playing, 1 to 6", run_speed, 0},
    {"take", NULL, NULL, NULL, "type the selected prediction, as Tab does", run_take, 0},
    {"begin", "[WORDS]", NULL, NULL, "start a line with these words", run_begin, 0},
    {"score", "WORDS", "p", NULL, "the probability of a whole line", run_score, 0},
    {"contain", "WORDS", "f", NULL, "write a line that has these words", run_contain, 0},
    {"length", "MIN-MAX", NULL, NULL, "write a line of so many words", run_length, 0},
    {"rival", "FILE", NULL, NULL, "is this line likelier under another text?", run_rival,
     COMPLETE_FILES},
    {"epsilon", "E", NULL, NULL, "smooth by adding E to every count", run_epsilon, 0},
    {"split", "auto|lines|sentences", NULL, NULL, "what counts as one sequence", run_split, 0},
    {"language", LANGUAGE_CODES("|", "|"), NULL, NULL, "use a shipped language's word pairs",
     run_language, 0},
    {"save", "FILE", "C-s", NULL, "save the model; as ARPA if FILE is *.arpa", run_save,
     COMMAND_WRITES | COMPLETE_FILES},
    {0},
};
