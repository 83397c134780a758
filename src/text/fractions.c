#include "text/fractions.h"

#include <flint/fmpq_vec.h>
#include <math.h>

enum {
    FEW = 200
};

/* The formula's numbers for one context. */
enum {
    TOTAL = DISCOUNTS + 1,
    REST,
    NUMBERS
};

static bool has_fractions(const Estimator *estimator)
{
    const GArray *parts = estimator->model->parts;
    for (guint i = 0; i < parts->len && estimator->weights; i++)
        if (estimator->counts || fmod(g_array_index(parts, TextPart, i).weight, 1) != 0)
            return false;
    return true;
}

static void find_discount(fmpq_t discount, const Estimator *estimator, unsigned length, unsigned k)
{
    const uint64_t *n = estimator->spectrum[length];
    if (!estimator->estimated[length]) {
        fmpq_set_ui(discount, k, 2);
        return;
    }
    fmpq_set_ui(discount, (k + 1) * n[1] * n[k + 1], (n[1] + 2 * n[2]) * n[k]);
    fmpq_neg(discount, discount);
    fmpq_add_ui(discount, discount, k);
}

static void work_out_context(fmpq *numbers, const Estimator *estimator, const Term *term)
{
    const Ngrams *ngrams = estimator->ngrams;
    ulong total = 0, followers[DISCOUNTS + 1] = {0};
    if (term->context != GRAM_NONE)
        for (GramId gram = ngrams_begin(ngrams, term->context);
             gram < ngrams_end(ngrams, term->context); gram++) {
            total += (ulong)estimator_weight(estimator, gram);
            followers[MIN(estimator_count(estimator, gram), DISCOUNTS)]++;
        }
    if (estimator->settings.smoothing == SMOOTHING_ADD) {
        const char *epsilon = estimator->settings.epsilon.text;
        number_parse_exact(epsilon, strlen(epsilon), &numbers[REST], NULL);
        fmpq_mul_ui(&numbers[REST], &numbers[REST], estimator->outcomes);
    }
    fmpq_add_ui(&numbers[TOTAL], &numbers[REST], total);
    for (unsigned k = 1; k <= DISCOUNTS && estimator->counts; k++) {
        find_discount(&numbers[k], estimator, term->length, k);
        fmpq_mul_ui(&numbers[0], &numbers[k], followers[k]);
        fmpq_add(&numbers[REST], &numbers[REST], &numbers[0]);
    }
}

Values *fractions_of_choices(const Estimator *estimator, Context context, const Choice *choices,
                             size_t count, Arithmetic arithmetic)
{
    bool wanted = arithmetic == ARITHMETIC_EXACT || (arithmetic == ARITHMETIC_AUTO && count <= FEW);
    Values *values = values_new(count, wanted && has_fractions(estimator));
    for (size_t i = 0; i < count; i++)
        values->real[i] = estimator_probability(estimator, context, choices[i].token);
    if (!values->exact)
        return values;

    Term terms[NGRAMS_MAX_ORDER + 1];
    unsigned depth = estimator_terms(estimator, context, TOKEN_UNKNOWN, terms);
    fmpq *numbers = _fmpq_vec_init(depth * NUMBERS);
    for (unsigned t = 0; t < depth; t++)
        work_out_context(numbers + t * NUMBERS, estimator, &terms[t]);
    for (size_t i = 0; i < count; i++) {
        fmpq *probability = &values->exact[i];
        fmpq_set_ui(probability, 1, estimator->outcomes);
        estimator_terms(estimator, context, choices[i].token, terms);
        for (unsigned t = depth; t-- > 0;) {
            const fmpq *own = numbers + t * NUMBERS;
            fmpq_mul(probability, probability, &own[REST]);
            if (terms[t].gram != GRAM_NONE) {
                uint32_t seen = estimator_count(estimator, terms[t].gram);
                fmpq_add_ui(probability, probability, (ulong)terms[t].weight);
                fmpq_sub(probability, probability, &own[MIN(seen, DISCOUNTS)]);
            }
            fmpq_div(probability, probability, &own[TOTAL]);
        }
    }
    _fmpq_vec_clear(numbers, depth * NUMBERS);
    values_round(values);
    return values;
}

Values *fraction_of_sequences(const Estimator *estimator, const GArray *sequences)
{
    if (!has_fractions(estimator))
        return NULL;
    Values *product = values_new(1, true);
    fmpq_one(product->exact);
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
    for (guint i = 0; i < sequences->len; i++) {
        text_model_read(estimator->model, g_array_index(sequences, SequenceScore, i).text,
                        g_array_set_size(tokens, 0));
        Context context = estimator_start(estimator);
        for (guint k = 0; k <= tokens->len; k++) {
            Choice next = {.token = k < tokens->len ? g_array_index(tokens, Token, k) : TOKEN_END};
            g_autoptr(Values) factor =
                fractions_of_choices(estimator, context, &next, 1, ARITHMETIC_EXACT);
            fmpq_mul(product->exact, product->exact, factor->exact);
            context = estimator_advance(estimator, context,
                                        estimator_gram(estimator, context, next.token));
        }
    }
    values_round(product);
    return product;
}
