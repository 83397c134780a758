#include "chain/solve/absorption.h"
#include "cli/chain_input.h"
#include "cli/class_output.h"

/* The canonical form is given up to these many states; past that its order says as much. */
#define MAX_TEXT_FORM 40
#define MAX_JSON_FORM 1000

static void report_absorption(Report *report, const Chain *chain, const Classes *classes,
                              const Matrix *absorption, const char *const *names)
{
    g_autoptr(Matrix) rows =
        matrix_new(classes->transient_count, absorption->columns, absorption->cells->exact);
    for (size_t k = 0; k < rows->rows; k++) {
        Values from = matrix_row(absorption, classes->canonical[k]), to = matrix_row(rows, k);
        memcpy(to.real, from.real, to.count * sizeof(double));
        for (size_t c = 0; to.exact && c < to.count; c++)
            fmpq_set(to.exact + c, from.exact + c);
    }
    g_auto(GStrv) labels = class_labels(chain, classes, "");
    report_matrix(report, "absorption", "Chance of ending in each closed class", rows, names,
                  (const char *const *)labels);
}

static bool run(const Invocation *invocation, GError **error)
{
    g_autoptr(Chain) chain = chain_input_chain(invocation, error);
    if (!chain)
        return false;
    g_autoptr(Classes) classes = classes_find(chain);
    Arithmetic arithmetic = invocation->arithmetic;
    g_autoptr(Matrix) form = NULL;
    g_autoptr(Matrix) absorption = NULL;
    g_autoptr(Fundamental) fundamental = NULL;
    State count = classes->transient_count;
    if (!class_output_check_table(invocation, count, (guint64)count + classes->closed_count,
                                  error) ||
        !(fundamental =
              fundamental_find(chain, classes, arithmetic, invocation->progress, error)) ||
        !(absorption = absorption_find(chain, classes, arithmetic, invocation->progress, error)))
        return false;
    if (chain->size <= (invocation->json ? MAX_JSON_FORM : MAX_TEXT_FORM) &&
        !(form = canonical_form(chain, classes, arithmetic, error)))
        return false;

    Report *report = invocation->report;
    g_autofree const char **names = g_new(const char *, chain->size);
    for (State k = 0; k < chain->size; k++)
        names[k] = chain->names[classes->canonical[k]];
    report_names(report, "states", NULL, chain->names, chain->size);
    report_names(report, "order", NULL, names, chain->size);
    report_names(report, "transient", NULL, names, count);
    if (form)
        report_matrix(report, "canonical", "Canonical form, transient states first", form, names,
                      names);
    if (count == 0 && !invocation->json) {
        report_say(report, "No state is transient, so the fundamental matrix is empty.");
        return true;
    }
    report_matrix(report, "fundamental", "Fundamental matrix, the mean visits to each column",
                  fundamental->visits, names, names);
    report_absorption(report, chain, classes, absorption, names);
    report_begin_columns(report, "from", names, count);
    report_column(report, "steps", "mean steps to a closed class", fundamental->steps);
    report_end(report);
    return true;
}

const Subcommand fundamental_subcommand = {
    .name = "fundamental",
    .arguments = "FILE",
    .summary = "Show the canonical form and the fundamental matrix",
    .description = "With Q the steps among the transient states, N = (I - Q)^-1 counts the visits\n"
                   "to each of them before a closed class is entered.\n"
                   "  markovlab fundamental --example hitchhiker\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {chain_input_options},
    .run = run,
};
