#include "tui/panes/graph/filling.h"

#include "tui/panes/graph/cursor.h"
#include "tui/panes/graph/edits.h"
#include "tui/panes/graph/question.h"

bool filling_is_on(const GraphPane *pane)
{
    return pane->filling && pane->focus == PANEL_MATRIX && draft_size(pane->document->draft) > 0;
}

static bool goes_on(Key key)
{
    return key == PRESS_TAB || key == PRESS_ENTER || key == ' ';
}

static Spot arrow_step(Key key)
{
    return (Spot){(key == PRESS_RIGHT) - (key == PRESS_LEFT),
                  (key == PRESS_DOWN) - (key == PRESS_UP)};
}

bool filling_ends_number(Key key)
{
    Spot step = arrow_step(key);
    return goes_on(key) || key == PRESS_SHIFT_TAB || step.x || step.y;
}

/* After the last cell the cursor goes to the first row that needs mending, if there is one. */
static void finish(GraphPane *pane)
{
    State size = draft_size(pane->document->draft);
    for (State from = 0; from < size; from++) {
        NumberText fault = drawing_fault(&pane->drawing, pane->document, from);
        if (*fault.text) {
            cursor_set(pane, cursor_on_cell(from, 0));
            app_say(pane->app,
                    "The row of %s has %s, and needs 1. Type it again, or = rescales it.",
                    draft_name(pane->document->draft, from), fault.text);
            return;
        }
    }
    pane->filling = false;
    app_say(pane->app,
            "Every row sums to 1. Alt-2 runs the chain, a analyses it, Ctrl-S saves it.");
}

void filling_move(GraphPane *pane, Key key)
{
    State last = draft_size(pane->document->draft) - 1;
    Cursor at = cursor_get(pane);
    Spot step = arrow_step(key);
    bool on = goes_on(key), in_start = at.from == DRAFT_START;
    pane->filling = true;
    if (step.x || step.y)
        cursor_move(pane, step);
    else if (at.to != (on ? last : 0))
        cursor_move(pane, (Spot){on ? 1 : -1, 0});
    else if (on && in_start)
        pane->filling = false;
    else if (on && at.from == last)
        finish(pane);
    else if (on)
        cursor_set(pane, cursor_on_cell(at.from + 1, 0));
    else if (at.from != 0)
        cursor_set(pane, cursor_on_cell(in_start ? last : at.from - 1, last));
}

static bool is_digit(Key key)
{
    return key >= '0' && key <= '9';
}

bool filling_takes_key(void *self, Key key)
{
    const GraphPane *pane = self;
    if (is_digit(key))
        return pane->focus == PANEL_MATRIX || draft_size(pane->document->draft) == 0;
    return filling_is_on(pane) && (goes_on(key) || key == PRESS_SHIFT_TAB || key == '*' ||
                                   key == PRESS_BACKSPACE || key == PRESS_ESCAPE);
}

void filling_key(GraphPane *pane, Key key)
{
    if (is_digit(key) || key == '*') {
        question_ask(pane, draft_size(pane->document->draft) > 0 ? ASK_CHANCE : ASK_STATES);
        question_key(pane, key);
    } else if (key == PRESS_ESCAPE) {
        pane->filling = pane->sized = false;
        pane->focus = PANEL_GRAPH;
    } else {
        filling_move(pane, key);
    }
}

const char *filling_hints(void *self)
{
    const GraphPane *pane = self;
    if (draft_size(pane->document->draft) == 0)
        return "1-9 how many states  Enter their names";
    if (filling_is_on(pane))
        return "Tab/Enter next  Esc done  Shift-Tab back  * the rest  + size, names";
    return pane->focus == PANEL_MATRIX ? "0-9 type  Alt-digit pane" : NULL;
}
