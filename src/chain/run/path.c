#include "chain/run/path.h"

#include "chain/run/working.h"

#include <math.h>

#define SHOWN_AT_EACH_END 6
#define QUICK_MAX_LENGTH 2000
#define SAME_LOGARITHM 1e-12
#define SMALLEST_SHOWN 1e-300

/* The next word or quoted name, or NULL at the end. */
static char *take_word(const char **text)
{
    const char *at = *text + strspn(*text, " \t\r\n");
    if (!*at)
        return NULL;
    GString *word = g_string_new(NULL);
    if (*at == '"') {
        for (at++; *at && *at != '"'; at++)
            g_string_append_c(word, *at == '\\' && at[1] ? *++at : *at);
        at += *at == '"';
    } else {
        size_t length = strcspn(at, " \t\r\n");
        g_string_append_len(word, at, (gssize)length);
        at += length;
    }
    *text = at;
    return g_string_free(word, false);
}

/* A word that names no state may be several, or none, between commas and arrows. */
static bool append_word(GArray *states, const Chain *chain, const char *word, GError **error)
{
    State state = chain_find(chain, word, NULL);
    if (state != NO_STATE) {
        g_array_append_val(states, state);
        return true;
    }
    g_autoptr(GString) parted = g_string_new(word);
    g_string_replace(parted, "->", ",", 0);
    g_string_replace(parted, "→", ",", 0);
    g_auto(GStrv) names = g_strsplit(parted->str, ",", -1);
    for (char **name = names; *name; name++) {
        if (!**name)
            continue;
        if ((state = chain_find(chain, *name, error)) == NO_STATE)
            return false;
        g_array_append_val(states, state);
    }
    return true;
}

static GArray *parse_states(const Chain *chain, const char *text, GError **error)
{
    g_autoptr(GArray) states = g_array_new(false, false, sizeof(State));
    for (;;) {
        g_autofree char *word = take_word(&text);
        if (!word)
            break;
        if (!append_word(states, chain, word, error))
            return NULL;
    }
    if (states->len == 0)
        return fail_null(error, ERROR_INPUT, "A path needs at least one state, as in \"%s\".",
                         chain->names[0]);
    return g_steal_pointer(&states);
}

static void find_factors(Path *path, const Chain *chain, const Values *start, const fmpq *fractions)
{
    Values *factors = path->factors = values_new(path->length, fractions);
    factors->real[0] = start ? start->real[path->states[0]] : 1;
    if (fractions)
        fmpq_set(factors->exact, start ? start->exact + path->states[0] : &(fmpq){1, 1});
    for (size_t i = 1; i < path->length; i++) {
        gssize edge = chain_edge(chain, path->states[i - 1], path->states[i]);
        if (edge < 0)
            continue;
        factors->real[i] = chain->probability[edge];
        if (fractions)
            fmpq_set(factors->exact + i, fractions + edge);
    }
}

/* Close to 1 a probability's logarithm lies in the rest of its row. */
static double log_factor(const Path *path, const Chain *chain, size_t index)
{
    if (index == 0 || path->factors->real[index] < 0.999)
        return log(path->factors->real[index]);
    State from = path->states[index - 1];
    double rest = 0;
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++)
        rest += chain->target[e] == path->states[index] ? 0 : chain->probability[e];
    return log1p(-rest);
}

static void multiply_factors(Path *path, const Chain *chain)
{
    Values *product = path->probability = values_new(1, path->factors->exact);
    product->real[0] = 1;
    if (product->exact)
        fmpq_one(product->exact);
    for (size_t i = 0; i < path->length; i++) {
        path->log_probability += log_factor(path, chain, i);
        product->real[0] *= path->factors->real[i];
        if (product->exact)
            fmpq_mul(product->exact, product->exact, path->factors->exact + i);
    }
    values_round(product);
    if (product->real[0] < SMALLEST_SHOWN)
        product->real[0] = 0;
}

Path *path_parse(const Chain *chain, const Values *start, const char *text, Arithmetic arithmetic,
                 GError **error)
{
    g_autoptr(GArray) states = parse_states(chain, text, error);
    const fmpq *fractions;
    if (!states || !chain_choose_fractions(chain, arithmetic, &fractions, error))
        return NULL;
    if ((start && !start->exact) ||
        (arithmetic == ARITHMETIC_AUTO && states->len > QUICK_MAX_LENGTH))
        fractions = NULL;
    Path *path = g_new0(Path, 1);
    path->states = g_array_steal(states, &path->length);
    find_factors(path, chain, start, fractions);
    multiply_factors(path, chain);
    return path;
}

void path_free(Path *path)
{
    if (!path)
        return;
    g_free(path->states);
    values_free(path->factors);
    values_free(path->probability);
    g_free(path);
}

/* Above 0 if `a` is the likelier, 0 if they are equally likely. */
static int path_compare(const Path *a, const Path *b)
{
    if (a->probability->exact && b->probability->exact)
        return fmpq_cmp(a->probability->exact, b->probability->exact);
    double low = fmin(a->log_probability, b->log_probability);
    double high = fmax(a->log_probability, b->log_probability);
    if (low >= high * (1 + SAME_LOGARITHM))
        return 0;
    return a->log_probability > b->log_probability ? 1 : -1;
}

/* The index to show after `index`; writes the separator, and "…" for those passed over. */
static size_t next_shown(const Path *path, size_t index, const char *separator, GString *out)
{
    if (++index < path->length)
        g_string_append(out, separator);
    if (index != SHOWN_AT_EACH_END || path->length <= 2 * SHOWN_AT_EACH_END + 1)
        return index;
    g_string_append_printf(out, "…%s", separator);
    return path->length - SHOWN_AT_EACH_END;
}

char *path_names(const Path *path, const Chain *chain)
{
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < path->length; i = next_shown(path, i, " ", out))
        g_string_append(out, chain->names[path->states[i]]);
    return g_string_free(out, false);
}

char *path_formula(const Path *path, const Chain *chain)
{
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < path->length; i = next_shown(path, i, " · ", out))
        if (i == 0)
            g_string_append_printf(out, "π(%s)", chain->names[path->states[0]]);
        else
            g_string_append_printf(out, "A(%s,%s)", chain->names[path->states[i - 1]],
                                   chain->names[path->states[i]]);
    return g_string_free(out, false);
}

/* The number whose logarithm is given, even outside the range of doubles. */
static void append_exponential(GString *out, double logarithm, int digits)
{
    double decades = floor(logarithm / G_LN10);
    if (isinf(logarithm) || fabs(decades) < 300)
        g_string_append(out, number_rounded(exp(logarithm), digits).text);
    else
        g_string_append_printf(out, "%se%.0f",
                               number_rounded(exp(logarithm - decades * G_LN10), digits).text,
                               decades);
}

char *path_working(const Path *path)
{
    bool decimals = working_prefers_decimals(path->factors);
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < path->length; i = next_shown(path, i, " · ", out))
        g_string_append(out, working_number_as(path->factors, i, decimals).text);
    NumberText fraction = values_short_fraction(path->probability, 0, PATH_FRACTION_WIDTH);
    if (strchr(fraction.text, '/'))
        g_string_append_printf(out, " = %s", fraction.text);
    g_string_append(out, " = ");
    append_exponential(out, path->log_probability, 6);
    return g_string_free(out, false);
}

char *path_obstacle(const Path *path, const Chain *chain)
{
    if (path->factors->real[0] == 0)
        return g_strdup_printf("the chain does not start in %s", chain->names[path->states[0]]);
    for (size_t i = 1; i < path->length; i++)
        if (path->factors->real[i] == 0)
            return g_strdup_printf("no step leads from %s to %s", chain->names[path->states[i - 1]],
                                   chain->names[path->states[i]]);
    return NULL;
}

char *path_verdict(const Path *const *paths, size_t count, const Chain *chain)
{
    const Path *best = paths[0], *second = NULL;
    for (size_t i = 1; i < count; i++)
        if (path_compare(paths[i], best) > 0) {
            second = best;
            best = paths[i];
        } else if (!second || path_compare(paths[i], second) > 0) {
            second = paths[i];
        }
    if (!second || isinf(best->log_probability))
        return g_strdup(second ? "None of these paths can happen." : "");
    g_autofree char *winner = path_names(best, chain), *loser = path_names(second, chain);
    if (isinf(second->log_probability))
        return g_strdup_printf("Only \"%s\" can happen.", winner);
    if (path_compare(best, second) == 0)
        return g_strdup_printf("\"%s\" and \"%s\" are equally likely.", winner, loser);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "\"%s\" is %s: ", winner, count > 2 ? "the likeliest" : "likelier");
    append_exponential(out, best->log_probability - second->log_probability, 4);
    g_string_append_printf(out, " times as likely as \"%s\".", loser);
    return g_string_free(out, false);
}
