#include "chain/run/path.h"
#include "cli/chain_input.h"

#include <math.h>

static gboolean given_first;

static const GOptionEntry options[] = {
    OPTION_FLAG("given-first", 0, &given_first, "Start each path in its own first state"),
    {0},
};

static void report_path(const Invocation *invocation, const Chain *chain, const Path *path)
{
    Report *report = invocation->report;
    g_autofree char *names = path_names(path, chain), *formula = path_formula(path, chain);
    g_autofree char *working = path_working(path), *obstacle = path_obstacle(path, chain);
    report_say(report, "P(%s)", names);
    report_say(report, "  = %s", formula);
    report_say(report, "  = %s", working);
    if (invocation->arithmetic == ARITHMETIC_EXACT &&
        !*values_short_fraction(path->probability, 0, PATH_FRACTION_WIDTH).text) {
        g_autofree char *fraction = number_fraction(path->probability->exact);
        report_say(report, "  = %s", fraction);
    }
    if (obstacle)
        report_say(report, "  It cannot happen: %s%s.", obstacle,
                   path->factors->real[0] == 0 ? " (see --start and --given-first)" : "");
    else
        report_say(report, "  ln P = %s", number_rounded(path->log_probability, 8).text);
}

static void report_paths_as_json(const Invocation *invocation, const GPtrArray *paths)
{
    Report *report = invocation->report;
    report_begin_list(report, "paths", NULL);
    for (guint i = 0; i < paths->len; i++) {
        const Path *path = paths->pdata[i];
        report_begin_object(report, "", NULL);
        report_value(report, "probability", NULL, path->probability, 0);
        report_real(report, "log_probability", NULL, path->log_probability);
        report_begin_list(report, "factors", NULL);
        for (size_t k = 0; k < path->length; k++)
            report_value(report, "", NULL, path->factors, k);
        report_end(report);
        report_end(report);
        if (invocation->arithmetic != ARITHMETIC_EXACT && path->probability->real[0] == 0 &&
            isfinite(path->log_probability))
            progress_notice(
                invocation->progress,
                "Path %u has a probability below 1e-300, shown as 0; see its logarithm.", i + 1);
    }
    report_end(report);
}

static bool run(const Invocation *invocation, GError **error)
{
    g_autoptr(Chain) chain = chain_input_chain(invocation, error);
    g_autoptr(Values) start = chain ? chain_input_start(chain, error) : NULL;
    if (!start)
        return false;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify)path_free);
    for (size_t i = 1; i < invocation->argument_count; i++) {
        Path *path = path_parse(chain, given_first ? NULL : start, invocation->arguments[i],
                                invocation->arithmetic, invocation->progress, error);
        if (!path) {
            g_prefix_error(error, "Path %zu: ", i);
            return false;
        }
        g_ptr_array_add(paths, path);
    }
    if (invocation->json) {
        report_names(invocation->report, "states", NULL, chain->names, chain->size);
        report_paths_as_json(invocation, paths);
        return true;
    }
    for (guint i = 0; i < paths->len; i++)
        report_path(invocation, chain, paths->pdata[i]);
    if (paths->len > 1) {
        g_autofree char *verdict =
            path_verdict((const Path *const *)paths->pdata, paths->len, chain);
        report_say(invocation->report, "%s", verdict);
    }
    return true;
}

const Subcommand prob_subcommand = {
    .name = "prob",
    .arguments = "FILE PATH...",
    .summary = "Give the probability of each path, factor by factor",
    .description =
        "A path is a run of states in one argument. Its first factor is the chance of\n"
        "starting in its first state:\n"
        "  markovlab prob --example weather 'sun sun rain cloud' 'sun cloud cloud rain'\n",
    .min_arguments = 2,
    .max_arguments = ANY_NUMBER,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options, chain_start_options, chain_input_options},
    .run = run,
};
