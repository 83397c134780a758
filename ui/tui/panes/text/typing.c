#include "text/predict.h"
#include "text/tokens.h"
#include "tui/panes/text/state.h"

void typing_open(TextPane *pane, const char *text)
{
    typing_close(pane);
    pane->playing = false;
    pane->field = text_field_new(text, false);
    focus_update(pane);
}

void typing_close(TextPane *pane)
{
    g_clear_pointer(&pane->field, text_field_free);
    g_clear_pointer(&pane->typed, line_free);
}

static Offer predict_from(TextPane *pane, size_t prefix)
{
    const char *text = pane->field->text->str;
    g_autofree char *whole = g_strndup(text, prefix);
    line_free(pane->typed);
    pane->typed = line_new(pane->page->estimator, whole);
    pane->prefix = prefix;
    return offer_for_typing(pane->typed, text + prefix);
}

/* The last word counts as finished once it is its own likeliest completion. */
Offer typing_predict(TextPane *pane)
{
    const GString *text = pane->field->text;
    const char *prefix = predict_unfinished(text->str);
    if (pane->settings.unit == UNIT_LETTER || !*prefix)
        return predict_from(pane, text->len);
    Offer offer = predict_from(pane, (size_t)(prefix - text->str));
    g_autoptr(Line) word = line_new(pane->page->estimator, prefix);
    if (offer.ranked == 0 || word->length == 0 || offer_choice(&offer, 0).token != word->tokens[0])
        return offer;
    offer_clear(&offer);
    return predict_from(pane, text->len);
}

static void keep(TextPane *pane, Origin origin)
{
    g_autofree char *words = g_strdup(pane->field->text->str);
    typing_close(pane);
    commands_put_line(pane, words, origin);
}

static void take(TextPane *pane)
{
    const Focus *focus = &pane->focus;
    if (focus->offer.ranked == 0)
        return;
    Token token = offer_choice(&focus->offer, focus->selected).token;
    if (token == TOKEN_END) {
        keep(pane, ORIGIN_SCORED);
        return;
    }
    g_autoptr(GString) text = g_string_new_len(pane->field->text->str, (gssize)pane->prefix);
    Span word = predict_spelling(pane->page->estimator, focus->offer.context, token);
    bool spaced = pane->settings.unit == UNIT_WORD &&
                  !character_is_unspaced(character_at(word.begin, word.end));
    if (spaced && pane->prefix == pane->field->text->len && text->len > 0 &&
        text->str[text->len - 1] != ' ')
        g_string_append_c(text, ' ');
    span_append(text, word);
    text_field_set(pane->field, g_string_append(text, spaced ? " " : "")->str);
}

void typing_key(TextPane *pane, Key key)
{
    Focus *focus = &pane->focus;
    switch (key) {
    case PRESS_UP:
        focus->selected -= focus->selected > 0;
        return;
    case PRESS_DOWN:
        focus->selected += focus->selected + 1 < focus->offer.ranked;
        return;
    case PRESS_TAB:
        take(pane);
        break;
    case PRESS_ENTER:
        if (pane->field->text->len > 0)
            keep(pane, ORIGIN_DRAWN);
        else
            typing_close(pane);
        break;
    case PRESS_ESCAPE:
        typing_close(pane);
        break;
    default:
        text_field_key(pane->field, key);
    }
    focus_update(pane);
}
