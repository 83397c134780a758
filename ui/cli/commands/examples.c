#include "base/file.h"
#include "base/shipped.h"
#include "cli/subcommand.h"

static bool print_example(const Invocation *invocation, GError **error)
{
    g_autofree char *path = shipped_example_path(invocation->arguments[0], error);
    g_autoptr(GBytes) bytes = path ? file_read(path, error) : NULL;
    if (!bytes)
        return false;
    const char *text = g_bytes_get_data(bytes, NULL);
    report_text(invocation->report, "text", NULL, text);
    report_document(invocation->report, text, g_bytes_get_size(bytes));
    return true;
}

static bool run(const Invocation *invocation, GError **error)
{
    if (invocation->argument_count)
        return print_example(invocation, error);
    Report *report = invocation->report;
    g_autoptr(GPtrArray) examples = shipped_examples();
    report_begin_list(report, "examples", NULL);
    for (guint i = 0; i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        report_begin_object(report, "", NULL);
        report_text(report, "name", "name", example->name);
        report_text(report, "kind", "kind", example->kind);
        report_text(report, "summary", "about", example->summary);
        report_end(report);
    }
    report_end(report);
    return true;
}

const Subcommand examples_subcommand = {
    .name = "examples",
    .arguments = "[NAME]",
    .summary = "List the shipped examples, or print one",
    .description = "--example NAME stands for a FILE in every command:\n"
                   "  markovlab stationary --example weather\n",
    .max_arguments = 1,
    .run = run,
};
