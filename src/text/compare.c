#include "text/compare.h"

#include "text/sequences.h"

unsigned compare_usual_order(Unit unit)
{
    return unit == UNIT_WORD ? 4 : 6;
}

/* A model of all but the held-back sequences, which go to `held`, an END after each. It has counts
 * and weights, and no text. */
static TextModel *hold_back(const TextModel *model, const TextSettings *settings, GArray *held,
                            Progress *progress, GError **error)
{
    size_t sequences = text_model_size(model).sequences, period = MIN(sequences, COMPARE_HELD_BACK);
    if (model->length == 0 || sequences < 2)
        return fail_null(error, ERROR_INPUT,
                         "To hold some text back there must be at least two sentences or lines.");
    g_autoptr(TextModel) rest = text_model_new(settings);
    for (Token token = TOKEN_FIRST; token < vocabulary_limit(model->vocabulary); token++) {
        const char *word = vocabulary_text(model->vocabulary, token);
        vocabulary_add(rest->vocabulary, word, strlen(word));
    }
    if (!(rest->tokens = g_try_new(Token, model->length)))
        return fail_null(error, ERROR_LIMIT, "There is not enough memory. Use less text.");
    const TextPart *parts = (const TextPart *)model->parts->data;
    for (size_t i = 0, sequence = 0; i < model->length; i++) {
        while (rest->parts->len < model->parts->len && parts[rest->parts->len].position <= i) {
            TextPart part = {NULL, parts[rest->parts->len].weight, 0, (uint32_t)rest->length};
            g_array_append_val(rest->parts, part);
        }
        Token token = model->tokens[i];
        sequence += token == TOKEN_START;
        if (sequence % period != 0)
            rest->tokens[rest->length++] = token;
        else if (token != TOKEN_START)
            g_array_append_val(held, token);
    }
    rest->ngrams = ngrams_count(rest->tokens, rest->length, settings->order, progress, error);
    return rest->ngrams ? g_steal_pointer(&rest) : NULL;
}

static void read_sequences(const TextModel *model, Span text, GArray *held)
{
    const Token end = TOKEN_END;
    TextForm form = text_form(text, model->settings.split);
    for (Span sequence; sequence_next(&text, form, &sequence);) {
        guint before = held->len;
        text_model_read(model, sequence, held);
        if (held->len > before)
            g_array_append_val(held, end);
    }
}

/* Returns how many sequences there were. */
static size_t score_held(Score *score, const Estimator *estimator, const GArray *held)
{
    const Token *tokens = (const Token *)held->data;
    size_t sequences = 0;
    for (size_t i = 0, begin = 0; i < held->len; i++) {
        if (tokens[i] != TOKEN_END)
            continue;
        score_sequence(score, estimator, tokens + begin, i - begin);
        begin = i + 1;
        sequences++;
    }
    return sequences;
}

bool compare_orders(Comparison *comparison, TextModel *model, const TextSettings *settings,
                    const Span *text, Progress *progress, GError **error)
{
    *comparison = (Comparison){.orders = settings->order + 1};
    g_autoptr(GArray) held = g_array_new(false, false, sizeof(Token));
    g_autoptr(TextModel) trained = text ? text_model_adapt(model, settings, progress, error)
                                        : hold_back(model, settings, held, progress, error);
    if (!trained)
        return false;
    if (text)
        read_sequences(trained, *text, held);
    if (held->len == 0)
        return fail(error, ERROR_INPUT, "There is no text to compare on. Give some.");
    progress_begin(progress, "Comparing");
    TextSettings trial = *settings;
    for (unsigned i = 0; i < comparison->orders * SMOOTHING_COUNT; i++) {
        trial.order = i / SMOOTHING_COUNT;
        trial.smoothing = i % SMOOTHING_COUNT;
        if (!progress_update(progress, (double)i / comparison->orders / SMOOTHING_COUNT, error))
            return false;
        g_autoptr(Estimator) estimator = estimator_new(trained, &trial, error);
        if (!estimator)
            return false;
        Score *score = &comparison->scores[trial.order][trial.smoothing];
        comparison->sequences = score_held(score, estimator, held);
        const Score *best = &comparison->scores[comparison->best_order][comparison->best_smoothing];
        double worth = trial.order > comparison->best_order ? 1.01 : 1;
        if (score_perplexity_known(score) * worth < score_perplexity_known(best)) {
            comparison->best_order = trial.order;
            comparison->best_smoothing = trial.smoothing;
        }
    }
    return true;
}
