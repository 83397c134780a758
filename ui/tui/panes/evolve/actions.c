#include "tui/panes/evolve/actions.h"

#include "base/argument.h"
#include "tui/panes/evolve/curves.h"

#include <math.h>

#define USUAL_CROWD 1000
#define PAGE 10

static bool run_crowd(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    bool shown = evolve->crowd && evolve->scene == SCENE_FLOW;
    if (command_switch(argument, &shown, NULL))
        evolve->crowd = !shown ? 0 : evolve->crowd ? evolve->crowd : USUAL_CROWD;
    else if (!argument_count("The number of walkers", argument, 0, MOMENT_MAX_CROWD, &evolve->crowd,
                             error))
        return false;
    if (!evolve->crowd && evolve->column == COLUMN_WALKERS)
        evolve->column = COLUMN_NOW;
    return evolve_show_flow(evolve);
}

static bool run_keep(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    const LongRun *run = evolve->document->long_run;
    bool keeps = evolve->kept.chain;
    if (!command_switch(argument, &keeps, error))
        return false;
    question_clear(&evolve->kept);
    g_clear_pointer(&evolve->kept_limit, values_free);
    g_clear_pointer(&evolve->ghost, moment_unref);
    if (keeps) {
        if (!(evolve->kept.chain = evolve_chain(evolve, error)))
            return false;
        evolve->kept.start = chain_parse_start(evolve->kept.chain, NULL, NULL);
        evolve->kept_limit = run && run->limit ? values_copy(run->limit) : NULL;
        app_say(evolve->app, "Kept as a ghost (◇). Now edit the chain, or start elsewhere with s.");
    }
    return evolve_show_flow(evolve);
}

static bool run_why(void *self, const char *argument, GError **error)
{
    static const char *const choices[] = {"now", "limit", "walkers", "on", "off", NULL};
    enum {
        ON = COLUMN_WALKERS + 1,
        OFF
    };
    Evolve *evolve = self;
    guint choice = evolve->explaining ? OFF : ON;
    if (!argument_choice(":why", argument, choices, &choice, error))
        return false;

    evolve->explaining = choice != OFF;
    if (choice >= ON)
        return true;
    evolve->column = (Column)choice;
    return choice != COLUMN_WALKERS || run_crowd(self, "on", error);
}

static bool run_hide(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    bool everything = g_strcmp0(argument, "all") == 0;
    bool hidden = everything || evolve->document->hidden;
    if (!everything && !command_switch(argument, &hidden, error))
        return false;
    if (hidden && !evolve->document->hidden)
        evolve->guess = NAN;
    evolve->document->hidden = hidden;
    evolve->now_hidden = everything;
    return true;
}

static bool run_guess(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    evolve->guessed = evolve_selected(evolve, draft_size(evolve->document->draft));
    return argument_real("A guess at the limit", argument, 0, 1, &evolve->guess, error);
}

void evolve_select(Evolve *evolve, State state)
{
    evolve->document->selected = state;
    evolve_refresh(evolve);
}

static State likeliest(const Evolve *evolve)
{
    const Values *now = evolve->moment ? evolve->moment->now : NULL;
    State best = 0;
    for (State state = 1; now && state < now->count; state++)
        best = now->real[state] > now->real[best] ? state : best;
    return best;
}

static bool run_select(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    State state = draft_find(evolve->document->draft, argument, error);
    if (state != NO_STATE)
        evolve_select(evolve, state);
    return state != NO_STATE;
}

static bool run_cursor(void *self, const char *argument, GError **error)
{
    static const char *const moves[] = {"up",        "down",   "page-up", "page-down",
                                        "likeliest", "column", NULL};
    Evolve *evolve = self;
    State size = draft_size(evolve->document->draft);
    gint64 at = evolve_selected(evolve, size);
    gint64 places[] = {at - 1, at + 1, at - PAGE, at + PAGE, likeliest(evolve)};
    guint move = 0;
    if (!argument_choice(":cursor", argument, moves, &move, error))
        return false;
    if (move == G_N_ELEMENTS(places)) {
        evolve->column = (evolve->column + evolve->explaining) % (evolve->crowd ? 3 : 2);
        evolve->explaining = true;
    } else if (size > 0) {
        evolve_select(evolve, (State)CLAMP(places[move], 0, (gint64)size - 1));
    }
    return true;
}

/* The start is part of the chain, so that both panes agree on the limit and undo brings it back. */
static bool run_from(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    g_autoptr(Chain) chain = evolve_chain(evolve, error);
    if (!chain)
        return false;
    g_autoptr(Values) start = chain_parse_start(
        chain, argument ? argument : chain->names[evolve_selected(evolve, chain->size)], error);
    if (!start)
        return false;
    Draft *changed = draft_copy(evolve->document->draft);
    draft_clear_row(changed, DRAFT_START);
    for (State state = 0; state < chain->size; state++)
        if (start->real[state] > 0 && start->exact)
            draft_set_fraction(changed, DRAFT_START, state, start->exact + state);
        else if (start->real[state] > 0)
            draft_set_real(changed, DRAFT_START, state, start->real[state]);
    evolve->document->walker = NO_STATE;
    document_edit(evolve->document, changed);
    return true;
}

static bool choose_plotted(Evolve *evolve, const Chain *chain, const bool *set, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (State state = 0; state < chain->size; state++) {
        if (set && !set[state])
            continue;
        if (names->len == COURSE_MAX_STATES)
            return fail(error, ERROR_USAGE, "The plot holds %d states; choose them with Enter.",
                        COURSE_MAX_STATES);
        g_ptr_array_add(names, g_strdup(chain->names[state]));
    }
    g_ptr_array_unref(evolve->chosen);
    evolve->chosen = g_steal_pointer(&names);
    evolve->plotted = PLOTTED_CHOSEN;
    return evolve_show_flow(evolve);
}

static bool run_plot(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    g_autoptr(Chain) chain = evolve_chain(evolve, error);
    if (!chain)
        return false;
    if (!argument)
        argument = evolve_plotted(evolve, chain).count > 1 || evolve->plotted == PLOTTED_CHOSEN
                       ? "selected"
                       : "all";
    if (strcmp(argument, "selected") == 0) {
        evolve->plotted = PLOTTED_SELECTED;
        return evolve_show_flow(evolve);
    }
    if (strcmp(argument, "all") == 0)
        return choose_plotted(evolve, chain, NULL, error);
    g_autofree bool *set = chain_parse_set(chain, argument, error);
    return set && choose_plotted(evolve, chain, set, error);
}

static bool run_pin(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    g_autoptr(Chain) chain = evolve_chain(evolve, error);
    if (!chain)
        return false;
    State state =
        argument ? chain_find(chain, argument, error) : evolve_selected(evolve, chain->size);
    if (state == NO_STATE)
        return false;
    StateChoice plotted = evolve_plotted(evolve, chain);
    bool follows =
        plotted.count == 1 && (evolve->plotted != PLOTTED_CHOSEN || !evolve->chosen->len);
    g_autofree bool *set = g_new0(bool, chain->size);
    for (size_t i = 0; i < plotted.count; i++)
        set[plotted.states[i]] = true;
    set[state] = follows || !set[state];
    app_say(evolve->app, set[state] ? "%s stays in the plot." : "%s is out of the plot.",
            chain->names[state]);
    return choose_plotted(evolve, chain, set, error);
}

static bool run_saveplot(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    g_autofree char *path = typed_path(argument);
    if (!evolve->moment)
        return fail(error, ERROR_INPUT, "There is no plot yet.");
    evolve_show_flow(evolve);
    if (!curves_save(evolve, path, error))
        return false;
    app_say(evolve->app, "Wrote the plot to %s.", path);
    return true;
}

const Command evolve_commands[] = {
    {"step", "[N]", "Right", "step", "one step on, or N", run_step, 0},
    {"back", "[N]", "Left", "back", "one step back, or N", run_back, 0},
    {"play", "[on|off]", "Space", "play", "play or pause", run_play, 0},
    {"go goto", "T", "g", "go", "go to any time, 1e15 too", run_go, 0},
    {"crowd walkers", "[N]", "m", "crowd", "many walkers beside the exact values", run_crowd, 0},
    {"walker", "[STATE]", "v", "walker", "show one walker, or set it down", run_walker,
     COMMAND_SHARED | COMPLETE_STATES},
    {"keep", "[on|off]", "k", "keep", "keep a ghost to compare with", run_keep, 0},
    {"why", "[now|limit|walkers|on|off]", "w", "why", "explain the selected number", run_why, 0},
    {"hide", "[on|off|all]", "h", "hide", "hide the limit, or all, to be guessed", run_hide, 0},
    {"from", "[START]", "s", "start here", "start in a state, or from 0.3,0.7", run_from,
     COMPLETE_STATES},
    {"guess", "P", "G", NULL, "note a guess at the selected limit", run_guess, 0},
    {"cursor", "up|down|page-up|page-down|likeliest|column",
     "Up:up Down:down PgUp:page-up PgDn:page-down l:likeliest Tab:column", NULL,
     "select another state or column", run_cursor, 0},
    {"select", "STATE", "/", NULL, "select a state by its name", run_select, COMPLETE_STATES},
    {"plot", "[STATES]", "p", NULL, "plot a,b or all or selected", run_plot, COMPLETE_STATES},
    {"pin", "[STATE]", "Enter", NULL, "put a state in the plot, or take it out", run_pin,
     COMPLETE_STATES},
    {"speed", "N", "+:faster -:slower", NULL, "steps a second when playing", run_speed,
     COMMAND_SHARED},
    {"restart", NULL, "Home", NULL, "back to the start", run_restart, 0},
    {"walk", "[N]", ".", NULL, "move the walker at random", run_walk, COMMAND_SHARED},
    {"unwalk", "[N]", ",", NULL, "take back the walker's move", run_unwalk, COMMAND_SHARED},
    {"wander", "[on|off]", "W", NULL, "let the walker go on by itself", run_wander, COMMAND_SHARED},
    {"throw", "[FACES]", "D", "dice", "move it by real coins (h t) or dice (1-6)", run_throw,
     COMMAND_SHARED},
    {"dice", "SIDES", NULL, NULL, "use a die with other than six sides", run_dice, COMMAND_SHARED},
    {"refit", "[N]", "f", "fit back", "fit its trail, or a new one of N steps", run_refit, 0},
    {"seed", "N", NULL, NULL, "other random draws", run_seed, COMMAND_SHARED},
    {"saveplot", "FILE", "e", NULL, "write the plot as .svg or .csv", run_saveplot,
     COMMAND_WRITES | COMPLETE_FILES},
    {0},
};
