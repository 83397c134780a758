#include "chain/make/family.h"
#include "cli/chain_input.h"

static char *settings[FAMILY_SETTING_COUNT];

#define X(identifier, name, placeholder, help)                                                     \
    OPTION_TEXT(name, 0, &settings[SETTING_##identifier], placeholder, help),
static const GOptionEntry options[] = {FAMILY_SETTINGS(X){0}};
#undef X

static void list_families(Report *report)
{
    report_begin_list(report, "families", NULL);
    for (const Family *family = families; family->name; family++) {
        g_autofree char *usage = family_usage(family);
        report_begin_object(report, "", NULL);
        report_text(report, "name", NULL, family->name);
        report_text(report, "usage", "family", usage);
        report_text(report, "summary", "chain", family->summary);
        report_end(report);
    }
    report_end(report);
}

static bool run(const Invocation *invocation, GError **error)
{
    if (invocation->argument_count == 0) {
        list_families(invocation->report);
        return true;
    }
    const Family *family = family_find(invocation->arguments[0], error);
    if (!family)
        return false;
    FamilyRequest request = {.seed = invocation->seed, .progress = invocation->progress};
    if (invocation->argument_count > 1)
        request.argument = invocation->arguments[1];
    for (FamilySetting setting = 0; setting < FAMILY_SETTING_COUNT; setting++)
        request.settings[setting] = settings[setting];

    g_autoptr(Draft) graph = NULL;
    if (family->reads_graph && request.argument) {
        ReadOptions reading = {0};
        if (!chain_input_read_options(invocation, &reading, error))
            return false;
        reading.raw = true;
        request.graph = graph = read_draft(request.argument, &reading, invocation->progress, error);
        if (!graph)
            return false;
    }
    g_autoptr(Draft) draft = family_make(family, &request, error);
    return draft && chain_output(invocation, draft, error);
}

const Subcommand new_subcommand = {
    .name = "new",
    .arguments = "[FAMILY [N]]",
    .summary = "Make a chain of a textbook family, or list the families",
    .description = "The families are path, ring, grid, graph, gambler, birth-death, ehrenfest,\n"
                   "wright-fisher, coupon, pattern, snakes, random, hypercube, shuffle and\n"
                   "branching. markovlab new alone says "
                   "which options each takes.\n\n"
                   "  markovlab new gambler 10 --p 0.4 | markovlab hit - --target 10\n"
                   "  markovlab new pattern HTH -o coins.chain",
    .max_arguments = 2,
    .flags = TAKES_SEED | TAKES_ARITHMETIC,
    .options = {options, chain_input_options},
    .run = run,
};
