/* Interpolated modified Kneser-Ney follows Chen and Goodman (1998) with the conventions of Heafield
 * and others (2013): END is a token, START is never predicted, and the unknown word has count 0. */
#include "text/estimator.h"

#include "base/memory.h"

static bool is_weighted(const TextModel *model)
{
    for (guint i = 0; i < model->parts->len; i++)
        if (g_array_index(model->parts, TextPart, i).weight != 1)
            return model->length > 0;
    return false;
}

static double weighted_count(const TextModel *model, const Gram *gram)
{
    double sum = 0;
    for (uint32_t i = 0; i < gram->count; i++)
        sum += text_model_part(model, model->ngrams->positions[gram->first + i])->weight;
    return sum;
}

/* With Kneser-Ney a gram below the top order counts the different tokens that come before it, each
 * at its mean weight. One that opens a sequence has none, and keeps its own count. */
static void count_grams(Estimator *estimator, GramId size)
{
    const Gram *grams = estimator->ngrams->grams;
    uint32_t *counts = estimator->counts;
    double *weights = estimator->weights;
    for (GramId gram = size - 1; gram > GRAM_ROOT; gram--) {
        double weight = weights ? weighted_count(estimator->model, &grams[gram]) : 0;
        if (weights && weights[gram] == 0)
            weights[gram] = weight;
        if (!counts)
            continue;
        if (counts[gram] == 0)
            counts[gram] = grams[gram].count;
        counts[grams[gram].shorter]++;
        if (weights)
            weights[grams[gram].shorter] += weight / grams[gram].count;
    }
}

static void choose_discounts(Estimator *estimator, unsigned length)
{
    const Ngrams *ngrams = estimator->ngrams;
    uint64_t *n = estimator->spectrum[length];
    for (GramId gram = ngrams_begin(ngrams, ngrams->level[length]);
         gram < ngrams->level[length + 2]; gram++)
        n[estimator->counts[gram] <= DISCOUNTS + 1 ? estimator->counts[gram] : 0]++;
    double *discount = estimator->discount[length];
    bool estimated = n[1] > 0 && n[2] > 0 && n[3] > 0;
    for (unsigned k = 1; k <= DISCOUNTS && estimated; k++) {
        double y = (double)n[1] / (double)(n[1] + 2 * n[2]);
        discount[k] = k - (k + 1) * y * (double)n[k + 1] / (double)n[k];
        estimated = discount[k] > 1e-9;
    }
    for (unsigned k = 1; k <= DISCOUNTS && !estimated; k++)
        discount[k] = k / 2.0;
    estimator->estimated[length] = estimated;
}

static void share_out(Estimator *estimator, unsigned length)
{
    const Ngrams *ngrams = estimator->ngrams;
    double added = estimator->epsilon * (double)estimator->outcomes;
    for (GramId context = ngrams->level[length]; context < ngrams->level[length + 1]; context++) {
        double total = added, given = added;
        for (GramId gram = ngrams_begin(ngrams, context), end = ngrams_end(ngrams, context);
             gram < end; gram++) {
            double weight = estimator_weight(estimator, gram);
            total += weight;
            given += weight - estimator_kept(estimator, gram, length);
        }
        bool smoothed = estimator->settings.smoothing != SMOOTHING_NONE;
        estimator->shares[context] = (Shares){total, total == 0 ? 1 : smoothed ? given / total : 0};
    }
}

static void fill_lowest(Estimator *estimator)
{
    const Ngrams *ngrams = estimator->ngrams;
    Token limit = vocabulary_limit(estimator->model->vocabulary);
    Shares root = estimator->counts ? estimator->shares[GRAM_ROOT] : (Shares){1, 1};
    double *lowest = estimator->lowest = g_new(double, limit);
    for (Token token = 0; token < limit; token++)
        lowest[token] = root.rest / (double)estimator->outcomes;
    if (estimator->counts)
        for (GramId gram = ngrams_begin(ngrams, GRAM_ROOT); gram < ngrams->level[2]; gram++)
            lowest[ngrams->grams[gram].token] += estimator_kept(estimator, gram, 0) / root.total;
}

Estimator *estimator_new(TextModel *model, const TextSettings *settings, GError **error)
{
    const Ngrams *ngrams = model->ngrams;
    g_assert(settings->order <= ngrams->order);
    g_autoptr(Estimator) estimator = g_atomic_rc_box_new0(Estimator);
    estimator->model = text_model_ref(model);
    estimator->ngrams = ngrams;
    estimator->settings = *settings;
    estimator->epsilon = settings->smoothing == SMOOTHING_ADD ? text_settings_epsilon(settings) : 0;
    if (settings->smoothing == SMOOTHING_ADD && estimator->epsilon == 0)
        estimator->settings.smoothing = SMOOTHING_NONE;
    estimator->outcomes = ngrams->level[2] - ngrams_begin(ngrams, GRAM_ROOT) + 1;

    GramId size = ngrams->level[settings->order + 2];
    bool discounted = settings->smoothing == SMOOTHING_KNESER_NEY, weighted = is_weighted(model);
    size_t contexts = ngrams->level[settings->order + 1];
    estimator->shares = memory_will_fill(g_try_new(Shares, contexts), contexts * sizeof(Shares));
    estimator->counts = discounted ? g_try_new0(uint32_t, size) : NULL;
    estimator->weights = weighted ? g_try_new0(double, size) : NULL;
    if (!estimator->shares || (discounted && !estimator->counts) ||
        (weighted && !estimator->weights))
        return fail_null(error, ERROR_LIMIT,
                         "There is not enough memory for this model. Use a lower order.");
    memory_will_fill(estimator->counts, size * sizeof *estimator->counts);
    if (discounted || weighted)
        count_grams(estimator, size);
    for (unsigned length = 0; length <= settings->order; length++) {
        if (discounted)
            choose_discounts(estimator, length);
        share_out(estimator, length);
    }
    if (estimator->settings.smoothing != SMOOTHING_NONE)
        fill_lowest(estimator);
    return g_steal_pointer(&estimator);
}

Estimator *estimator_ref(Estimator *estimator)
{
    return g_atomic_rc_box_acquire(estimator);
}

static void clear_estimator(void *data)
{
    Estimator *estimator = data;
    text_model_unref(estimator->model);
    g_free(estimator->counts);
    g_free(estimator->weights);
    g_free(estimator->shares);
    g_free(estimator->lowest);
}

void estimator_unref(Estimator *estimator)
{
    if (estimator)
        g_atomic_rc_box_release_full(estimator, clear_estimator);
}

Context estimator_start(const Estimator *estimator)
{
    GramId start = ngrams_child(estimator->ngrams, GRAM_ROOT, TOKEN_START);
    return estimator_advance(estimator, (Context){GRAM_ROOT, 0}, start);
}

GramId estimator_gram(const Estimator *estimator, Context context, Token token)
{
    for (GramId ending = context.gram;; ending = estimator->ngrams->grams[ending].shorter) {
        GramId gram = ngrams_child(estimator->ngrams, ending, token);
        if (gram != GRAM_NONE || ending == GRAM_ROOT)
            return gram;
    }
}

Context estimator_advance(const Estimator *estimator, Context context, GramId gram)
{
    const Ngrams *ngrams = estimator->ngrams;
    unsigned order = estimator->settings.order;
    if (gram == GRAM_NONE)
        gram = GRAM_ROOT;
    while (gram >= ngrams->level[order + 1] ||
           ngrams->grams[gram].children == ngrams_end(ngrams, gram))
        gram = ngrams->grams[gram].shorter;
    return (Context){gram, MIN(context.wanted + 1, order)};
}

bool estimator_uses_counts(const Estimator *estimator, Context context)
{
    return estimator->settings.smoothing != SMOOTHING_ADD ||
           ngrams_length(estimator->ngrams, context.gram) == context.wanted;
}

unsigned estimator_terms(const Estimator *estimator, Context context, Token token,
                         Term terms[NGRAMS_MAX_ORDER + 1])
{
    const Ngrams *ngrams = estimator->ngrams;
    double probability = 1 / (double)estimator->outcomes;
    if (!estimator_uses_counts(estimator, context)) {
        Shares shares = {estimator->epsilon * (double)estimator->outcomes, 1};
        terms[0] = (Term){context.wanted, GRAM_NONE, GRAM_NONE, 0, 0, shares, probability};
        return 1;
    }
    unsigned length = ngrams_length(ngrams, context.gram);
    unsigned count = estimator->counts ? length + 1 : 1;
    GramId ending = context.gram, gram = GRAM_NONE;
    for (unsigned i = 0; i < count; i++, ending = ngrams->grams[ending].shorter) {
        gram =
            gram == GRAM_NONE ? ngrams_child(ngrams, ending, token) : ngrams->grams[gram].shorter;
        terms[i] = (Term){length - i, ending, gram, 0, 0, estimator->shares[ending], 0};
    }
    for (unsigned i = count; i-- > 0;) {
        Term *term = &terms[i];
        probability *= term->shares.rest;
        if (term->gram != GRAM_NONE) {
            term->weight = estimator_weight(estimator, term->gram);
            term->kept = estimator_kept(estimator, term->gram, term->length);
            probability += term->kept / term->shares.total;
        }
        term->probability = probability;
    }
    return count;
}

double estimator_probability(const Estimator *estimator, Context context, Token token)
{
    Term terms[NGRAMS_MAX_ORDER + 1];
    return estimator_terms(estimator, context, token, terms) > 0 ? terms[0].probability : 0;
}

static void list_followers(const Estimator *estimator, GramId context, GArray *choices)
{
    const Ngrams *ngrams = estimator->ngrams;
    GramId begin = ngrams_begin(ngrams, context);
    g_array_set_size(choices, ngrams_end(ngrams, context) - begin);
    for (guint i = 0; i < choices->len; i++)
        g_array_index(choices, Choice, i) =
            (Choice){ngrams->grams[begin + i].token,
                     estimator_weight(estimator, begin + i) / estimator->shares[context].total};
}

/* With smoothing: fills an array of Choice with the tokens that the context's counts speak for, and
 * returns the factor by which `lowest` gives the probability of each other token. */
static double list_smoothed(const Estimator *estimator, Context context, GArray *choices)
{
    /* The contexts that add to `lowest`, and what reaches each from the longer ones. */
    const Ngrams *ngrams = estimator->ngrams;
    unsigned length = ngrams_length(ngrams, context.gram);
    unsigned count = estimator->counts ? length : estimator_uses_counts(estimator, context);
    GramId endings[NGRAMS_MAX_ORDER + 1] = {context.gram};
    double reach[NGRAMS_MAX_ORDER + 1] = {1};
    for (unsigned i = 0; i < count; i++) {
        endings[i + 1] = ngrams->grams[endings[i]].shorter;
        reach[i + 1] = reach[i] * estimator->shares[endings[i]].rest;
    }
    /* Whatever follows a context also follows its shortest ending. */
    GramId first = count > 0 ? ngrams_begin(ngrams, endings[count - 1]) : 0;
    g_array_set_size(choices, count > 0 ? ngrams_end(ngrams, endings[count - 1]) - first : 0);
    Choice *all = (Choice *)choices->data;
    for (guint i = 0; i < choices->len; i++) {
        Token token = ngrams->grams[first + i].token;
        all[i] = (Choice){token, reach[count] * estimator->lowest[token]};
    }
    for (unsigned i = 0; i < count; i++) {
        double scale = reach[i] / estimator->shares[endings[i]].total;
        GramId gram = ngrams_begin(ngrams, endings[i]), end = ngrams_end(ngrams, endings[i]);
        for (guint at = 0; at < choices->len && gram < end; at++)
            if (all[at].token == ngrams->grams[gram].token)
                all[at].probability += scale * estimator_kept(estimator, gram++, length - i);
    }
    return reach[count];
}

void estimator_choices(const Estimator *estimator, Context context, GArray *choices)
{
    if (!estimator->lowest) {
        list_followers(estimator, context.gram, choices);
        return;
    }
    g_autoptr(GArray) followers = g_array_new(false, false, sizeof(Choice));
    double reach = list_smoothed(estimator, context, followers);
    Token limit = vocabulary_limit(estimator->model->vocabulary);
    Choice *all = (Choice *)g_array_set_size(choices, limit - TOKEN_END)->data;
    for (Token token = TOKEN_END; token < limit; token++)
        all[token - TOKEN_END] = (Choice){token, reach * estimator->lowest[token]};
    for (guint i = 0; i < followers->len; i++)
        all[g_array_index(followers, Choice, i).token - TOKEN_END] =
            g_array_index(followers, Choice, i);
}
