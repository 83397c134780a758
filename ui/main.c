/* Chooses between a subcommand and the screen. */
#include "base/argument.h"
#include "base/shipped.h"
#include "cli/chain_input.h"
#include "cli/subcommands.h"
#include "cli/watcher.h"
#include "emergency.h"
#include "tui/launch.h"

#include <cblas.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static char *pane, *example, *corpus, *language, *encoding, *seed;
static gboolean version;
static Ending ending;

static const GOptionEntry screen_options[] = {
    OPTION_TEXT("pane", 0, &pane, "NAME", "Start in graph, evolve, text or cipher"),
    OPTION_TEXT("example", 0, &example, "NAME", "Open a shipped example or lesson"),
    OPTION_TEXT("language", 0, &language, "CODE", "The cipher's language: en, da, de or ru"),
    OPTION_TEXT("corpus", 0, &corpus, "BOOK", "Count the cipher's letters in this book"),
    OPTION_TEXT("encoding", 0, &encoding, "NAME", "The file's encoding, if not UTF-8"),
    OPTION_TEXT("seed", 0, &seed, "N", "Choose the random draws"),
    OPTION_FLAG("version", 0, &version, "Print the version"),
    G_OPTION_ENTRY_NULL,
};

static GOptionContext *screen_context(void)
{
    g_autoptr(GString) summary =
        g_string_new("  markovlab COMMAND [OPTION...] ARGUMENT...\n\n"
                     "A laboratory for Markov chains. Without a command it opens the screen.\n\n"
                     "Commands:");
    for (const Subcommand *const *each = subcommands; *each; each++)
        g_string_append_printf(summary, "\n  %-12s %s", (*each)->name, (*each)->summary);
    GOptionContext *context = g_option_context_new("[FILE]");
    g_option_context_set_summary(context, summary->str);
    g_option_context_set_description(
        context, "markovlab COMMAND --help explains a command, and man markovlab all of them.\n");
    g_option_context_add_main_entries(context, screen_options, NULL);
    g_option_context_add_main_entries(context, chain_input_options, NULL);
    return context;
}

static bool run_screen(char **argv, GError **error)
{
    g_autoptr(GOptionContext) context = screen_context();
    g_auto(GStrv) words = parse_options(context, argv, error);
    if (!words)
        return false;
    if (version)
        return puts(PACKAGE_STRING) != EOF;
    if (words[0] && !strpbrk(words[0], "./-") && !g_file_test(words[0], G_FILE_TEST_EXISTS))
        return fail(error, ERROR_USAGE,
                    "\"%s\" is neither a command nor a file. Try markovlab --help.", words[0]);
    if (g_strv_length(words) + (example != NULL) > 1)
        return fail(
            error, ERROR_USAGE,
            "The screen opens one file, and a command must come first. Try markovlab --help.");
    g_autofree char *path = example ? shipped_example_path(example, error) : g_strdup(words[0]);
    Launch launch = {path, pane, {encoding, corpus, language, .seed_given = seed != NULL}, {0}};
    bool done = (path || !example) &&
                argument_count("--seed", seed, 0, G_MAXUINT64, &launch.settings.seed, error) &&
                chain_input_read_options(&(Invocation){.encoding = encoding}, &launch.read_options,
                                         error) &&
                launch_screen(&launch, &ending, error);
    if (ending.work_kept)
        print_message("Your unsaved work is kept, and will be offered at the next start.");
    return done;
}

static bool run(char **argv, GError **error)
{
    for (const Subcommand *const *each = subcommands; argv[1] && *each; each++)
        if (g_str_equal((*each)->name, argv[1]))
            return subcommand_run(*each, argv + 1, error);
    return run_screen(argv, error);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    emergency_prepare();
    setlocale(LC_CTYPE, "");
    signal(SIGPIPE, SIG_IGN); /* a failed write is reported where it happens */
    signal(SIGXFSZ, SIG_IGN);
    openblas_set_num_threads(1);

    g_autoptr(GError) error = NULL;
    bool done = run(argv, &error);
    int status = done ? 0 : g_error_matches(error, MARKOV_ERROR, ERROR_USAGE) ? 2 : 1;
    if (!done)
        print_message(error->message);
    if (ending.still_computing)
        _Exit(status);
    flint_cleanup();
    return status;
}
