#include "tui/panes/evolve/actions.h"

#include "base/argument.h"
#include "tui/panes/evolve/ranking.h"
#include "tui/widgets/map.h"

#define PAGE 10

void evolve_select(Evolve *evolve, State state)
{
    evolve->document->selected = state;
    evolve->follows_cursor = true;
    if (evolve->plotted == PLOTTED_USUAL && draft_size(evolve->document->draft) > COURSE_MAX_STATES)
        evolve->plotted = PLOTTED_SELECTED;
    evolve_refresh(evolve);
}

bool run_select(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    State state = draft_find(evolve->document->draft, argument, error);
    if (state != NO_STATE)
        evolve_select(evolve, state);
    return state != NO_STATE;
}

typedef enum {
    MOVE_UP,
    MOVE_DOWN,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_PAGE_UP,
    MOVE_PAGE_DOWN,
    MOVE_LIKELIEST,
    MOVE_COLUMN,
} CursorMove;

static State moved(const Evolve *evolve, State size, CursorMove move)
{
    static const int rows[] = {-1, 1, 0, 0, -PAGE, PAGE, 0};
    const Chain *chain = evolve_shown_chain(evolve);
    const Shape *shape = evolve_map_shape(evolve);
    State at = evolve_selected(evolve, size), passed[PAGE];
    int down = rows[move], right = (move == MOVE_RIGHT) - (move == MOVE_LEFT);
    bool is_present = chain && chain->size == size;
    if (is_present && shape && move != MOVE_LIKELIEST) {
        /* In one row, up and down take single steps, and the pages long ones. */
        if (shape->rows == 1)
            return ABS(down) == PAGE ? map_move(shape, at, 0, down / PAGE)
                                     : map_move(shape, at, right + down, 0);
        for (int i = 0; i < MAX(1, ABS(down)); i++)
            at = map_move(shape, at, right, CLAMP(down, -1, 1));
        return at;
    }
    down += right;
    if (!is_present || (move != MOVE_LIKELIEST && !evolve_is_ranked(evolve)))
        return (State)CLAMP((gint64)at + down, 0, (gint64)size - 1);
    g_autofree double *spare = NULL;
    Ranking ranking = {evolve_shares(evolve, &spare), size};
    bool in_sight = evolve->follows_cursor || ranking_place(ranking, at) < evolve->listed->len;
    size_t count = move == MOVE_LIKELIEST || !in_sight
                       ? ranking_list(ranking, NO_STATE, 1, passed, 1)
                       : ranking_list(ranking, at, down < 0 ? -1 : 1, passed, (size_t)ABS(down));
    return count ? passed[count - 1] : at;
}

bool run_cursor(void *self, const char *argument, GError **error)
{
    static const char *const moves[] = {"up",        "down",      "left",   "right", "page-up",
                                        "page-down", "likeliest", "column", NULL};
    Evolve *evolve = self;
    State size = draft_size(evolve->document->draft);
    guint move = 0;
    if (!argument_choice(":cursor", argument, moves, &move, error))
        return false;
    if (move == MOVE_COLUMN) {
        evolve->column = (evolve->column + evolve->explaining) % (evolve->crowd ? 3 : 2);
        evolve->explaining = true;
    } else if (size > 0) {
        evolve_select(evolve, moved(evolve, size, move));
    }
    return true;
}

bool run_map(void *self, const char *argument, GError **error)
{
    Evolve *evolve = self;
    const Shape *shape = evolve->document->shape;
    bool mapped = evolve_map_shape(evolve);
    if (!command_switch(argument, &mapped, error))
        return false;
    if (mapped && shape && shape->kind == SHAPE_NONE)
        return fail(error, ERROR_INPUT,
                    "This chain is no line, ring, grid or board, so it has no map.");
    evolve->view = mapped ? VIEW_MAP : VIEW_LIST;
    return true;
}
