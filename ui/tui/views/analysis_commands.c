/* The commands of both chain panes that open an analysis or make a chain. */
#include "base/argument.h"
#include "base/fraction.h"
#include "chain/run/step.h"
#include "chain/solve/rank.h"
#include "tui/document.h"
#include "tui/views/making.h"
#include "tui/views/operand.h"
#include "tui/views/view.h"

#define FIRST_POWER 2

/* Without an argument the target is the selected state; or the last, as the first is where most
 * chains start. */
static bool show_hitting(void *self, const char *argument, GError **error)
{
    const Document *document = app_document(self);
    State size = draft_size(document->draft), selected = document->selected;
    if (size == 0)
        return fail(error, ERROR_INPUT, "The chain has no states yet.");
    State target = selected == NO_STATE || selected == 0 ? size - 1 : selected;
    View *view = view_open(self, &hitting_analysis,
                           argument ? argument : draft_name(document->draft, target), 0);
    if (!view->answer)
        view->column = 1;
    return true;
}

static bool show_paths(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    view_open(self, &paths_analysis, argument, 0);
    return true;
}

static bool show_power(void *self, const char *argument, GError **error)
{
    g_auto(GStrv) words = operands_split(argument ? argument : "");
    guint count = g_strv_length(words);
    guint64 time = FIRST_POWER;
    if (count > 2 || (count == 1 && !g_ascii_isdigit(*words[0])))
        return fail(error, ERROR_USAGE,
                    "Type :power 10 for the chain, or :power [2 1; 1 1] 3 for any table.");
    if (count > 0 && !argument_count("the power", words[count - 1], 0, STEP_MAX_TIME, &time, error))
        return false;
    if (count == 2)
        view_open(self, &table_power_analysis, words[0], time)->why = true;
    else
        view_open(self, &power_analysis, NULL, time);
    return true;
}

static bool show_product(void *self, const char *argument, GError **error)
{
    g_auto(GStrv) words = operands_split(argument);
    if (g_strv_length(words) != 2)
        return fail(error, ERROR_USAGE,
                    "Type two tables, as in :multiply [2 3] [1; 3]. A is the chain's matrix and x "
                    "its start; a file will also do.");
    view_open(self, &product_analysis, argument, 0)->why = true;
    return true;
}

static bool show_eigenvalues(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    view_open(self, &eigen_analysis, argument, 0);
    return true;
}

static bool show_classes(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    view_open(self, &classes_analysis, argument, 0);
    return true;
}

static bool show_balance(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    view_open(self, &balance_analysis, argument, 0);
    return true;
}

static bool show_ranks(void *self, const char *argument, GError **error)
{
    g_auto(Fraction) damping = FRACTION(0, 1);
    if (!rank_parse_damping(argument, &damping, error))
        return false;
    view_open(self, &rank_analysis, argument, 0);
    return true;
}

static bool show_orders(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    view_open(self, &orders_analysis, argument, 0);
    return true;
}

const Command analysis_commands[] = {
    {"hit", "[A,B…]", "H", NULL, "the chance and time to reach these states", show_hitting,
     COMPLETE_STATES},
    {"paths prob", "PATH; PATH…", "P", NULL, "compare paths, as in a b c; a c b", show_paths,
     COMPLETE_STATES},
    {"power", "[[TABLE] T]", "A", NULL, "A^t as a heat map, or any table's power", show_power, 0},
    {"eigen", NULL, "E", NULL, "eigenvalues, gap and mixing time", show_eigenvalues, 0},
    {"classes", NULL, "C", NULL, "classes, return times and absorption", show_classes, 0},
    {"balance", NULL, "B", NULL, "detailed balance, flow by flow", show_balance, 0},
    {"rank", "[DAMPING]", "R", NULL, "rank the states as web pages", show_ranks, 0},
    {"multiply", "TABLE TABLE", NULL, NULL, "a product, worked: [2 3] [1; 3], or x A", show_product,
     COMPLETE_FILES},
    {"new", "[FAMILY N]", "F", NULL, "a textbook chain: gambler 10 p=0.4", making_new, 0},
    {"fit", "FILE", NULL, NULL, "a chain from data, with the options of fit", making_fit,
     COMPLETE_FILES},
    {"orders", "FILE", NULL, NULL, "which order the data supports", show_orders, COMPLETE_FILES},
    {"metropolis", "WEIGHTS", NULL, NULL, "make the long run follow weights: 1,2,3",
     making_metropolis, COMPLETE_STATES},
    {"reverse", NULL, NULL, NULL, "run the chain backwards in time", making_reverse, 0},
    {"lump", "A,B…", NULL, NULL, "merge states: a,b or name=a,b", making_lump, COMPLETE_STATES},
    {0},
};
