#include "base/file.h"
#include "format/text/text_source.h"
#include "questions/text/source.h"
#include "text/compare.h"
#include "text/fractions.h"

#include <math.h>

#define MAX_EXACT_TOKENS 1000

static const Parameter parameters[] = {
    FLAG("each-line", "Also score each line or sentence"),
    FLAG("compare", "Compare smoothings and the orders up to --order"),
    {0},
};

static void report_score(Report *report, const Score *score)
{
    report_count(report, "tokens", "tokens", score->tokens);
    report_count(report, "unknown", "unknown", score->unknown);
    report_real(report, "log_probability", "log-probability", score_log_probability(score));
    report_real(report, "perplexity", "perplexity", score_perplexity(score));
    report_real(report, "perplexity_known", "without unknown", score_perplexity_known(score));
}

static void report_lines(Report *report, const GArray *sequences)
{
    g_autoptr(GString) text = g_string_new("");
    report_begin_list(report, "lines", NULL);
    for (guint i = 0; i < sequences->len; i++) {
        const SequenceScore *one = &g_array_index(sequences, SequenceScore, i);
        span_append(g_string_truncate(text, 0), one->text);
        report_begin_object(report, "", NULL);
        report_count(report, "line", "line", one->line);
        report_score(report, &one->score);
        report_text(report, "text", "text", text->str);
        report_end(report);
    }
    report_end(report);
}

/* It is left out where it has no double, or under --exact no fraction of a useful length. */
static void report_probability(Inquiry *inquiry, const Estimator *estimator, const Score *score,
                               const GArray *sequences)
{
    double logarithm = score_log_probability(score);
    if (inquiry->arithmetic == ARITHMETIC_EXACT) {
        g_autoptr(Values) fraction =
            score->tokens <= MAX_EXACT_TOKENS ? fraction_of_sequences(estimator, sequences) : NULL;
        if (fraction)
            report_value(inquiry->report, "probability", "probability", fraction, 0);
    } else if (isinf(logarithm) || isnormal(exp(logarithm))) {
        report_real(inquiry->report, "probability", "probability", exp(logarithm));
    }
}

static bool score_one(Inquiry *inquiry, size_t sources, Span text, GError **error)
{
    g_autoptr(Estimator) estimator =
        text_input_estimator(inquiry, inquiry->operands, sources, SMOOTHING_KNESER_NEY, error);
    g_autoptr(GArray) sequences = g_array_new(false, false, sizeof(SequenceScore));
    bool each_line = arguments_have(inquiry->arguments, "each-line");
    bool listed = each_line || inquiry->arithmetic == ARITHMETIC_EXACT;
    Score score;
    if (!estimator ||
        !score_text(&score, estimator, text, listed ? sequences : NULL, inquiry->progress, error))
        return false;
    if (each_line)
        report_lines(inquiry->report, sequences);
    report_score(inquiry->report, &score);
    if (isinf(score_log_probability(&score)))
        progress_notice(inquiry->progress,
                        "Without smoothing this text is impossible. Use --smoothing kneser-ney.");
    report_probability(inquiry, estimator, &score, sequences);
    return true;
}

static bool score_rivals(Inquiry *inquiry, size_t sources, Span text, GError **error)
{
    if (arguments_have(inquiry->arguments, "each-line"))
        return fail(error, ERROR_USAGE, "--each-line takes one source. Score with each in turn.");
    g_autofree Score *scores = g_new(Score, sources);
    Unit unit = UNIT_WORD;
    size_t best = 0;
    for (size_t i = 0; i < sources; i++) {
        g_autoptr(Estimator) estimator =
            text_input_estimator(inquiry, inquiry->operands + i, 1, SMOOTHING_KNESER_NEY, error);
        if (!estimator || !score_text(&scores[i], estimator, text, NULL, inquiry->progress, error))
            return false;
        if (i > 0 && estimator->settings.unit != unit)
            return fail(error, ERROR_INPUT,
                        "A word model and a letter model cannot be compared. Give --unit.");
        unit = estimator->settings.unit;
        if (score_comparable(&scores[i], unit) > score_comparable(&scores[best], unit))
            best = i;
    }
    Report *report = inquiry->report;
    report_begin_list(report, "models", NULL);
    for (size_t i = 0; i < sources; i++) {
        report_begin_object(report, "", NULL);
        report_text(report, "source", "source", file_display_name(inquiry->operands[i]));
        report_score(report, &scores[i]);
        report_real(report, "log_comparable", "comparable", score_comparable(&scores[i], unit));
        report_end(report);
    }
    report_end(report);
    if (isinf(score_comparable(&scores[best], unit)))
        report_null(report, "likeliest", "likeliest");
    else
        report_text(report, "likeliest", "likeliest", file_display_name(inquiry->operands[best]));
    return true;
}

static void report_comparison(Report *report, const Comparison *comparison)
{
    report_say(report, "Perplexity of known tokens in %s held-back sequences; lower is better.",
               number_grouped(comparison->sequences).text);
    report_begin_list(report, "orders", NULL);
    for (unsigned order = 0; order < comparison->orders; order++) {
        report_begin_object(report, "", NULL);
        report_count(report, "order", "order", order);
        for (Smoothing kind = 0; kind < SMOOTHING_COUNT; kind++) {
            double perplexity = score_perplexity_known(&comparison->scores[order][kind]);
            report_real(report, smoothing_names[kind], NULL, perplexity);
            report_real(report, NULL, smoothing_names[kind], round(perplexity * 100) / 100);
        }
        report_count(report, "unseen", "unseen", comparison->scores[order][0].impossible);
        report_end(report);
    }
    report_end(report);
    report_count(report, "tokens", "tokens", comparison->scores[0][0].tokens);
    report_count(report, "unknown", "unknown", comparison->scores[0][0].unknown);
    report_count(report, "best_order", "best order", comparison->best_order);
    report_text(report, "best_smoothing", "best smoothing",
                smoothing_names[comparison->best_smoothing]);
}

static bool compare_all(Inquiry *inquiry, size_t sources, const Span *text, GError **error)
{
    TextSettings settings;
    if (!text_input_settings(inquiry, SMOOTHING_KNESER_NEY, &settings, error))
        return false;
    g_autoptr(TextModel) model =
        text_input_model(inquiry, inquiry->operands, sources, &settings, error);
    if (!model)
        return false;
    if (!settings.chosen[SETTING_ORDER] && model->length > 0)
        settings.order = MAX(settings.order, compare_usual_order(settings.unit));
    Comparison comparison;
    if (!compare_orders(&comparison, model, &settings, text, inquiry->progress, error))
        return false;
    report_comparison(inquiry->report, &comparison);
    return true;
}

static bool ask(Inquiry *inquiry, GError **error)
{
    size_t sources = inquiry->operand_count - 1;
    bool compare = arguments_have(inquiry->arguments, "compare");
    if (sources == 0 && !arguments_have(inquiry->arguments, "language"))
        return compare ? compare_all(inquiry, 1, NULL, error)
                       : fail(error, ERROR_USAGE, "Give a source and then the file to score.");
    g_autofree char *plain = text_source_read(inquiry->operands[sources], inquiry->encoding,
                                              arguments_text(inquiry->arguments, "column"), error);
    if (!plain)
        return false;
    Span text = span_of(plain);
    if (compare)
        return compare_all(inquiry, sources, &text, error);
    return sources > 1 ? score_rivals(inquiry, sources, text, error)
                       : score_one(inquiry, sources, text, error);
}

const Question score_question = {
    .name = "score",
    .operands = "SOURCE... FILE",
    .summary = "say how likely a text is, and under which model",
    .description =
        "A SOURCE is a text, a folder or a saved model; several are rivals. The default\n"
        "smoothing is Kneser-Ney. Without a FILE, --compare holds back every tenth\n"
        "sentence of the source.\n"
        "  markovlab score austen.txt dickens.txt unsigned.txt\n"
        "  markovlab score --example lyrics --compare\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .input = INPUT_FILES,
    .parameters = parameters,
    .shared = text_parameters,
    .ask = ask,
};
