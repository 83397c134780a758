#include "text/predict.h"
#include "tui/panes/text/state.h"

#include <math.h>

void focus_clear(Focus *focus)
{
    offer_clear(&focus->offer);
    g_free(focus->product);
    g_free(focus->result);
    *focus = (Focus){.drawn = NOT_DRAWN, .point = NAN};
}

void focus_update(TextPane *pane)
{
    Focus *focus = &pane->focus;
    focus_clear(focus);
    if (pane->field) {
        focus->offer = typing_predict(pane);
        focus->line = pane->typed;
        focus->index = pane->typed->length;
    } else {
        PageLine *current = page_current(pane->page);
        Line *line = focus->line = current->line;
        bool has_drawn = line->length > line->typed_length,
             by_chance = current->origin == ORIGIN_DRAWN;
        focus->index = line->length - has_drawn;
        focus->offer = offer_for_draw(line, focus->index,
                                      by_chance ? &pane->page->controls : &(Controls){1, 0});
        if (has_drawn)
            focus->drawn = offer_find(&focus->offer, line->tokens[focus->index]);
        if (has_drawn && by_chance)
            focus->point = page_point(pane->page, current, focus->index);
        if (focus->drawn != NOT_DRAWN)
            focus->selected = focus->drawn;
    }
    explain_line(focus->line, &focus->product, &focus->result);
    pane->first_choice = 0;
}

NumberText focus_point(const Focus *focus)
{
    NumberText text;
    for (int digits = 2; digits <= 9; digits++) {
        double scale = pow(10, digits), cut = floor(focus->point * scale) / scale;
        g_snprintf(text.text, sizeof text.text, "0.%0*.0f", digits, cut * scale);
        if (offer_pick(&focus->offer, cut) == focus->drawn)
            break;
    }
    return text;
}

static void append_name(GString *out, const Line *line, Context context, Token token)
{
    Span spelling = predict_spelling(line->estimator, context, token);
    if (token == TOKEN_END)
        g_string_append(out, "END");
    else if (*spelling.begin == ' ')
        g_string_append(out, "␣");
    else
        span_append(out, spelling);
}

char *focus_name(const Focus *focus, Token token)
{
    GString *name = g_string_new("");
    append_name(name, focus->line, focus->offer.context, token);
    return g_string_free(name, false);
}

char *line_memory(const Line *line, size_t index, unsigned count)
{
    GString *out = g_string_new(count > index ? "START" : "");
    for (size_t i = index - MIN(count, index); i < index; i++) {
        if (out->len > 0 && (line->estimator->settings.unit == UNIT_WORD || i == 0))
            g_string_append_c(out, ' ');
        if (line->tokens[i] == TOKEN_UNKNOWN)
            span_append(out, line_typed_token(line, i));
        else
            append_name(out, line, line_context(line, i), line->tokens[i]);
    }
    return g_string_free(out, false);
}
