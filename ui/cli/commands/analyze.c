#include "chain/solve/absorption.h"
#include "chain/solve/long_run.h"
#include "chain/solve/measures.h"
#include "cli/chain_input.h"
#include "cli/class_output.h"

/* Kemeny's constant takes a whole inverse, so past these many states it waits to be asked for. */
#define MAX_UNASKED_KEMENY 1000
#define MAX_UNASKED_EXACT_KEMENY 60

static gboolean wants_kemeny;

static const GOptionEntry options[] = {
    OPTION_FLAG("kemeny", 0, &wants_kemeny, "Find Kemeny's constant for a large chain too"),
    {0},
};

typedef struct {
    const Chain *chain;
    const Values *start;
    const LongRun *run;
    bool *reversible;
    Values *return_times;

    /* Each of these may be left out. */
    Matrix *absorption;
    Values *kemeny;
} Analysis;

static void analysis_clear(Analysis *analysis)
{
    g_free(analysis->reversible);
    matrix_free(analysis->absorption);
    values_free(analysis->return_times);
    values_free(analysis->kemeny);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Analysis, analysis_clear)

static void report_cyclic_classes(Report *report, const Analysis *analysis, const StateClass *class)
{
    const State *phase = analysis->run->classes->phase;
    g_autofree size_t *start = g_new0(size_t, class->period + 1);
    g_autofree const char **names = g_new(const char *, class->size);
    for (State k = 0; k < class->size; k++)
        start[phase[class->states[k]]]++;
    for (State k = 0; k < class->period; k++)
        start[k + 1] += start[k];
    for (State k = class->size; k-- > 0;)
        names[--start[phase[class->states[k]]]] = analysis->chain->names[class->states[k]];
    report_begin_list(report, "cyclic_classes", NULL);
    for (State k = 0; k < class->period; k++)
        report_names(report, "", NULL, names + start[k], start[k + 1] - start[k]);
    report_end(report);
}

static void report_classes(Report *report, const Analysis *analysis)
{
    const Classes *classes = analysis->run->classes;
    report_begin_list(report, "classes", NULL);
    for (State c = 0; c < classes->count; c++) {
        const StateClass *class = &classes->all[c];
        g_autofree char *members = class_describe(analysis->chain, class);
        g_autofree const char **names = g_new(const char *, class->size);
        for (State k = 0; k < class->size; k++)
            names[k] = analysis->chain->names[class->states[k]];
        report_begin_object(report, "", NULL);
        report_count(report, NULL, "class", c + 1);
        report_text(report, NULL, "states", members);
        report_names(report, "states", NULL, names, class->size);
        report_flag(report, "closed", "closed", class->closed);
        report_count(report, "period", "period", class->period);
        report_end(report);
    }
    report_end(report);
}

/* Details that only JSON carries. */
static void report_closed_classes(Report *report, const Analysis *analysis)
{
    const Classes *classes = analysis->run->classes;
    report_begin_list(report, "closed_classes", NULL);
    for (State c = 0; c < classes->closed_count; c++) {
        report_begin_object(report, "", NULL);
        report_cyclic_classes(report, analysis, closed_class(classes, c));
        report_flag(report, "reversible", NULL, analysis->reversible[c]);
        report_value(report, "ending", NULL, analysis->run->ending, c);
        report_end(report);
    }
    report_end(report);
}

/* A heading that names the start, where that is one state. The caller frees it. */
static char *from_start(const char *heading, const Analysis *analysis)
{
    for (State i = 0; i < analysis->chain->size; i++)
        if (analysis->start->real[i] == 1)
            return g_strdup_printf("%s from %s", heading, analysis->chain->names[i]);
    return g_strdup(heading);
}

static void report_states(const Invocation *invocation, const Analysis *analysis)
{
    Report *report = invocation->report;
    const Chain *chain = analysis->chain;
    const LongRun *run = analysis->run;
    bool alike = run->classes->closed_count == 1; /* then text need not repeat the one vector */
    report_begin_columns(report, "state", chain->names, chain->size);
    class_output_stationary(invocation, chain, run->stationary);
    g_autofree char *heading = from_start(run->limit ? "limit" : "time average", analysis);
    if (run->limit)
        report_column(report, "limit", alike ? NULL : heading, run->limit);
    else
        report_null(report, "limit", NULL);
    report_column(report, "time_average", alike || run->limit ? NULL : heading, run->time_average);
    report_column(report, "return_time", "return time", analysis->return_times);
    report_end(report);
}

static void report_measures(Report *report, const Analysis *analysis)
{
    const Chain *chain = analysis->chain;
    const LongRun *run = analysis->run;
    State count = run->classes->closed_count;
    g_auto(GStrv) labels = class_labels(chain, run->classes, "");
    if (analysis->absorption)
        report_matrix(report, "absorption", "Chance of ending in each closed class",
                      analysis->absorption, chain->names, (const char *const *)labels);
    report_text(report, "reason", "", run->reason);
    report_flag(report, "reversible", "Reversible", !memchr(analysis->reversible, false, count));
    report_real(report, "entropy_rate", "Entropy rate in bits a step",
                entropy_rate(chain, run->time_average));
    if (!analysis->kemeny)
        return;
    if (count == 1)
        report_value(report, NULL, "Kemeny's constant", analysis->kemeny, 0);
    report_begin_columns(report, "closed class", (const char *const *)labels,
                         count == 1 ? 0 : count);
    report_column(report, "kemeny", count == 1 ? NULL : "Kemeny's constant", analysis->kemeny);
    report_end(report);
}

/* A part that is past a limit is left out with a notice, and the rest still stands. */
static bool leave_out(const Invocation *invocation, const char *what, GError **error)
{
    if (!g_error_matches(*error, MARKOV_ERROR, ERROR_LIMIT))
        return false;
    progress_notice(invocation->progress, "%s left out. %s", what, (*error)->message);
    g_clear_error(error);
    return true;
}

/* Text has no use for it where every state's end is plain. */
static bool find_absorption(const Invocation *invocation, Analysis *analysis, GError **error)
{
    const Classes *classes = analysis->run->classes;
    if (!invocation->json && (classes->closed_count == 1 || classes->transient_count == 0))
        return true;
    if (class_output_check_table(invocation, classes->state_count, classes->closed_count, error))
        analysis->absorption = absorption_find(analysis->chain, classes, invocation->arithmetic,
                                               invocation->progress, error);
    return analysis->absorption ||
           (!invocation->json && leave_out(invocation, "Absorption is", error));
}

static bool find_kemeny(const Invocation *invocation, Analysis *analysis, GError **error)
{
    const Classes *classes = analysis->run->classes;
    bool exact = invocation->arithmetic == ARITHMETIC_EXACT;
    State recurrent = classes->state_count - classes->transient_count;
    bool all_zero = recurrent == classes->closed_count; /* each closed class is one state */
    if (!wants_kemeny && ((all_zero && !invocation->json) ||
                          recurrent > (exact ? MAX_UNASKED_EXACT_KEMENY : MAX_UNASKED_KEMENY)))
        return true;
    analysis->kemeny = kemeny_constants(analysis->chain, analysis->run->stationary,
                                        invocation->arithmetic, invocation->progress, error);
    return analysis->kemeny ||
           (!wants_kemeny && leave_out(invocation, "Kemeny's constant is", error));
}

static void report_analysis(const Invocation *invocation, const Analysis *analysis)
{
    Report *report = invocation->report;
    report_names(report, "states", NULL, analysis->chain->names, analysis->chain->size);
    report_classes(report, analysis);
    if (invocation->json)
        report_closed_classes(report, analysis);
    report_states(invocation, analysis);
    report_measures(report, analysis);
}

static bool run(const Invocation *invocation, GError **error)
{
    g_autoptr(Chain) chain = chain_input_chain(invocation, error);
    g_autoptr(Values) start = chain ? chain_input_start(chain, error) : NULL;
    if (!start)
        return false;
    g_autoptr(LongRun) long_run =
        long_run_find(chain, start, invocation->arithmetic, invocation->progress, error);
    if (!long_run || !class_output_check_stationary(invocation, long_run->stationary, error))
        return false;
    g_auto(Analysis) analysis = {
        .chain = chain,
        .start = start,
        .run = long_run,
        .reversible = reversible_classes(chain, long_run->stationary),
        .return_times = stationary_return_times(chain, long_run->stationary, invocation->progress)};
    if (!find_absorption(invocation, &analysis, error) ||
        !find_kemeny(invocation, &analysis, error))
        return false;
    report_analysis(invocation, &analysis);
    return true;
}

const Subcommand analyze_subcommand = {
    .name = "analyze",
    .arguments = "FILE",
    .summary = "Describe a chain's classes and its long run",
    .description =
        "Classes and periods, stationary distributions, the limit from the start or why\n"
        "there is none, absorption, return times, reversibility, the entropy rate and\n"
        "Kemeny's constant.\n"
        "  markovlab analyze --example flip --start 1/2,1/2\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {chain_start_options, options, chain_input_options},
    .run = run,
};
