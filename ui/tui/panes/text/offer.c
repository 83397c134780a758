#include "tui/panes/text/offer.h"

#include "text/predict.h"
#include "text/source.h"

/* Leaves out what cannot be written, and returns how many of those would have copied. */
static size_t keep_allowed(GArray *choices, Line *line, size_t max_copy)
{
    bool at_limit = max_copy > 0 && line->length >= max_copy &&
                    source_find(line->estimator->model, line->tokens + line->length - max_copy,
                                max_copy) != POSITION_NONE;
    Choice *all = (Choice *)choices->data;
    guint kept = 0;
    size_t barred = 0;
    /* Only what has followed the last token can carry a copy on. */
    const Ngrams *ngrams = line->estimator->ngrams;
    GramId last = at_limit && ngrams->order > 0
                      ? ngrams_child(ngrams, GRAM_ROOT, line->tokens[line->length - 1])
                      : GRAM_ROOT;
    GramId follower = ngrams_begin(ngrams, last), end = at_limit ? ngrams_end(ngrams, last) : 0;
    for (guint i = 0; i < choices->len; i++) {
        if (all[i].token == TOKEN_UNKNOWN || (all[i].token == TOKEN_END && line->length == 0))
            continue;
        while (follower < end && ngrams->grams[follower].token < all[i].token)
            follower++;
        if (follower < end && ngrams->grams[follower].token == all[i].token &&
            line_would_copy(line, all[i].token, max_copy))
            barred++;
        else
            all[kept++] = all[i];
    }
    g_array_set_size(choices, kept);
    return barred;
}

static int compare_tokens(const void *a, const void *b)
{
    return (int)((const Choice *)a)->token - (int)((const Choice *)b)->token;
}

/* Ranking a whole vocabulary for each word would be too slow to play. */
static void rank_likeliest(Offer *offer)
{
    g_autoptr(GArray) best = choices_best(offer->choices, OFFER_RANKED);
    g_autoptr(GArray) taken = g_array_copy(best);
    g_array_sort(taken, compare_tokens);
    Choice *all = (Choice *)offer->choices->data;
    for (guint i = offer->choices->len, gaps = 0; i-- > 0;) {
        if (gaps < taken->len &&
            all[i].token == g_array_index(taken, Choice, taken->len - 1 - gaps).token)
            gaps++;
        else
            all[i + gaps] = all[i];
    }
    memcpy(all, best->data, best->len * sizeof *all);
    offer->ranked = best->len;
}

Offer offer_for_draw(Line *line, size_t index, const Controls *controls)
{
    const Estimator *estimator = line->estimator;
    Offer offer = {.context = line_context(line, index),
                   .choices = g_array_new(false, false, sizeof(Choice))};
    size_t length = line->length;
    Token drawn = index < length ? line->tokens[index] : TOKEN_START;
    line->length = index;
    for (;; offer.context.gram = estimator->ngrams->grams[offer.context.gram].shorter) {
        estimator_choices(estimator, offer.context, offer.choices);
        offer.barred = keep_allowed(offer.choices, line, controls->max_copy);
        if (offer.choices->len > 0) /* the empty context always leaves some */
            break;
        offer.shortened = true;
    }
    line->length = length;
    if (index < length)
        line->tokens[index] = drawn;
    offer.reshaped = offer.barred > 0 || controls->temperature != 1;
    if (offer.reshaped)
        choices_temper(offer.choices, controls->temperature);
    rank_likeliest(&offer);
    for (size_t i = 0; i < offer.choices->len; i++)
        offer.total += offer_choice(&offer, i).probability;
    return offer;
}

Offer offer_for_typing(const Line *line, const char *prefix)
{
    Offer offer = {.context = line_context(line, line->length)};
    offer.choices = predict_next(line->estimator, &offer.context, prefix, OFFER_RANKED);
    offer.ranked = offer.choices->len;
    return offer;
}

void offer_clear(Offer *offer)
{
    g_clear_pointer(&offer->choices, g_array_unref);
    *offer = (Offer){0};
}

size_t offer_pick(const Offer *offer, double point)
{
    return choices_pick(offer->choices, point * offer->total);
}

size_t offer_find(const Offer *offer, Token token)
{
    for (size_t i = 0; i < offer->choices->len; i++)
        if (offer_choice(offer, i).token == token)
            return i;
    return SIZE_MAX;
}
