#include "tui/panes/evolve/actions.h"
#include "tui/panes/evolve/curves.h"
#include "tui/panes/evolve/paint.h"
#include "tui/panes/evolve/words.h"
#include "tui/widgets/paragraph.h"

#include <math.h>

#define USUAL_SPEED 4
#define USUAL_SEED 1
#define USUAL_SIDES 6
#define MAX_FRAMES_A_SECOND 25
#define FRAME_ROWS 2
#define MIN_LOWER_ROWS 6 /* the plot or the trail is left out rather than squeezed */
#define GOOD_LOWER_ROWS 8

/* Another chain altogether starts from the beginning. */
static void start_afresh(Evolve *evolve)
{
    evolve->scene = SCENE_FLOW;
    evolve->playing = evolve->throwing = evolve->now_hidden = false;
    evolve->time = evolve->crowd = 0;
    evolve->column = COLUMN_NOW;
    evolve->plotted = PLOTTED_USUAL;
    evolve->document->walker = evolve->document->walker_from = NO_STATE;
    question_clear(&evolve->kept);
    g_clear_pointer(&evolve->kept_limit, values_free);
    g_clear_pointer(&evolve->ghost, moment_unref);
    g_clear_pointer(&evolve->moment, moment_unref);
}

static void document_changed(void *self)
{
    Evolve *evolve = self;
    const Document *document = evolve->document;
    if (evolve->opening != document->opening)
        start_afresh(evolve);
    if (evolve->revision != document->revision) {
        /* The trail was walked on another chain. The walker goes on from where it stands. */
        g_clear_pointer(&evolve->walker, walker_free);
        evolve_refit(evolve);
        evolve->guess = NAN;
    }
    evolve->opening = document->opening;
    evolve->revision = document->revision;
    if (!document->chain && (document->problem || draft_size(document->draft) == 0)) {
        g_clear_pointer(&evolve->moment, moment_unref);
        evolve->playing = evolve->throwing = false;
    }
    if (document->chain && !evolve->walker && evolve->scene != SCENE_FLOW)
        evolve_place_walker(evolve, document->walker, NULL);
    if (!document->chain ||
        (!evolve->job && (!evolve->moment || evolve->moment->question.chain != document->chain)))
        evolve_refresh(evolve);
}

static void *create(App *app)
{
    Evolve *evolve = g_new(Evolve, 1);
    const Settings *settings = app_settings(app);
    Document *document = app_document(app);
    *evolve = (Evolve){.app = app,
                       .document = document,
                       .opening = document->opening,
                       .revision = document->revision,
                       .speed = USUAL_SPEED,
                       .seed = settings->seed_given ? settings->seed : USUAL_SEED,
                       .chosen = g_ptr_array_new(),
                       .guess = NAN,
                       .sides = USUAL_SIDES};
    evolve_refresh(evolve);
    return evolve;
}

static void destroy(void *self)
{
    Evolve *evolve = self;
    job_drop(&evolve->job);
    job_drop(&evolve->fit_job);
    start_afresh(evolve);
    walker_free(evolve->walker);
    g_clear_pointer(&evolve->fit, fit_free);
    g_ptr_array_unref(evolve->chosen);
    g_free(evolve);
}

static void paint_nothing(const Evolve *evolve, Area area)
{
    const Document *document = evolve->document;
    Area inside = area_box(area, "distribution");
    if (draft_size(document->draft) == 0) {
        paragraph_paint(inside, 1, STYLE_PLAIN,
                        "The chain has no states. Add some in the Graph pane: press 1.");
    } else if (document->problem && !document->chain) {
        int row = paragraph_paint(inside, 1, STYLE_BAD, document->problem->message);
        paragraph_paint(inside, row + 1, STYLE_PLAIN,
                        "Mend it in the Graph pane (press 1), or undo with u.");
    } else {
        paragraph_paint(inside, 1, STYLE_FAINT, "Working…");
    }
}

static void paint_why(const Evolve *evolve, Area *area)
{
    int width = area->width - 4;
    g_autoptr(GString) text = g_string_new(NULL);
    words_for_why(evolve, width, text);
    int rows = MIN(MAX(3, paragraph_height(width, text->str)) + FRAME_ROWS, area->height / 2);
    paragraph_paint(area_box(area_cut_bottom(area, rows), "why (Tab: the next column)"), 0,
                    STYLE_PLAIN, text->str);
}

/* The height of the box that lists `items`. Seeing them all comes before the box below it. */
static int upper_rows(size_t items, int height)
{
    int wanted = (int)MIN(items, (size_t)height) + 1 + FRAME_ROWS;
    if (wanted <= height)
        return height - wanted >= MIN_LOWER_ROWS ? wanted : height;
    int lower = MAX(GOOD_LOWER_ROWS, height * 2 / 5);
    return height - lower >= GOOD_LOWER_ROWS ? height - lower : height;
}

static void paint(void *self, Area area)
{
    Evolve *evolve = self;
    const Chain *chain = evolve_shown_chain(evolve);
    Area whole = area;
    evolve->rows = (Area){0};
    if (evolve->asked_for != evolve->document->selected)
        evolve_refresh(evolve); /* the Graph pane chose another state */
    if (!chain) {
        paint_nothing(evolve, area);
        return;
    }
    if (evolve->scene == SCENE_FITTED) {
        fitted_paint(evolve, area_cut_top(&area, upper_rows(chain_edge_count(chain), area.height)));
    } else {
        if (evolve->explaining)
            paint_why(evolve, &area);
        bars_paint(evolve, area_cut_top(&area, upper_rows(chain->size, area.height)));
    }
    evolve->rows.top -= whole.top;
    if (area.height > 0 && evolve->scene == SCENE_FLOW)
        curves_paint(evolve, area);
    else if (area.height > 0)
        trail_paint(evolve, area);
}

static void status(void *self, GString *out)
{
    const Evolve *evolve = self;
    if (!evolve_shown_chain(evolve))
        return;
    if (evolve->scene == SCENE_FLOW)
        words_for_flow(evolve, out);
    else if (evolve->scene == SCENE_WALKER)
        words_for_move(evolve, false, out);
    else if (walker_steps(evolve->walker) == 0)
        g_string_append(out, "There is no trail to fit yet: press Space, or type :walk 1000.");
    else
        g_string_append(out,
                        "About 19 in 20 fits lie within ± of the truth. Walk on and it shrinks.");
}

static const char *mode_hints(void *self)
{
    const Evolve *evolve = self;
    if (!evolve->throwing)
        return NULL;
    return evolve->sides == USUAL_SIDES
               ? "h heads  t tails  1-6 the die  Space at random  ← take back  Esc done"
               : "h heads  t tails  1-9 the die  0 ten  Space at random  ← take back  Esc done";
}

static void mouse(void *self, Mouse event)
{
    Evolve *evolve = self;
    int row = event.y - evolve->rows.top;
    if (event.action == MOUSE_WHEEL_UP || event.action == MOUSE_WHEEL_DOWN)
        app_run(evolve->app, event.action == MOUSE_WHEEL_UP ? "cursor up" : "cursor down", NULL);
    else if (event.action == MOUSE_PRESS && row >= 0 && row < evolve->rows.height &&
             evolve->first_row + (size_t)row < draft_size(evolve->document->draft))
        evolve_select(evolve, (State)evolve->first_row + (State)row);
}

static guint interval(void *self)
{
    const Evolve *evolve = self;
    return evolve->playing ? 1000 / (guint)MIN(evolve->speed, MAX_FRAMES_A_SECOND) : 0;
}

/* A chain that is too large for the speed plays as fast as the worker can. */
static void tick(void *self)
{
    Evolve *evolve = self;
    g_autoptr(GError) error = NULL;
    if (evolve->job || evolve->fit_job ||
        evolve_advance(evolve, MAX(1, evolve->speed / MAX_FRAMES_A_SECOND), &error))
        return;
    evolve->playing = false;
    app_complain(evolve->app, error);
}

const PaneType evolve_pane = {
    .name = "Evolve",
    .commands = evolve_commands,
    .create = create,
    .destroy = destroy,
    .paint = paint,
    .status = status,
    .mode_hints = mode_hints,
    .key = evolve_throw_key,
    .mouse = mouse,
    .interval = interval,
    .tick = tick,
    .document_changed = document_changed,
};
