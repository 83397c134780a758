#include "base/file.h"
#include "base/shipped.h"
#include "questions/inquiry.h"

static bool print_example(Inquiry *inquiry, GError **error)
{
    g_autofree char *path = shipped_example_path(inquiry->operands[0], error);
    g_autoptr(GBytes) bytes = path ? file_read(path, error) : NULL;
    if (!bytes)
        return false;
    const char *text = g_bytes_get_data(bytes, NULL);
    report_text(inquiry->report, "text", NULL, text);
    report_document(inquiry->report, text, g_bytes_get_size(bytes));
    return true;
}

static bool ask(Inquiry *inquiry, GError **error)
{
    if (inquiry->operand_count)
        return print_example(inquiry, error);
    Report *report = inquiry->report;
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

const Question examples_question = {
    .name = "examples",
    .operands = "[NAME]",
    .summary = "list the shipped examples, or print one",
    .description = "--example NAME stands for a FILE in every command:\n"
                   "  markovlab stationary --example weather\n",
    .max_operands = 1,
    .flags = GIVES_TEXT,
    .ask = ask,
};
