#include "chain/solve/rank.h"
#include "base/list.h"
#include "chain/state_values.h"
#include "questions/chain/common.h"

static const Parameter parameters[] = {
    OPTION(NUMBER, "damping", "D", "The chance of following a link", .letter = 'd',
           .fallback = "0.85", .high = 1),
    OPTION(COUNT, "top", "K", "List only the K highest pages", .max = G_MAXUINT32),
    OPTION(STATES, "jump", "LIST", "Where jumps land: a page, or weights such as a=1,b=2"),
    {0},
};

typedef struct {
    Values *damping;       /* and 1 - damping */
    const Values *landing; /* or NULL */
    const Values *rank;
    const State *best;
} Result;

static size_t links_out(const Chain *links, State page)
{
    return links->row_start[page + 1] - links->row_start[page];
}

static void status(Glimpse at, GString *out)
{
    const Result *result = at.inquiry->result;
    State page = result->best[at.row];
    g_string_append_printf(out, "%s is number %s of %s, with %s%% of the time.",
                           at.inquiry->chain->names[page], number_grouped(at.row + 1).text,
                           number_grouped(at.inquiry->chain->size).text,
                           number_rounded(100 * result->rank->real[page], 3).text);
}

static void explain(Glimpse at, GString *out)
{
    const Chain *links = at.inquiry->chain;
    const Result *result = at.inquiry->result;
    State page = result->best[at.row];
    double stranded = 0; /* pages without links share their rank among all */
    for (State each = 0; each < links->size; each++)
        stranded += links_out(links, each) == 0 ? result->rank->real[each] : 0;
    double total = 0;
    for (State each = 0; result->landing && each < links->size; each++)
        total += result->landing->real[each];
    g_autofree char *part =
        result->landing
            ? g_strconcat("·", sum_decimal(result->landing->real[page] / total).text, NULL)
            : g_strdup_printf("/%u", links->size);
    g_auto(Sum) sum = sum_new();
    if (stranded > 0 && sum_next(&sum)) {
        g_string_append_printf(sum.symbols, "r(pages without links)%s", part);
        g_string_append_printf(sum.numbers, "%s%s", sum_decimal(stranded).text, part);
    }
    sum_add_column(&sum, links, page, "r", result->rank);
    g_autofree char *jumps =
        g_strdup_printf("%s%s + %s·(", number_shortest(result->damping->real[1]).text, part,
                        number_shortest(result->damping->real[0]).text);
    sum_close(&sum, jumps, ")");
    g_string_append(out, "A page gets its part of the jumps, and what comes along links to it:\n");
    sum_append(out, &sum, result->rank, page, "r(%s)", links->names[page]);
}

static void report_links(Report *report, const Chain *links, const State *best, State count,
                         const Gloss *gloss)
{
    g_autofree State *arriving = g_new0(State, links->size);
    g_autofree Datum *counts = g_new(Datum, count);
    for (size_t e = 0; e < chain_edge_count(links); e++)
        arriving[links->target[e]]++;
    for (int out = 0; out < 2; out++) {
        for (State i = 0; i < count; i++)
            counts[i] = (Datum){.kind = DATUM_COUNT,
                                .count = out ? links_out(links, best[i]) : arriving[best[i]]};
        report_data_column(report, NULL, out ? "out" : "links in", counts);
        report_gloss(report, gloss);
    }
}

static void report_best(Inquiry *inquiry, Result *result, State count)
{
    static const Gloss gloss = {NULL, status, explain};
    Report *report = inquiry->report;
    result->best = KEEP(rank_best(result->rank, count), g_free);
    g_autofree const char **names = g_new(const char *, count);
    g_autoptr(Values) sorted = values_new(count, result->rank->exact);
    for (State i = 0; i < count; i++) {
        names[i] = inquiry->chain->names[result->best[i]];
        values_set(sorted, i, result->rank, result->best[i]);
    }
    report_names(report, "states", NULL, names, count);
    report_begin_columns(report, "page", names, count);
    report_column(report, "rank", "rank", sorted);
    report_gloss(report, &gloss);
    if (inquiry->form == FORM_SCREEN) {
        NumberText follow = number_shortest(result->damping->real[0]);
        report_links(report, inquiry->chain, result->best, count, &gloss);
        report_title(report, "ranks at damping %s", follow.text);
        report_say(report,
                   "A surfer follows one of the page's links with chance %s, and else "
                   "jumps. A page's rank is its share of the surfer's time.",
                   follow.text);
    }
}

/* Pages that are only named weigh alike. */
static Values *read_landing(const Chain *links, const char *text, GError **error)
{
    g_autofree bool *pages = strchr(text, '=') ? NULL : chain_parse_set(links, text, NULL);
    g_auto(GStrv) items = list_split(text, LIST_OF_NUMBERS);
    if (!pages ||
        (g_strv_length(items) == links->size && number_is_written(*items, strlen(*items))))
        return state_values_parse(links, text, "weight", error);
    Values *landing = values_new(links->size, true);
    for (State page = 0; page < links->size; page++)
        fmpq_set_ui(landing->exact + page, pages[page], 1);
    values_round(landing);
    return landing;
}

static bool ask(Inquiry *inquiry, GError **error)
{
    const Chain *links = inquiry->chain;
    Result *result = NEW_RESULT(Result);
    result->damping = KEEP(values_new(2, true), values_free);
    fmpq *damping = result->damping->exact;
    arguments_fraction(inquiry->arguments, "damping", damping);
    fmpq_sub(damping + 1, &(fmpq){1, 1}, damping);
    values_round(result->damping);
    const char *jump = arguments_text(inquiry->arguments, "jump");
    if (jump && !(result->landing = KEEP(read_landing(links, jump, error), values_free)))
        return false;
    result->rank = KEEP(
        rank_pages(links, damping, result->landing, inquiry->arithmetic, inquiry->progress, error),
        values_free);
    if (!result->rank)
        return false;
    guint64 top = arguments_count(inquiry->arguments, "top");
    if (top || inquiry->form != FORM_JSON) {
        report_best(inquiry, result, top ? (State)MIN(top, links->size) : links->size);
    } else {
        report_begin_states(inquiry, NULL);
        report_column(inquiry->report, "rank", NULL, result->rank);
    }
    report_end(inquiry->report);
    return true;
}

const Question rank_question = {
    .name = "rank",
    .operands = "FILE",
    .summary = "rank the states as web pages (PageRank)",
    .description = "FILE is a chain, or links: two names a line and an optional weight. Repeated\n"
                   "links add up, and a page without links jumps anywhere. The table lists the\n"
                   "highest first; JSON keeps the file's order, except with --top.\n"
                   "  markovlab rank --example pages --jump D=1\n",
    .input = INPUT_LINKS,
    .flags = TAKES_ARITHMETIC,
    .parameters = parameters,
    .ask = ask,
    .key = "R",
    .typed = "[DAMPING]",
    .short_form = "damping",
};
