/* The states as pages, highest rank first. The argument is the damping. */
#include "base/fraction.h"
#include "chain/solve/rank.h"
#include "tui/views/cursor.h"
#include "tui/views/sum.h"
#include "tui/views/table.h"

#include <math.h>

#define DAMPING_STEPS 20

enum {
    COLUMN_RANK,
    COLUMN_IN,
    COLUMN_OUT,
    COLUMN_COUNT
};

typedef struct {
    Values *damping; /* and 1 - damping */
    Values *rank;
    State *best;
    State *links_in;
} Result;

static void result_free(void *data)
{
    Result *result = data;
    values_free(result->damping);
    values_free(result->rank);
    g_free(result->best);
    g_free(result->links_in);
    g_free(result);
}

static bool compute(Answer *answer, Progress *progress, GError **error)
{
    const Chain *links = answer->chain;
    Result *result = answer->result = g_new0(Result, 1);
    result->damping = values_new(2, true);
    fmpq *damping = result->damping->exact;
    if (rank_parse_damping(answer->argument, damping, error))
        result->rank = rank_pages(links, damping, NULL, ARITHMETIC_AUTO, progress, error);
    if (!result->rank)
        return false;
    fmpq_sub(damping + 1, &FRACTION(1, 1), damping);
    values_round(result->damping);
    result->best = rank_best(result->rank, links->size);
    result->links_in = g_new0(State, links->size);
    for (size_t e = 0; e < chain_edge_count(links); e++)
        result->links_in[links->target[e]]++;
    answer->rows = links->size;
    answer->columns = COLUMN_COUNT;
    return true;
}

static size_t links_out(const Chain *links, State page)
{
    return links->row_start[page + 1] - links->row_start[page];
}

static void row_name(const Answer *answer, size_t row, GString *out, Style *style)
{
    view_state_name(answer, ((const Result *)answer->result)->best[row], out, style);
}

static void heading(const Answer *answer G_GNUC_UNUSED, size_t column, GString *out)
{
    static const char *const headings[] = {"rank", "links in", "out"};
    g_string_append(out, headings[column]);
}

static Entry entry(const Answer *answer, size_t row, size_t column)
{
    const Result *result = answer->result;
    State page = result->best[row];
    if (column == COLUMN_RANK)
        return entry_of_value(result->rank, page);
    return entry_of_real(column == COLUMN_IN ? result->links_in[page]
                                             : (double)links_out(answer->chain, page));
}

static double bar(const View *view, size_t row)
{
    const Result *result = view->answer->result;
    return result->rank->real[result->best[row]] / result->rank->real[result->best[0]];
}

static void paint(View *view, Area area)
{
    const Result *result = view->answer->result;
    NumberText follow = number_shortest(result->damping->real[0]);
    g_autofree char *title = g_strdup_printf("ranks at damping %s", follow.text);
    g_autofree char *note = g_strdup_printf(
        "A surfer follows one of the page's links with chance %s, and else jumps to any page. A "
        "page's rank is its share of the surfer's time.",
        follow.text);
    Area inside = area_box(area, title);
    view_paint_note(view, &inside, table_height(view), note);
    table_paint(view, area, inside, "page");
}

static void status(const View *view, GString *out)
{
    const Result *result = view->answer->result;
    State page = result->best[view->row];
    g_string_append_printf(out, "%s is number %s of %s, with %s%% of the time.",
                           view->answer->chain->names[page], number_grouped(view->row + 1).text,
                           number_grouped(view->answer->rows).text,
                           number_rounded(100 * result->rank->real[page], 3).text);
}

/* The term for the pages without links, which share their rank among all. */
static void add_dead_ends(Sum *sum, const Chain *links, const Values *rank)
{
    g_autoptr(Values) held = values_new(1, rank->exact);
    for (State page = 0; page < links->size; page++) {
        if (links_out(links, page) > 0)
            continue;
        held->real[0] += rank->real[page];
        if (rank->exact)
            fmpq_add(held->exact, held->exact, rank->exact + page);
    }
    if (held->real[0] > 0 && sum_next(sum)) {
        g_string_append_printf(sum->symbols, "r(pages without links)/%u", links->size);
        g_string_append_printf(sum->numbers, "%s·1/%u", working_number(held, 0).text, links->size);
    }
}

static void explain(const View *view, GString *out)
{
    const Chain *links = view->answer->chain;
    const Result *result = view->answer->result;
    State page = result->best[view->row];
    g_auto(Sum) sum = sum_new();
    g_string_printf(sum.symbols, "%s/%u + %s·(", number_shortest(result->damping->real[1]).text,
                    links->size, number_shortest(result->damping->real[0]).text);
    g_string_assign(sum.numbers, sum.symbols->str);
    add_dead_ends(&sum, links, result->rank);
    sum_add_column(&sum, view->answer, page, "r", result->rank);
    sum_close(&sum);
    g_string_append_c(sum.symbols, ')');
    g_string_append_c(sum.numbers, ')');
    g_autofree char *symbol = g_strdup_printf("r(%s)", links->names[page]);
    g_string_append(out, "A page gets its part of the jumps, and what comes along links to it:\n");
    sum_append(out, symbol, &sum, result->rank, page);
}

static bool change_damping(void *self, const char *argument, GError **error)
{
    View *view = self;
    int change = g_str_equal(argument, "more") - g_str_equal(argument, "less");
    g_auto(Fraction) damping = FRACTION(0, 1);
    if (!rank_parse_damping(change ? view->argument : argument, &damping, error))
        return false;
    double steps = round(number_from_fraction(&damping) * DAMPING_STEPS) + change;
    NumberText stepped = number_shortest(CLAMP(steps, 0, DAMPING_STEPS) / DAMPING_STEPS);
    view_open(view->app, view->analysis, change ? stepped.text : argument, 0);
    return true;
}

static const Command commands[] = {
    CURSOR_COMMANDS(SIDEWAYS_ARROWS),
    {"damping", "D", "+:more -:less", "damping", "change the chance of following a link",
     change_damping, 0},
    TEACHING_COMMANDS,
    {0},
};

const Analysis rank_analysis = {
    VIEW_PANE("Ranks", commands),
    .needs = NEEDS_LINKS,
    .compute = compute,
    .free_result = result_free,
    .paint = paint,
    .status = status,
    .explain = explain,
    .row_name = row_name,
    .heading = heading,
    .entry = entry,
    .bar = bar,
};
