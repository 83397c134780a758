#include "cli/subcommands.h"
#include "cli/watcher.h"

#include <cblas.h>
#include <locale.h>
#include <signal.h>

static bool run(char **argv, GError **error)
{
    for (const Subcommand *const *each = subcommands; argv[1] && *each; each++)
        if (g_str_equal((*each)->name, argv[1]))
            return subcommand_run(*each, argv + 1, error);
    return fail(error, ERROR_USAGE, "Name a command.");
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    signal(SIGPIPE, SIG_IGN); /* a failed write is reported where it happens */
    signal(SIGXFSZ, SIG_IGN);
    openblas_set_num_threads(1);

    g_autoptr(GError) error = NULL;
    bool done = run(argv, &error);
    flint_cleanup();
    if (done)
        return 0;
    print_message(error->message);
    return g_error_matches(error, MARKOV_ERROR, ERROR_USAGE) ? 2 : 1;
}
