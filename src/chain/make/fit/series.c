#include "chain/make/fit/series.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
    double value;
    size_t count;
} Repeated;

static int by_value(const void *a, const void *b)
{
    double x = ((const Repeated *)a)->value, y = ((const Repeated *)b)->value;
    return (x > y) - (x < y);
}

GArray *series_even_cuts(const Sequences *series, const double *value, size_t bins)
{
    size_t kinds = vocabulary_limit(series->vocabulary) - TOKEN_FIRST;
    g_autofree Repeated *sorted = g_new0(Repeated, kinds + 1);
    for (size_t i = 0; i < series->tokens->len; i++) {
        Token token = sequences_tokens(series)[i];
        if (token != TOKEN_START)
            sorted[token - TOKEN_FIRST] =
                (Repeated){value[token], sorted[token - TOKEN_FIRST].count + 1};
    }
    qsort(sorted, kinds, sizeof *sorted, by_value);

    /* Each bin takes its share of what is left, so one common value does not use up the others. */
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(double));
    size_t left = sequences_symbol_count(series), held = sorted[0].count;
    for (size_t i = 1; i < kinds && bins > 1; held += sorted[i++].count) {
        bool full = (2 * held + sorted[i].count) * bins >= 2 * left || kinds - i < bins;
        if (!full || sorted[i].value == sorted[i - 1].value)
            continue;
        g_array_append_val(cuts, sorted[i].value);
        left -= held;
        held = 0;
        bins--;
    }
    return cuts;
}

static void add_symbol(Sequences *sequences, const char *name)
{
    vocabulary_add(sequences->vocabulary, name, strlen(name));
}

static Token bin_of(double value, const GArray *cuts)
{
    guint low = 0, high = cuts->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (value < g_array_index(cuts, double, middle))
            high = middle;
        else
            low = middle + 1;
    }
    return TOKEN_FIRST + low;
}

Sequences *series_in_bins(const Sequences *series, const double *value, const GArray *cuts)
{
    Sequences *binned = sequences_new();
    NumberText below = {""};
    for (guint i = 0; i < cuts->len; i++) {
        NumberText cut = number_shortest(g_array_index(cuts, double, i));
        g_autofree char *name = g_strconcat(below.text, i ? ".." : "<", cut.text, NULL);
        add_symbol(binned, name);
        below = cut;
    }
    g_autofree char *top = g_strconcat(below.text, "+", NULL);
    add_symbol(binned, top);

    for (size_t i = 0; i < series->tokens->len; i++) {
        Token token = sequences_tokens(series)[i];
        if (token == TOKEN_START)
            sequences_break(binned);
        else
            sequences_add(binned, bin_of(value[token], cuts));
    }
    return binned;
}

Sequences *series_changes(const Sequences *series, const double *value, Flat flat)
{
    enum {
        UP = TOKEN_FIRST,
        FLAT,
        DOWN
    };
    Sequences *changes = sequences_new();
    add_symbol(changes, "up");
    add_symbol(changes, "flat");
    add_symbol(changes, "down");
    const Token *tokens = sequences_tokens(series);
    for (size_t i = 1; i < series->tokens->len; i++) {
        if (tokens[i] == TOKEN_START || tokens[i - 1] == TOKEN_START) {
            sequences_break(changes);
            continue;
        }
        double before = value[tokens[i - 1]], change = value[tokens[i]] - before;
        double bound = flat.relative ? flat.size * fabs(before) : flat.size;
        if (bound > 0) /* 10.1 to 10.2 is a change of 0.1, although not in doubles */
            bound += 4 * DBL_EPSILON * (fabs(before) + bound);
        sequences_add(changes, fabs(change) <= bound ? FLAT : change > 0 ? UP : DOWN);
    }
    return changes;
}
