#include "cli/class_output.h"

#define MAX_STATIONARY_COLUMNS 4
#define MAX_TEXT_CELLS 4000000

GStrv class_labels(const Chain *chain, const Classes *classes, const char *prefix)
{
    GStrv labels = g_new0(char *, classes->closed_count + 1);
    for (State c = 0; c < classes->closed_count; c++) {
        g_autofree char *members = class_describe(chain, closed_class(classes, c));
        labels[c] = g_strconcat(prefix, members, NULL);
    }
    return labels;
}

static void output_shares(Report *report, const Stationary *stationary)
{
    const Classes *classes = stationary->classes;
    g_autofree guint64 *numbers = g_new(guint64, classes->state_count);
    for (State i = 0; i < classes->state_count; i++)
        numbers[i] = classes->class_of[i] + 1;
    report_count_column(report, NULL, "class", numbers);
    report_column(report, NULL, "stationary in its class", stationary->share);
}

bool class_output_check_stationary(const Invocation *invocation, const Stationary *stationary,
                                   GError **error)
{
    const Classes *classes = stationary->classes;
    return !invocation->json ||
           chain_check_dense(classes->closed_count, classes->state_count, error);
}

void class_output_stationary(const Invocation *invocation, const Chain *chain,
                             const Stationary *stationary)
{
    Report *report = invocation->report;
    State count = stationary->classes->closed_count;
    if (!invocation->json && count > MAX_STATIONARY_COLUMNS) {
        output_shares(report, stationary);
        return;
    }
    g_auto(GStrv) labels = class_labels(chain, stationary->classes, "stationary on ");
    report_begin_list(report, "stationary", NULL);
    for (State c = 0; c < count; c++) {
        g_autoptr(Values) vector = stationary_vector(stationary, c);
        report_column(report, "", count == 1 ? "stationary" : labels[c], vector);
    }
    report_end(report);
}

bool class_output_check_table(const Invocation *invocation, guint64 rows, guint64 columns,
                              GError **error)
{
    return invocation->json || rows * columns <= MAX_TEXT_CELLS ||
           fail(error, ERROR_LIMIT, "A table of %s by %s is too large for text. Use --json.",
                number_grouped(rows).text, number_grouped(columns).text);
}
