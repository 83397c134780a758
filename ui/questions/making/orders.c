/* Is it Markov? The orders side by side, and the early data against the late. */
#include "chain/make/fit/drift.h"
#include "questions/making/data.h"

#include <math.h>

static const Parameter parameters[] = {
    OPTION(COUNT, "order", "N", "Compare the orders up to one above this at least", .fallback = "1",
           .max = NGRAMS_MAX_ORDER),
    {0},
};

enum {
    COLUMN_BITS = 1,
    COLUMN_STATISTIC,
    COLUMN_FREEDOM,
    COLUMN_P,
    COLUMN_METHOD,
};

static void explain_bits(Glimpse at, GString *out)
{
    Datum bits = finding_cell(at.table, at.row, COLUMN_BITS);
    g_string_append_printf(
        out,
        "Each symbol is held back in turn and predicted from the counts of all the others, knowing "
        "the %zu before it. The mean of −log2(its chance) is %s bits, like guessing among 2^%s = "
        "%s "
        "equal choices.",
        at.row, datum_decimal(bits).text, datum_decimal(bits).text,
        number_rounded(exp2(bits.real), 3).text);
}

static void explain_test(Glimpse at, GString *out)
{
    if (finding_cell(at.table, at.row, COLUMN_P).kind == DATUM_NONE) {
        g_string_append(out, "Order 0 remembers nothing, so there is no lower order to test.");
        return;
    }
    if (g_str_equal(finding_cell(at.table, at.row, COLUMN_METHOD).words, "shuffles")) {
        g_string_append_printf(out,
                               "Some expected counts are below 5, too few for the chi-square "
                               "curve, so the steps were shuffled as order %zu allows. Shuffles "
                               "favour order %zu as much as the data does with chance %s.",
                               at.row - 1, at.row,
                               datum_decimal(finding_cell(at.table, at.row, COLUMN_P)).text);
        return;
    }
    g_string_append_printf(
        out,
        "If order %zu were enough, Σ (seen − expected)² / expected would be about %s, its degrees "
        "of freedom. It is %s, which luck alone exceeds with chance %s.",
        at.row - 1, datum_decimal(finding_cell(at.table, at.row, COLUMN_FREEDOM)).text,
        datum_decimal(finding_cell(at.table, at.row, COLUMN_STATISTIC)).text,
        datum_decimal(finding_cell(at.table, at.row, COLUMN_P)).text);
}

static void report_test(Report *report, const ChiSquare *test, bool made, const Gloss *gloss)
{
    if (!made) {
        report_null(report, "p_value", NULL);
        return;
    }
    report_estimate(report, "chi_square", "chi-square", test->statistic);
    report_gloss(report, gloss);
    report_count(report, "degrees_of_freedom", "freedom", (guint64)test->freedom);
    report_gloss(report, gloss);
    report_estimate(report, "p_value", "p", test->p_value);
    report_gloss(report, gloss);
    report_text(report, "method", "p from", test->shuffled ? "shuffles" : "chi-square");
    report_flag(report, "enough_data", "enough data", test->enough_data);
}

bool report_orders(Inquiry *inquiry, const Sequences *data, unsigned order, GError **error)
{
    static const Gloss of_bits = {
        "The bits of surprise at a symbol that was held back. Lower is better.",
        .explain = explain_bits};
    static const Gloss of_test = {"A small p says that the order explains more than the one below.",
                                  .explain = explain_test};
    Orders orders;
    if (!orders_compare(data, order, &orders, inquiry->progress, error))
        return false;
    Report *report = inquiry->report;
    report_title(report, "how much of the past helps to predict it?");
    report_begin_list(report, "orders", NULL);
    for (unsigned k = 0; k <= orders.highest; k++) {
        report_begin_object(report, "", NULL);
        report_count(report, "order", "order", k);
        report_estimate(report, "held_back_bits", "held-back bits", orders.scores[k].bits);
        report_gloss(report, &of_bits);
        report_tone(report, k == orders.best ? TONE_GOOD : TONE_PLAIN);
        report_test(report, &orders.scores[k].test, k > 0, &of_test);
        report_end(report);
    }
    report_end(report);
    report_count(report, "best_order", NULL, orders.best);
    g_autofree char *verdict = orders_verdict(&orders);
    if (inquiry->form != FORM_SCREEN) {
        report_say(report, "Bits are the surprise at a symbol that is held back from the counts.");
        report_say(report, "%s", of_test.meaning);
    }
    report_say(report, "%s", verdict);
    return true;
}

bool report_drift(Inquiry *inquiry, const Sequences *data, unsigned order, GError **error)
{
    g_autoptr(Drift) drift = drift_find(data, order, inquiry->progress, error);
    if (!drift)
        return false;
    Report *report = inquiry->report;
    if (inquiry->form != FORM_JSON) /* which makes the object a table's row */
        report_begin_list(report, NULL, "The early against the late data");
    report_begin_object(report, "drift", NULL);
    report_count(report, "order", "order", drift->order);
    report_test(report, &drift->test, drift->test.freedom > 0, NULL);
    report_flag(report, "changed", NULL, drift->changed);
    report_end(report);
    if (inquiry->form != FORM_JSON)
        report_end(report);
    g_autofree char *verdict = drift_verdict(drift);
    report_say(report, "%s", verdict);
    return true;
}

static bool ask(Inquiry *inquiry, GError **error)
{
    const Sequences *data = data_read(inquiry, error);
    unsigned order = (unsigned)arguments_count(inquiry->arguments, "order");
    return data && report_orders(inquiry, data, order, error) &&
           report_drift(inquiry, data, order, error);
}

const Question orders_question = {
    .name = "orders",
    .operands = "FILE...",
    .summary = "which order the data supports",
    .description = "The findings of fit --orders --drift, without a fitted chain.\n"
                   "  markovlab orders --example moods\n",
    .input = INPUT_FILES,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .flags = AT_PROMPT,
    .parameters = parameters,
    .shared = data_parameters,
    .ask = ask,
    .typed = "FILE",
};
