#include "chain/make/fit/fit.h"

#include "base/fraction.h"
#include "chain/make/fit/grams.h"

#include <math.h>
#include <string.h>

#define NAMED_IN_NOTICE 3

/* The counts become rows of tallies, one a state and then one for the start, and those a chain. */
typedef struct {
    const Ngrams *ngrams;
    const Vocabulary *vocabulary;
    const char *separator;
    unsigned order;
    bool openings;   /* grams that open with START are states too */
    bool declared;   /* each symbol is a state, seen or not */
    GArray *symbols; /* the tokens that states are made of */

    Draft *draft;
    GArray *row_start, *tallies;
    State *state_of; /* for each gram of up to `order` tokens */
    unsigned length; /* of the grams being visited */
    GError *error;
} Fitting;

static unsigned state_length(const Fitting *fitting)
{
    return MAX(fitting->order, 1);
}

/* Different runs of symbols can spell the same name; primes tell them apart. */
static State add_state(Fitting *fitting, const char *name)
{
    g_autoptr(GString) unique = g_string_new(name);
    while (draft_lookup(fitting->draft, unique->str) != NO_STATE)
        g_string_append_c(unique, '\'');
    return fitting->error ? NO_STATE
                          : draft_add_state(fitting->draft, unique->str, &fitting->error);
}

static State add_run(Fitting *fitting, const Token *tokens, unsigned length)
{
    g_autofree char *name = spell_tokens(fitting->vocabulary, tokens, length, fitting->separator);
    return add_state(fitting, name);
}

static void add_tally(Fitting *fitting, State to, GramId gram)
{
    Tally tally = {to, gram == GRAM_NONE ? 0 : fitting->ngrams->grams[gram].count};
    g_array_append_val(fitting->tallies, tally);
}

static void end_row(Fitting *fitting)
{
    size_t end = fitting->tallies->len;
    g_array_append_val(fitting->row_start, end);
}

/* Adds the symbols below `token` that are states although they were never seen. */
static void add_unseen_before(Fitting *fitting, Token token)
{
    const Token *symbols = (const Token *)(void *)fitting->symbols->data;
    for (State next; !fitting->error &&
                     (next = draft_size(fitting->draft)) < fitting->symbols->len &&
                     symbols[next] < token;)
        add_run(fitting, &symbols[next], 1);
}

static void add_seen_state(const Token *tokens, GramId gram, void *data)
{
    Fitting *fitting = data;
    unsigned length = fitting->length;
    bool wanted = tokens[0] == TOKEN_START ? fitting->openings && length > 1
                                           : length == state_length(fitting);
    bool ended = tokens[length - 1] == TOKEN_END;
    if (wanted && fitting->declared)
        add_unseen_before(fitting, tokens[0]);
    fitting->state_of[gram] = wanted && !ended ? add_run(fitting, tokens, length) : NO_STATE;
}

/* A row of the grams from `begin` to `end`, each leading to the state that its last tokens make. */
static void tally_grams(Fitting *fitting, GramId begin, GramId end)
{
    const Ngrams *ngrams = fitting->ngrams;
    GramId too_long = ngrams->level[state_length(fitting) + 1];
    bool ends = begin < end && ngrams->grams[begin].token == TOKEN_END;
    for (GramId gram = begin + ends; gram < end; gram++)
        add_tally(fitting, fitting->state_of[gram < too_long ? gram : ngrams->grams[gram].shorter],
                  gram);
    if (ends)
        add_tally(fitting, draft_size(fitting->draft) - 1, begin);
    end_row(fitting);
}

static void tally_followers(Fitting *fitting, GramId context)
{
    context = fitting->order ? context : GRAM_ROOT;
    tally_grams(fitting, ngrams_begin(fitting->ngrams, context),
                ngrams_end(fitting->ngrams, context));
}

/* At order 0 any state is followed as the others are. */
static void tally_unseen_before(Fitting *fitting, State state)
{
    while (fitting->row_start->len <= state)
        if (fitting->order == 0)
            tally_followers(fitting, GRAM_ROOT);
        else
            end_row(fitting);
}

/* The states are the runs that occur. */
static void tally_seen(Fitting *fitting)
{
    const Ngrams *ngrams = fitting->ngrams;
    unsigned longest = state_length(fitting);
    GramId gram_limit = ngrams->level[longest + 1];
    g_autofree State *state_of = fitting->state_of = g_new0(State, gram_limit);
    for (fitting->length = 1; fitting->length <= longest; fitting->length++)
        ngrams_visit(ngrams, fitting->length, add_seen_state, fitting);
    if (fitting->declared)
        add_unseen_before(fitting, G_MAXUINT32);
    bool ends = ngrams_child(ngrams, GRAM_ROOT, TOKEN_END) != GRAM_NONE;
    State end = ends ? add_state(fitting, "END") : NO_STATE;

    for (GramId gram = ngrams->level[1]; gram < gram_limit; gram++)
        if (state_of[gram] != NO_STATE) {
            tally_unseen_before(fitting, state_of[gram]);
            tally_followers(fitting, gram);
        }
    tally_unseen_before(fitting, draft_size(fitting->draft) - ends);
    if (ends) {
        add_tally(fitting, end, ngrams_child(ngrams, GRAM_ROOT, TOKEN_END));
        end_row(fitting);
    }
    if (fitting->openings || fitting->order == 0)
        tally_followers(fitting, ngrams->level[1]);
    else
        tally_grams(fitting, ngrams->level[longest + 1], plain_grams(ngrams, longest + 1).begin);
    fitting->state_of = NULL;
}

/* The run whose symbols are the digits of `index`. */
static void nth_run(const Fitting *fitting, State index, Token *tokens)
{
    State base = fitting->symbols->len;
    for (unsigned place = state_length(fitting); place > 0; place--, index /= base)
        tokens[place - 1] = g_array_index(fitting->symbols, Token, index % base);
}

/* The states are all `size` runs of the symbols, and every follower has a tally. */
static void tally_all(Fitting *fitting, State size)
{
    const Ngrams *ngrams = fitting->ngrams;
    State base = fitting->symbols->len;
    Token opening[NGRAMS_MAX_ORDER + 1] = {TOKEN_START}, *run = opening + 1;
    for (State state = 0; state < size; state++) {
        nth_run(fitting, state, run);
        add_run(fitting, run, state_length(fitting));
        GramId context = ngrams_find(ngrams, run, fitting->order);
        for (State next = 0; next < base; next++) {
            Token token = g_array_index(fitting->symbols, Token, next);
            add_tally(fitting, (state * base + next) % size,
                      context == GRAM_NONE ? GRAM_NONE : ngrams_child(ngrams, context, token));
        }
        end_row(fitting);
    }
    for (State state = 0; state < size; state++) {
        nth_run(fitting, state, run);
        add_tally(fitting, state,
                  ngrams_find(ngrams, fitting->order ? opening : run, fitting->order + 1));
    }
    end_row(fitting);
}

guint64 fit_row_total(const Fit *fit, State from)
{
    guint64 total = 0;
    for (size_t i = fit->row_start[from]; i < fit->row_start[from + 1]; i++)
        total += fit->tallies[i].count;
    return total;
}

static void set_row(Fit *fit, State row, const fmpq *epsilon)
{
    State from = row == draft_size(fit->draft) ? DRAFT_START : row;
    size_t begin = fit->row_start[row], end = fit->row_start[row + 1];
    guint64 total = fit_row_total(fit, row);
    if (!epsilon) {
        for (size_t i = begin; i < end && total; i++)
            draft_set_ratio(fit->draft, from, fit->tallies[i].to, fit->tallies[i].count, total);
        return;
    }
    g_auto(Fraction) whole = FRACTION(0, 1), share = FRACTION(0, 1);
    fmpq_mul_ui(&whole, epsilon, end - begin);
    fmpq_add_ui(&whole, &whole, total);
    for (size_t i = begin; i < end; i++) {
        fmpq_add_ui(&share, epsilon, fit->tallies[i].count);
        fmpq_div(&share, &share, &whole);
        draft_set_fraction(fit->draft, from, fit->tallies[i].to, &share);
    }
}

static void absorb_never_left(Fit *fit, Progress *progress)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (State state = 0; state < draft_size(fit->draft); state++) {
        if (fit->row_start[state] < fit->row_start[state + 1])
            continue;
        draft_set_ratio(fit->draft, state, state, 1, 1);
        if (fit->never_left++ < NAMED_IN_NOTICE)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   draft_name(fit->draft, state));
    }
    if (fit->never_left > NAMED_IN_NOTICE)
        g_string_append_printf(names, " and %s more",
                               number_grouped(fit->never_left - NAMED_IN_NOTICE).text);
    if (fit->never_left)
        progress_notice(progress, "%s %s never left in the data, so %s made absorbing.", names->str,
                        fit->never_left == 1 ? "was" : "were",
                        fit->never_left == 1 ? "it is" : "they are");
}

static NumberText count_text(double count)
{
    return count < 1e15 ? number_grouped((guint64)count) : number_rounded(count, 2);
}

/* Sets *runs to the number of runs of symbols that will be states. */
static bool check_size(const Fitting *fitting, bool smoothed, State *runs, GError **error)
{
    const GramId *level = fitting->ngrams->level + state_length(fitting);
    double base = fitting->symbols->len;
    double states = smoothed ? pow(base, state_length(fitting)) : level[1] - level[0];
    double edges = smoothed || fitting->order == 0 ? states * base : level[2] - level[1];
    if (states > FIT_MAX_STATES || edges > FIT_MAX_EDGES)
        return fail(error, ERROR_LIMIT,
                    "That makes %s states and %s edges, past the limit of %s and %s; %s.",
                    count_text(states).text, count_text(edges).text,
                    number_grouped(FIT_MAX_STATES).text, number_grouped(FIT_MAX_EDGES).text,
                    smoothed ? "add nothing to the counts, or lower the order"
                             : "choose another order");
    *runs = (State)states;
    return true;
}

/* `epsilon` is NULL or above 0. */
static Fit *fit_counts(Fitting *fitting, const fmpq *epsilon, Progress *progress, GError **error)
{
    State runs;
    if (!check_size(fitting, epsilon, &runs, error))
        return NULL;
    g_autoptr(Fit) fit = g_new0(Fit, 1);
    fit->draft = fitting->draft = draft_new();
    fitting->row_start = g_array_new(FALSE, FALSE, sizeof(size_t));
    fitting->tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    progress_begin(progress, "Fitting the chain");
    end_row(fitting);
    if (epsilon)
        tally_all(fitting, runs);
    else
        tally_seen(fitting);
    fit->row_start = (size_t *)(void *)g_array_free(fitting->row_start, FALSE);
    fit->tallies = (Tally *)(void *)g_array_free(fitting->tallies, FALSE);
    if (fitting->error) {
        g_propagate_error(error, fitting->error);
        return NULL;
    }

    State size = draft_size(fit->draft);
    for (State row = 0; row <= size; row++) {
        if (row % 64 == 0 && !progress_update(progress, (double)row / size, error))
            return NULL;
        set_row(fit, row, epsilon);
    }
    absorb_never_left(fit, progress);
    return g_steal_pointer(&fit);
}

/* The symbols that were seen, or with `all` every one of the vocabulary. */
static GArray *list_symbols(const Ngrams *ngrams, const Vocabulary *vocabulary, bool all)
{
    GArray *symbols = g_array_new(FALSE, FALSE, sizeof(Token));
    for (Token token = TOKEN_FIRST; all && token < vocabulary_limit(vocabulary); token++)
        g_array_append_val(symbols, token);
    GramRange seen = plain_grams(ngrams, 1);
    for (GramId gram = seen.begin; !all && gram < seen.end; gram++)
        g_array_append_val(symbols, ngrams->grams[gram].token);
    return symbols;
}

/* A sequence that only resumes the data tells nothing of its start. */
static void uncount_resumed(Ngrams *ngrams, const Sequences *sequences, unsigned order)
{
    const Token *tokens = sequences_tokens(sequences);
    size_t length = sequences->tokens->len;
    for (size_t i = length, left = sequences->resumed; order && left && i-- > 0;) {
        if (tokens[i] != TOKEN_START)
            continue;
        GramId opening =
            i + order < length ? ngrams_find(ngrams, tokens + i, order + 1) : GRAM_NONE;
        if (opening != GRAM_NONE)
            ngrams->grams[opening].count -= sequences_repeats(sequences, i);
        left--;
    }
}

Fit *fit_sequences(const Sequences *sequences, unsigned order, const fmpq *epsilon,
                   Progress *progress, GError **error)
{
    if (sequences->count == 0)
        return fail_null(error, ERROR_INPUT, "There is no data to fit.");
    g_autoptr(Ngrams) ngrams = count_sequences(sequences, order, progress, error);
    if (!ngrams)
        return NULL;
    GramRange runs = plain_grams(ngrams, order);
    if (runs.begin == runs.end)
        return fail_null(error, ERROR_INPUT,
                         "No sequence has the %u symbols of a state at order %u; lower the order.",
                         order, order);
    uncount_resumed(ngrams, sequences, order);
    g_autoptr(GArray) symbols = list_symbols(ngrams, sequences->vocabulary, sequences->declared);
    Fitting fitting = {.ngrams = ngrams,
                       .vocabulary = sequences->vocabulary,
                       .separator = " ",
                       .order = order,
                       .declared = sequences->declared && order <= 1,
                       .symbols = symbols};
    return fit_counts(&fitting, epsilon && !fmpq_is_zero(epsilon) ? epsilon : NULL, progress,
                      error);
}

Fit *fit_walk(const Chain *chain, const State *walk, size_t length, Progress *progress,
              GError **error)
{
    g_autoptr(Sequences) sequences = sequences_from_walk(chain, walk, length);
    return fit_sequences(sequences, 1, NULL, progress, error);
}

Fit *fit_text_model(const Ngrams *ngrams, const Vocabulary *vocabulary, unsigned order,
                    const char *separator, Progress *progress, GError **error)
{
    if (ngrams_size(ngrams) < 2)
        return fail_null(error, ERROR_INPUT, "The model has no words.");
    g_autoptr(GArray) symbols = list_symbols(ngrams, vocabulary, false);
    Fitting fitting = {.ngrams = ngrams,
                       .vocabulary = vocabulary,
                       .separator = separator,
                       .order = MIN(order, ngrams->order),
                       .openings = true,
                       .symbols = symbols};
    return fit_counts(&fitting, NULL, progress, error);
}

void fit_free(Fit *fit)
{
    if (!fit)
        return;
    draft_free(fit->draft);
    g_free(fit->row_start);
    g_free(fit->tallies);
    g_free(fit);
}

Values *fit_chance(const Fit *fit, State from, State to)
{
    Cell cell = draft_cell(fit->draft, from, to);
    Values *chance = values_new(1, true);
    draft_fraction(fit->draft, from, &cell, chance->exact);
    values_round(chance);
    return chance;
}
