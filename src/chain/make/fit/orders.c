#include "chain/make/fit/orders.h"

#include "chain/make/fit/grams.h"

#include <math.h>

/* Up to this order, which says whether the data is Markov at all, so small a p-value counts even
 * where there are too many states for the memory to help in predicting. */
#define SHORT_MEMORY 2
#define PLAIN_MEMORY 0.002

/* For each gram, the position of its last occurrence. The caller frees them. */
static guint32 *last_positions(const Ngrams *ngrams)
{
    guint32 *last = g_new0(guint32, ngrams_size(ngrams));
    for (GramId id = GRAM_ROOT + 1; id < ngrams_size(ngrams); id++) {
        const Gram *gram = &ngrams->grams[id];
        for (guint32 i = 0; i < gram->count; i++)
            last[id] = MAX(last[id], ngrams->positions[gram->first + i]);
    }
    return last;
}

/* One table for each run of order - 1 symbols: the symbol before it against the one after. */
static bool test_order(const Ngrams *ngrams, const guint32 *last, unsigned order, ChiSquare *test,
                       Progress *progress, GError **error)
{
    const Gram *grams = ngrams->grams;
    GramRange middles = plain_grams(ngrams, order - 1), contexts = plain_grams(ngrams, order);

    /* For each middle a list of the contexts that end in it, which GRAM_ROOT closes. */
    g_autofree GramId *first = g_new0(GramId, middles.end - middles.begin);
    g_autofree GramId *next = g_new(GramId, contexts.end - contexts.begin);
    for (GramId context = contexts.begin; context < contexts.end; context++) {
        GramId *head = &first[grams[context].shorter - middles.begin];
        next[context - contexts.begin] = *head;
        *head = context;
    }

    g_autoptr(Contingency) tables = contingency_new(false);
    for (GramId middle = middles.begin; middle < middles.end; middle++) {
        for (GramId context = first[middle - middles.begin]; context != GRAM_ROOT;
             context = next[context - contexts.begin]) {
            for (GramId gram = ngrams_begin(ngrams, context); gram < ngrams_end(ngrams, context);
                 gram++)
                contingency_add(tables, grams[gram].shorter - ngrams_begin(ngrams, middle),
                                grams[gram].count, last[gram]);
            contingency_end_row(tables);
        }
        contingency_end_table(tables);
    }
    return contingency_test(tables, test, progress, error);
}

/* The surprise at the gram's last symbol, at each order up to `highest`, with one occurrence taken
 * out of the counts. Each order leans on the one below, as in Witten-Bell smoothing. */
static void held_back_bits(const Ngrams *ngrams, const double *followed, GramId context,
                           GramId gram, unsigned highest, double *bits)
{
    GramId contexts[NGRAMS_MAX_ORDER + 1] = {0}, grams[NGRAMS_MAX_ORDER + 1] = {0};
    for (unsigned order = highest + 1; order-- > 0;) {
        contexts[order] = context;
        grams[order] = gram;
        context = ngrams->grams[context].shorter;
        gram = ngrams->grams[gram].shorter;
    }
    double chance = 1.0 / (ngrams_end(ngrams, GRAM_ROOT) - ngrams_begin(ngrams, GRAM_ROOT));
    for (unsigned order = 0; order <= highest; order++) {
        GramId given = contexts[order];
        double count = ngrams->grams[grams[order]].count - 1, total = followed[given] - 1;
        double kinds = ngrams_end(ngrams, given) - ngrams_begin(ngrams, given) - (count == 0);
        if (total > 0)
            chance = (count + kinds * chance) / (total + kinds);
        bits[order] = 0 - log2(chance);
    }
}

static void score_orders(const Ngrams *ngrams, Orders *orders)
{
    unsigned highest = orders->highest;
    g_autofree double *followed = g_new0(double, ngrams->level[highest + 1]);
    for (GramId gram = GRAM_ROOT; gram < ngrams->level[highest + 1]; gram++)
        followed[gram] = (double)ngrams_followed(ngrams, gram);
    GramRange contexts = plain_grams(ngrams, highest);
    for (GramId context = contexts.begin; context < contexts.end; context++)
        for (GramId gram = ngrams_begin(ngrams, context); gram < ngrams_end(ngrams, context);
             gram++) {
            double bits[NGRAMS_MAX_ORDER + 1];
            double share = ngrams->grams[gram].count / (double)orders->predicted;
            held_back_bits(ngrams, followed, context, gram, highest, bits);
            for (unsigned order = 0; order <= highest; order++)
                orders->scores[order].bits += share * bits[order];
        }
}

static guint64 occurrences(const Ngrams *ngrams, unsigned length)
{
    guint64 sum = 0;
    GramRange range = plain_grams(ngrams, length);
    for (GramId gram = range.begin; gram < range.end; gram++)
        sum += ngrams->grams[gram].count;
    return sum;
}

static bool compare(const Sequences *sequences, unsigned fitted, bool test_all, Orders *orders,
                    Progress *progress, GError **error)
{
    if (!orders_can_compare(sequences))
        return fail(error, ERROR_INPUT,
                    "No sequence has two symbols, so orders cannot be compared.");
    unsigned highest = CLAMP(fitted + 1, ORDERS_USUALLY_COMPARED, NGRAMS_MAX_ORDER);
    g_autoptr(Ngrams) ngrams =
        ngrams_count(sequences_tokens(sequences), sequences->tokens->len, highest, progress, error);
    if (!ngrams)
        return false;
    g_autofree guint32 *last = last_positions(ngrams);
    if (!weigh_grams(ngrams, sequences, error))
        return false;

    /* Only symbols with a full past are predicted, so short sequences hold the order down. */
    guint64 steps = occurrences(ngrams, 2);
    while (4 * occurrences(ngrams, highest + 1) < steps)
        highest--;
    *orders = (Orders){.highest = highest, .predicted = occurrences(ngrams, highest + 1)};

    progress_begin(progress, "Comparing orders");
    score_orders(ngrams, orders);
    /* Fewer bits alone prove nothing: a higher order can win back what smoothing costs the one
     * below. So its test must agree, and the orders share the one allowance of false alarms. */
    for (unsigned order = 1; order <= highest; order++) {
        OrderScore *score = &orders->scores[order];
        double needed = score->bits < orders->scores[orders->best].bits ? SIGNIFICANCE / highest
                        : order <= SHORT_MEMORY                         ? PLAIN_MEMORY
                                                                        : 0;
        if ((needed > 0 || test_all) &&
            !test_order(ngrams, last, order, &score->test, progress, error))
            return false;
        if (score->test.enough_data && score->test.p_value < needed)
            orders->best = order;
    }
    return true;
}

bool orders_compare(const Sequences *sequences, unsigned fitted, Orders *orders, Progress *progress,
                    GError **error)
{
    return compare(sequences, fitted, true, orders, progress, error);
}

bool orders_find_best(const Sequences *sequences, unsigned fitted, Orders *orders,
                      Progress *progress, GError **error)
{
    return compare(sequences, fitted, false, orders, progress, error);
}

char *orders_verdict(const Orders *orders)
{
    unsigned best = orders->best;
    GString *verdict = g_string_new(NULL);
    g_string_printf(verdict, "The data supports order %u: ", best);
    if (best == 0)
        g_string_append(verdict, "the past does not help to predict it.");
    else if (best == 1)
        g_string_append(verdict,
                        best < orders->highest
                            ? "the last symbol matters, and those before it add no clear gain."
                            : "the last symbol matters.");
    else
        g_string_append_printf(verdict, "the last %u symbols matter, not just the last one.", best);
    if (orders->predicted < ORDERS_FEW_SYMBOLS)
        g_string_append(verdict, " But there is too little of it to be sure.");
    else if (best == orders->highest)
        g_string_append(verdict, " No higher order was tried.");
    return g_string_free(verdict, FALSE);
}
