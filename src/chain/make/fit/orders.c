#include "chain/make/fit/orders.h"

#include "chain/make/fit/grams.h"

#include <math.h>

/* What is known of a gram as the middle of a longer one. */
typedef struct {
    guint32 preceded;      /* its occurrences after some symbol */
    guint32 rows, columns; /* the symbols seen before it, and those seen after */
    guint32 total;
    double squares;
} Middle;

/* One table for each run of order - 1 symbols: the symbol before it against the one after. */
static ChiSquare test_order(const Ngrams *ngrams, const guint32 *followed, unsigned order)
{
    const Gram *grams = ngrams->grams;
    GramId base = ngrams->level[order - 1];
    g_autofree Middle *middles = g_new0(Middle, ngrams->level[order + 1] - base);
    GramRange whole = plain_grams(ngrams, order + 1), contexts = plain_grams(ngrams, order);
    for (GramId gram = whole.begin; gram < whole.end; gram++)
        middles[grams[gram].shorter - base].preceded += grams[gram].count;

    for (GramId context = contexts.begin; context < contexts.end; context++) {
        Middle *table = &middles[grams[context].shorter - base];
        table->rows += followed[context] > 0;
        table->total += followed[context];
        for (GramId gram = ngrams_begin(ngrams, context); gram < ngrams_end(ngrams, context);
             gram++) {
            double count = grams[gram].count;
            table->squares +=
                count * count / followed[context] / middles[grams[gram].shorter - base].preceded;
        }
    }

    ChiSquare test = {0};
    GramRange tables = plain_grams(ngrams, order - 1);
    for (GramId middle = tables.begin; middle < tables.end; middle++) {
        Middle *table = &middles[middle - base];
        for (GramId gram = ngrams_begin(ngrams, middle); gram < ngrams_end(ngrams, middle); gram++)
            table->columns += middles[gram - base].preceded > 0;
        chi_square_add(&test, table->total, table->squares, table->rows, table->columns);
    }
    return test;
}

/* The surprise at the gram's last symbol, at each order up to `highest`, with one occurrence taken
 * out of the counts. Each order leans on the one below, as in Witten-Bell smoothing. */
static void held_back_bits(const Ngrams *ngrams, const guint32 *followed, GramId context,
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

static void score_orders(const Ngrams *ngrams, const guint32 *followed, Orders *orders)
{
    unsigned highest = orders->highest;
    OrderScore *scores = orders->scores;
    double squared_gap[NGRAMS_MAX_ORDER + 1][NGRAMS_MAX_ORDER + 1] = {{0}};
    GramRange contexts = plain_grams(ngrams, highest);
    for (GramId context = contexts.begin; context < contexts.end; context++)
        for (GramId gram = ngrams_begin(ngrams, context); gram < ngrams_end(ngrams, context);
             gram++) {
            double bits[NGRAMS_MAX_ORDER + 1];
            double share = ngrams->grams[gram].count / (double)orders->predicted;
            held_back_bits(ngrams, followed, context, gram, highest, bits);
            for (unsigned a = 0; a <= highest; a++) {
                scores[a].bits += share * bits[a];
                for (unsigned b = 0; b <= highest; b++)
                    squared_gap[a][b] += share * (bits[a] - bits[b]) * (bits[a] - bits[b]);
            }
        }

    /* Smoothing alone costs about a bit in all, which a higher order can win back. */
    double slack = 2 / (double)orders->predicted;
    unsigned fewest = 0;
    for (unsigned order = 1; order <= highest; order++)
        if (scores[order].bits < scores[fewest].bits)
            fewest = order;
    for (unsigned order = highest + 1; order-- > 0;) {
        double gap = scores[order].bits - scores[fewest].bits;
        double variance = fmax(squared_gap[order][fewest] - gap * gap, 0);
        scores[order].margin = 2 * sqrt(variance / (double)orders->predicted);
        /* Where each context has one follower, there is nothing for a longer one to explain. */
        bool settled =
            order < highest && orders->best == order + 1 && scores[order + 1].test.freedom == 0;
        if (gap <= scores[order].margin + slack || settled)
            orders->best = order;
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

bool orders_compare(const Sequences *sequences, unsigned fitted, Orders *orders, Progress *progress,
                    GError **error)
{
    if (sequences_symbol_count(sequences) == sequences->count)
        return fail(error, ERROR_INPUT,
                    "No sequence has two symbols, so orders cannot be compared.");
    unsigned highest = CLAMP(fitted + 1, ORDERS_USUALLY_COMPARED, NGRAMS_MAX_ORDER);
    g_autoptr(Ngrams) ngrams = count_sequences(sequences, highest, progress, error);
    if (!ngrams)
        return false;

    /* Only symbols with a full past are predicted, so short sequences hold the order down. */
    guint64 steps = occurrences(ngrams, 2);
    while (4 * occurrences(ngrams, highest + 1) < steps)
        highest--;
    *orders = (Orders){.highest = highest, .predicted = occurrences(ngrams, highest + 1)};

    g_autofree guint32 *followed = g_new0(guint32, ngrams->level[highest + 1]);
    for (GramId gram = GRAM_ROOT; gram < ngrams->level[highest + 1]; gram++)
        followed[gram] = (guint32)ngrams_followed(ngrams, gram);
    progress_begin(progress, "Comparing orders");
    for (unsigned order = 1; order <= highest; order++) {
        if (!progress_update(progress, order / (highest + 1.0), error))
            return false;
        orders->scores[order].test = test_order(ngrams, followed, order);
    }
    score_orders(ngrams, followed, orders);
    return true;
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
