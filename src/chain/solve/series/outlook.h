/* The rest of a series in doubles from where its terms are heading: only where it can be proved.
 * The terms must not grow. */
#pragma once

#include "chain/solve/series/series.h"

typedef struct {
    Vector *rate;   /* what the terms tend to, on average over a period */
    guint64 period; /* of the classes that are never left */

    /* Until the set is left, or the likeliest state of such a class is reached. */
    Vector *passing; /* the total, from the latest term on */
    Wide longest;    /* the most steps, on average */
} Outlook;

/* NULL if it cannot be solved for. */
Outlook *outlook_new(const Series *series);
void outlook_free(Outlook *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outlook, outlook_free)

/* Finishes the series if so many terms are left that the way there does not show. No term may have
 * been added since the outlook was made. */
bool outlook_finish_far(const Outlook *outlook, Series *series);

/* Finishes it if the terms have settled. `recent` is the sum of the latest `count`, a number of
 * periods that divides what is left. Without an outlook they can only settle at 0. */
bool outlook_finish_settled(const Outlook *outlook, Series *series, const Vector *recent,
                            guint64 count);
