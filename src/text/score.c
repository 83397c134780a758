#include "text/score.h"

#include "text/sequences.h"

#include <math.h>

#define POSSIBLE_WORDS 1e7
#define POSSIBLE_LETTERS 1e4

void score_sequence(Score *score, const Estimator *estimator, const Token *tokens, size_t length)
{
    Context context = estimator_start(estimator);
    for (size_t i = 0; i <= length; i++) {
        Token token = i < length ? tokens[i] : TOKEN_END;
        Term terms[NGRAMS_MAX_ORDER + 1];
        unsigned count = estimator_terms(estimator, context, token, terms);
        GramId gram = GRAM_NONE;
        for (unsigned t = 0; t < count && gram == GRAM_NONE; t++)
            gram = terms[t].gram;
        if (gram == GRAM_NONE)
            gram = estimator_gram(estimator, context, token);
        bool known = gram != GRAM_NONE;
        score->tokens++;
        score->unknown += !known;
        score->impossible += known && terms[0].probability == 0;
        *(known ? &score->log_known : &score->log_unknown) += log(terms[0].probability);
        context = estimator_advance(estimator, context, gram);
    }
}

static void add_score(Score *sum, const Score *score)
{
    sum->tokens += score->tokens;
    sum->unknown += score->unknown;
    sum->impossible += score->impossible;
    sum->log_known += score->log_known;
    sum->log_unknown += score->log_unknown;
}

bool score_text(Score *score, const Estimator *estimator, Span text, GArray *sequences,
                Progress *progress, GError **error)
{
    *score = (Score){0};
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
    TextForm form = text_form(text, estimator->settings.split);
    SequenceScore one = {.line = 1};
    progress_begin(progress, "Scoring");
    const char *counted = text.begin;
    for (Span rest = text; sequence_next(&rest, form, &one.text);) {
        if (!progress_update(progress, 1 - (double)span_size(rest) / (double)span_size(text),
                             error))
            return false;
        text_model_read(estimator->model, one.text, g_array_set_size(tokens, 0));
        if (tokens->len == 0)
            continue;
        one.score = (Score){0};
        score_sequence(&one.score, estimator, (const Token *)tokens->data, tokens->len);
        add_score(score, &one.score);
        if (!sequences)
            continue;
        for (; counted < one.text.begin; counted++)
            one.line += *counted == '\n';
        g_array_append_val(sequences, one);
    }
    return score->tokens > 0 || fail(error, ERROR_INPUT, "There are no %ss to score. Give some.",
                                     unit_names[estimator->settings.unit]);
}

double score_log_probability(const Score *score)
{
    return score->log_known + score->log_unknown;
}

double score_perplexity(const Score *score)
{
    return exp(-score_log_probability(score) / (double)score->tokens);
}

double score_perplexity_known(const Score *score)
{
    return exp(-score->log_known / (double)(score->tokens - score->unknown));
}

double score_comparable(const Score *score, Unit unit)
{
    double possible = unit == UNIT_WORD ? POSSIBLE_WORDS : POSSIBLE_LETTERS;
    return score_log_probability(score) - (double)score->unknown * log(possible);
}
