#include "chain/solve/absorption.h"
#include "questions/chain/common.h"

/* The canonical form is given up to these many states; past that its order says as much. */
#define MAX_TEXT_FORM 40
#define MAX_JSON_FORM 1000

static void report_absorption(Inquiry *inquiry, const Classes *classes, const Matrix *absorption,
                              const char *const *names)
{
    g_autoptr(Matrix) rows =
        matrix_new(classes->transient_count, absorption->columns, absorption->cells->exact);
    for (size_t cell = 0; cell < rows->cells->count; cell++)
        values_set(rows->cells, cell, absorption->cells,
                   classes->canonical[cell / rows->columns] * rows->columns + cell % rows->columns);
    report_matrix(inquiry->report, "absorption", "Chance of ending in each closed class", rows,
                  names, class_labels(inquiry, classes, ""));
}

static bool ask(Inquiry *inquiry, GError **error)
{
    const Chain *chain = inquiry->chain;
    g_autoptr(Classes) classes = classes_find(chain);
    Arithmetic arithmetic = inquiry->arithmetic;
    g_autoptr(Matrix) form = NULL;
    g_autoptr(Matrix) absorption = NULL;
    g_autoptr(Fundamental) fundamental = NULL;
    State count = classes->transient_count;
    if (!report_check_size(inquiry->report, count, (guint64)count + classes->closed_count, error) ||
        !(fundamental = fundamental_find(chain, classes, arithmetic, inquiry->progress, error)) ||
        !(absorption = absorption_find(chain, classes, arithmetic, inquiry->progress, error)))
        return false;
    if (chain->size <= (inquiry->form == FORM_JSON ? MAX_JSON_FORM : MAX_TEXT_FORM) &&
        !(form = canonical_form(chain, classes, arithmetic, error)))
        return false;

    Report *report = inquiry->report;
    g_autofree const char **names = g_new(const char *, chain->size);
    for (State k = 0; k < chain->size; k++)
        names[k] = chain->names[classes->canonical[k]];
    report_names(report, "states", NULL, chain->names, chain->size);
    report_names(report, "order", NULL, names, chain->size);
    report_names(report, "transient", NULL, names, count);
    if (form)
        report_matrix(report, "canonical", "Canonical form, transient states first", form, names,
                      names);
    if (count == 0 && inquiry->form != FORM_JSON) {
        report_say(report, "No state is transient, so the fundamental matrix is empty.");
        return true;
    }
    report_matrix(report, "fundamental", "Fundamental matrix, the mean visits to each column",
                  fundamental->visits, names, names);
    report_absorption(inquiry, classes, absorption, names);
    report_begin_columns(report, "from", names, count);
    report_column(report, "steps", "mean steps to a closed class", fundamental->steps);
    report_end(report);
    return true;
}

const Question fundamental_question = {
    .name = "fundamental",
    .operands = "FILE",
    .summary = "the fundamental matrix and canonical form",
    .description = "With Q the steps among the transient states, N = (I - Q)^-1 counts the visits\n"
                   "to each of them before a closed class is entered.\n"
                   "  markovlab fundamental --example hitchhiker\n",
    .input = INPUT_CHAIN,
    .flags = TAKES_ARITHMETIC,
    .ask = ask,
};
