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
    size_t left = 0;
    for (size_t i = 0; i < series->tokens->len; i++) {
        Token token = sequences_tokens(series)[i];
        if (token < TOKEN_FIRST)
            continue;
        sorted[token - TOKEN_FIRST].value = value[token];
        sorted[token - TOKEN_FIRST].count += sequences_repeats(series, i);
        left += sequences_repeats(series, i);
    }
    qsort(sorted, kinds, sizeof *sorted, by_value);

    /* Each bin takes its share of what is left, so one common value does not use up the others. */
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(double));
    size_t held = sorted[0].count;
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

static void add_name(Vocabulary *vocabulary, const char *name)
{
    vocabulary_add(vocabulary, name, strlen(name));
}

guint series_bin(double value, const GArray *cuts)
{
    guint low = 0, high = cuts->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (value < g_array_index(cuts, double, middle))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void series_put_in_bins(Sequences *series, const double *value, const GArray *cuts)
{
    Vocabulary *bins = vocabulary_new();
    NumberText below = {""};
    for (guint i = 0; i < cuts->len; i++) {
        NumberText cut = number_shortest(g_array_index(cuts, double, i));
        g_autofree char *name = g_strconcat(below.text, i ? ".." : "<", cut.text, NULL);
        add_name(bins, name);
        below = cut;
    }
    g_autofree char *top = g_strconcat(below.text, "+", NULL);
    add_name(bins, top);

    Token limit = vocabulary_limit(series->vocabulary);
    g_autofree Token *renamed = g_new(Token, limit);
    for (Token token = 0; token < limit; token++)
        renamed[token] = token < TOKEN_FIRST ? token : TOKEN_FIRST + series_bin(value[token], cuts);
    sequences_rename(series, bins, renamed);
}

size_t series_name_changes(Sequences *series, const double *value, Flat flat)
{
    enum {
        UP = TOKEN_FIRST,
        FLAT,
        DOWN
    };
    vocabulary_free(series->vocabulary);
    series->vocabulary = vocabulary_new();
    add_name(series->vocabulary, "up");
    add_name(series->vocabulary, "flat");
    add_name(series->vocabulary, "down");
    Token *tokens = (Token *)(void *)series->tokens->data;
    size_t changes = 0;
    for (size_t i = series->tokens->len; i-- > 1;) {
        if (tokens[i] < TOKEN_FIRST || tokens[i - 1] < TOKEN_FIRST) {
            tokens[i] = tokens[i] == TOKEN_START ? TOKEN_START : SEQUENCE_GAP;
            continue;
        }
        double before = value[tokens[i - 1]], change = value[tokens[i]] - before;
        double bound = flat.relative ? flat.size * fabs(before) : flat.size;
        if (bound > 0) /* 10.1 to 10.2 is a change of 0.1, although not in doubles */
            bound += 4 * DBL_EPSILON * (fabs(before) + bound);
        tokens[i] = fabs(change) <= bound ? FLAT : change > 0 ? UP : DOWN;
        changes++;
    }
    return changes;
}
