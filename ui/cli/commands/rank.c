#include "chain/solve/rank.h"
#include "base/argument.h"
#include "base/fraction.h"
#include "cli/chain_input.h"

static char *damping_text, *top_text;

static const GOptionEntry options[] = {
    OPTION_TEXT("damping", 'd', &damping_text, "D",
                "The chance of following a link (" RANK_USUAL_DAMPING ")"),
    OPTION_TEXT("top", 0, &top_text, "K", "List only the K highest pages"),
    {0},
};

static void report_best(const Invocation *invocation, const Chain *links, const Values *rank,
                        State count)
{
    g_autofree State *best = rank_best(rank, count);
    g_autofree const char **names = g_new(const char *, count);
    g_autoptr(Values) sorted = values_new(count, rank->exact);
    for (State i = 0; i < count; i++) {
        names[i] = links->names[best[i]];
        sorted->real[i] = rank->real[best[i]];
        if (rank->exact)
            fmpq_set(sorted->exact + i, rank->exact + best[i]);
    }
    report_names(invocation->report, "states", NULL, names, count);
    report_begin_columns(invocation->report, "page", names, count);
    report_column(invocation->report, "rank", "rank", sorted);
    report_end(invocation->report);
}

static bool report_ranks(const Invocation *invocation, const fmpq_t damping, GError **error)
{
    guint64 top = 0;
    if (!argument_count("--top", top_text, 0, G_MAXUINT32, &top, error))
        return false;
    g_autoptr(Draft) draft = chain_input_weights(invocation, error);
    g_autoptr(Chain) links = draft ? draft_build_links(draft, invocation->progress, error) : NULL;
    g_autoptr(Values) rank = links ? rank_pages(links, damping, NULL, invocation->arithmetic,
                                                invocation->progress, error)
                                   : NULL;
    if (!rank)
        return false;
    if (top || !invocation->json) {
        report_best(invocation, links, rank, top ? (State)MIN(top, links->size) : links->size);
        return true;
    }
    report_names(invocation->report, "states", NULL, links->names, links->size);
    report_begin_columns(invocation->report, NULL, links->names, links->size);
    report_column(invocation->report, "rank", NULL, rank);
    report_end(invocation->report);
    return true;
}

static bool run(const Invocation *invocation, GError **error)
{
    g_auto(Fraction) damping = FRACTION(0, 1);
    return rank_parse_damping(damping_text, &damping, error) &&
           report_ranks(invocation, &damping, error);
}

const Subcommand rank_subcommand = {
    .name = "rank",
    .arguments = "FILE",
    .summary = "Rank pages by their links (PageRank)",
    .description = "FILE is a chain, or links: two names a line and an optional weight. Repeated\n"
                   "links add up, and a page without links jumps anywhere. The table lists the\n"
                   "highest first; JSON keeps the file's order, except with --top.\n\n"
                   "  markovlab rank --example pages",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options, chain_input_options},
    .run = run,
};
