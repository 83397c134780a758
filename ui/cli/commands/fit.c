#include "chain/make/fit/fit.h"
#include "base/argument.h"
#include "chain/make/fit/drift.h"
#include "chain/make/fit/orders.h"
#include "cli/chain_input.h"
#include "cli/subcommand.h"
#include "options/fit.h"

#define ESTIMATE_DIGITS 4

static FitOptions typed;
static gboolean intervals, compare_orders, drift_test;
static char *confidence_text;

static const GOptionEntry options[] = {
    FIT_OPTIONS(typed),
    OPTION_FLAG("intervals", 0, &intervals, "Show each step's count and confidence interval"),
    OPTION_TEXT("confidence", 0, &confidence_text, "C", "Of those intervals (95%)"),
    OPTION_FLAG("orders", 0, &compare_orders, "Show which order the data supports"),
    OPTION_FLAG("drift", 0, &drift_test, "Test whether the early and the late data differ"),
    {0},
};

/* In text, without the digits that sampling makes meaningless. */
static void report_estimate(Report *report, const char *key, const char *label, double value)
{
    report_real(report, key, NULL, value);
    report_real(report, NULL, label,
                g_ascii_strtod(number_rounded(value, ESTIMATE_DIGITS).text, NULL));
}

static void report_step(Report *report, const Fit *fit, State from, Tally tally, guint64 total,
                        double z)
{
    Interval interval = wilson_interval(tally.count, (double)total, z);
    g_autoptr(Values) chance = fit_chance(fit, from, tally.to);
    report_begin_object(report, "", NULL);
    report_text(report, "from", "from", draft_name(fit->draft, from));
    report_text(report, "to", "to", draft_name(fit->draft, tally.to));
    report_count(report, "count", "seen", tally.count);
    report_count(report, "total", "of", total);
    report_value(report, "probability", "probability", chance, 0);
    report_estimate(report, "low", "low", interval.low);
    report_estimate(report, "high", "high", interval.high);
    report_end(report);
}

static void report_intervals(Report *report, const Fit *fit, double confidence)
{
    double z = normal_half_width(confidence);
    report_real(report, "confidence", NULL, confidence);
    report_begin_list(report, "intervals", NULL);
    for (State from = 0; from < draft_size(fit->draft); from++) {
        guint64 total = fit_row_total(fit, from);
        for (size_t i = fit->row_start[from]; i < fit->row_start[from + 1]; i++)
            report_step(report, fit, from, fit->tallies[i], total, z);
    }
    report_end(report);
    report_say(report, "Each interval holds the true chance with confidence %s%%.",
               number_rounded(100 * confidence, 6).text);
}

static void report_test(Report *report, const ChiSquare *test, bool made)
{
    if (!made) {
        report_null(report, "p_value", NULL);
        return;
    }
    report_estimate(report, "chi_square", "chi-square", test->statistic);
    report_count(report, "degrees_of_freedom", "freedom", (guint64)test->freedom);
    report_estimate(report, "p_value", "p", test->p_value);
    report_text(report, "method", "p from", test->shuffled ? "shuffles" : "chi-square");
    report_flag(report, "enough_data", "enough data", test->enough_data);
}

static bool report_orders(const Invocation *invocation, const Sequences *data, unsigned order,
                          GError **error)
{
    Orders orders;
    if (!orders_compare(data, order, &orders, invocation->progress, error))
        return false;
    Report *report = invocation->report;
    report_begin_list(report, "orders", NULL);
    for (unsigned k = 0; k <= orders.highest; k++) {
        report_begin_object(report, "", NULL);
        report_count(report, "order", "order", k);
        report_estimate(report, "held_back_bits", "held-back bits", orders.scores[k].bits);
        report_test(report, &orders.scores[k].test, k > 0);
        report_end(report);
    }
    report_end(report);
    report_count(report, "best_order", NULL, orders.best);
    g_autofree char *verdict = orders_verdict(&orders);
    report_say(report, "Bits are the surprise at a symbol that is held back from the counts.");
    report_say(report, "A small p says that the order explains more than the one below.");
    report_say(report, "%s", verdict);
    return true;
}

static bool report_drift(const Invocation *invocation, const Sequences *data, unsigned order,
                         GError **error)
{
    g_autoptr(Drift) drift = drift_find(data, order, invocation->progress, error);
    if (!drift)
        return false;
    Report *report = invocation->report;
    if (!invocation->json) /* which makes the object a table's row */
        report_begin_list(report, NULL, "The early against the late data");
    report_begin_object(report, "drift", NULL);
    report_count(report, "order", "order", drift->order);
    report_test(report, &drift->test, drift->test.freedom > 0);
    report_flag(report, "changed", NULL, drift->changed);
    report_end(report);
    if (!invocation->json)
        report_end(report);
    g_autofree char *verdict = drift_verdict(drift);
    report_say(report, "%s", verdict);
    return true;
}

static bool run(const Invocation *invocation, GError **error)
{
    unsigned order;
    double confidence = 0.95;
    g_auto(Fraction) epsilon = FRACTION(0, 1);
    if (!fit_options_read(&typed, &order, &epsilon, error) ||
        !argument_real("--confidence", confidence_text, 0.5, 0.999999, &confidence, error))
        return false;
    g_autoptr(Sequences) data =
        read_sequences(invocation->arguments, invocation->argument_count, invocation->encoding,
                       &typed.data, invocation->progress, error);
    if (!data)
        return false;

    intervals |= confidence_text != NULL;
    if (data->resumed && (intervals || compare_orders || drift_test))
        progress_notice(invocation->progress,
                        "Steps of a lag overlap, so they are not independent, and the intervals "
                        "and tests are too sure.");
    bool gives_chain = invocation->json || !(intervals || compare_orders || drift_test);
    if (gives_chain || intervals) {
        g_autoptr(Fit) fit = fit_sequences(data, order, &epsilon, invocation->progress, error);
        if (!fit || (gives_chain && !chain_output(invocation, fit->draft, error)))
            return false;
        if (intervals)
            report_intervals(invocation->report, fit, confidence);
    }
    return (!compare_orders || report_orders(invocation, data, order, error)) &&
           (!drift_test || report_drift(invocation, data, order, error));
}

const Subcommand fit_subcommand = {
    .name = "fit",
    .arguments = "FILE...",
    .summary = "Estimate a chain from observed sequences",
    .description =
        "FILE has a sequence a line, or is FASTA, or a table with --column or --columns.\n"
        "The result is a chain to save or pipe; --intervals, --orders and --drift print\n"
        "their findings instead.\n\n"
        "  markovlab fit --example pets --epsilon 1\n"
        "  markovlab fit --example moods --orders\n"
        "  markovlab fit log.csv --column step --by case --every 1d --hold\n"
        "  markovlab fit prices.csv --column Close --flat 0.5% | markovlab analyze -",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options},
    .run = run,
};
