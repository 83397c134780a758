#include "cli/subcommand.h"

#include "base/argument.h"
#include "base/file.h"
#include "base/shipped.h"
#include "cli/watcher.h"

static char *example, *encoding, *output, *seed;
static gboolean json, exact, floating;

static const GOptionEntry example_options[] = {
    OPTION_TEXT("example", 0, &example, "NAME", "Use a shipped example in place of the file"),
    G_OPTION_ENTRY_NULL,
};
static const GOptionEntry arithmetic_options[] = {
    OPTION_FLAG("exact", 0, &exact, "Give fractions, however long, or fail"),
    OPTION_FLAG("float", 0, &floating, "Compute in doubles, however small the input"),
    G_OPTION_ENTRY_NULL,
};
/* A result without probabilities is exact as it is, and a script may pass --exact everywhere. */
static const GOptionEntry unused_exact_option[] = {
    {"exact", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &exact, NULL, NULL},
    G_OPTION_ENTRY_NULL,
};
static const GOptionEntry seed_options[] = {
    OPTION_TEXT("seed", 0, &seed, "N", "Repeat the same random draws"),
    G_OPTION_ENTRY_NULL,
};
static const GOptionEntry unused_seed_option[] = {
    {"seed", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &seed, NULL, NULL},
    G_OPTION_ENTRY_NULL,
};
static const GOptionEntry common_options[] = {
    OPTION_FLAG("json", 0, &json, "Print JSON"),
    OPTION_TEXT("output", 'o', &output, "FILE", "Write to FILE, atomically"),
    OPTION_TEXT("encoding", 0, &encoding, "NAME", "The input's encoding, if not UTF-8"),
    G_OPTION_ENTRY_NULL,
};

GStrv parse_options(GOptionContext *context, char **argv, GError **error)
{
    g_auto(GStrv) words = NULL;
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, rest, NULL);
    g_auto(GStrv) copy = g_strdupv(argv);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &copy, &cause))
        return fail_null(error, ERROR_USAGE, "%s. Try %s --help.", cause->message, g_get_prgname());
    return words ? g_steal_pointer(&words) : g_new0(char *, 1);
}

static GOptionContext *options_of(const Subcommand *subcommand)
{
    GOptionContext *context = g_option_context_new(subcommand->arguments);
    g_option_context_set_summary(context, subcommand->summary);
    g_option_context_set_description(context, subcommand->description);
    for (size_t i = 0; i < G_N_ELEMENTS(subcommand->options) && subcommand->options[i]; i++)
        g_option_context_add_main_entries(context, subcommand->options[i], NULL);
    SubcommandFlags flags = subcommand->flags;
    if (flags & TAKES_EXAMPLE)
        g_option_context_add_main_entries(context, example_options, NULL);
    g_option_context_add_main_entries(
        context, flags & TAKES_ARITHMETIC ? arithmetic_options : unused_exact_option, NULL);
    g_option_context_add_main_entries(context,
                                      flags & TAKES_SEED ? seed_options : unused_seed_option, NULL);
    g_option_context_add_main_entries(context, common_options, NULL);
    return context;
}

/* The words, after the example's path if there is one. */
static GStrv gather_arguments(const Subcommand *subcommand, char **words, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (example) {
        g_autofree char *path = shipped_example_path(example, error);
        if (!path)
            return NULL;
        g_strv_builder_add(builder, path);
    }
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    size_t count = g_strv_length(arguments);
    if (count < subcommand->min_arguments || count > subcommand->max_arguments)
        return fail_null(error, ERROR_USAGE, "Too %s arguments. Use: markovlab %s %s (see --help).",
                         count < subcommand->min_arguments ? "few" : "many", subcommand->name,
                         subcommand->arguments);
    return g_steal_pointer(&arguments);
}

bool subcommand_run(const Subcommand *subcommand, char **argv, GError **error)
{
    g_autofree char *name = g_strconcat("markovlab ", subcommand->name, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = options_of(subcommand);
    g_auto(GStrv) words = parse_options(context, argv, error);
    g_auto(GStrv) arguments = words ? gather_arguments(subcommand, words, error) : NULL;
    if (!arguments)
        return false;
    if (exact && floating)
        return fail(error, ERROR_USAGE, "--exact and --float exclude each other. Drop one.");
    if (g_strcmp0(output, "-") == 0)
        g_clear_pointer(&output, g_free);
    if (!file_check_output(output, (const char *const *)arguments, error))
        return false;

    g_autoptr(Progress) progress = progress_new();
    g_autoptr(Report) report =
        report_new(json, exact, subcommand->flags & WRITES_OUTPUT_ITSELF ? NULL : output);
    Invocation invocation = {
        .arguments = (const char *const *)arguments,
        .argument_count = g_strv_length(arguments),
        .encoding = encoding,
        .output_path = output,
        .arithmetic = exact      ? ARITHMETIC_EXACT
                      : floating ? ARITHMETIC_FLOAT
                                 : ARITHMETIC_AUTO,
        .seed = g_random_int(),
        .seed_given = seed != NULL,
        .json = json,
        .progress = progress,
        .report = report,
    };
    if (!argument_count("--seed", seed, 0, G_MAXUINT64, &invocation.seed, error))
        return false;
    Watcher *watcher = watcher_start(progress);
    bool done = subcommand->run(&invocation, error);
    watcher_stop(watcher);
    return done && report_finish(report, error);
}
