/* The distribution of one token, in the order in which it is shown and drawn from. */
#pragma once

#include "text/line.h"

#define OFFER_RANKED 60

typedef struct {
    double temperature;
    size_t max_copy; /* 0 for no limit */
} Controls;

typedef struct {
    Context context;
    GArray *choices; /* of Choice: the likeliest by rank, then the others by token */
    size_t ranked;
    double total;   /* below 1 where smoothing leaves some to what cannot be written */
    size_t barred;  /* choices left out because they would copy too much */
    bool shortened; /* all were, so a shorter context stands in */
    bool reshaped;  /* the probabilities are no longer the model's own */
} Offer;

/* What may be drawn as the token numbered `index`. It is never empty. */
Offer offer_for_draw(Line *line, size_t index, const Controls *controls);

/* The likeliest tokens after the line that begin with `prefix`. */
Offer offer_for_typing(const Line *line, const char *prefix);

void offer_clear(Offer *offer);

static inline Choice offer_choice(const Offer *offer, size_t index)
{
    return g_array_index(offer->choices, Choice, index);
}

/* The index of the choice whose slice of [0, 1) holds the point. */
size_t offer_pick(const Offer *offer, double point);

/* The index of a token among the choices, or SIZE_MAX. */
size_t offer_find(const Offer *offer, Token token);
