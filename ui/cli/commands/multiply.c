#include "chain/run/product.h"
#include "cli/matrix_input.h"

#define MAX_CELLS_WORKED 400

static gboolean wants_working;

static const GOptionEntry options[] = {
    OPTION_FLAG("working", 0, &wants_working, "Show how each cell comes about"),
    {0},
};

static bool run(const Invocation *invocation, GError **error)
{
    g_autoptr(NamedMatrix) left = matrix_input(invocation, 0, error);
    g_autoptr(NamedMatrix) right = left ? matrix_input(invocation, 1, error) : NULL;
    if (!right)
        return false;
    g_autoptr(Matrix) product = product_multiply(
        left->matrix, right->matrix, invocation->arithmetic, invocation->progress, error);
    if (!product)
        return false;
    if (left->column_names && right->row_names &&
        !g_strv_equal((const char *const *)left->column_names,
                      (const char *const *)right->row_names))
        progress_notice(invocation->progress,
                        "The first table's columns and the second's rows have "
                        "different names; they are matched by position.");
    matrix_output(invocation, product, left, right);
    for (size_t i = 0; wants_working && i < MIN(product->cells->count, MAX_CELLS_WORKED); i++) {
        size_t row = i / product->columns, column = i % product->columns;
        g_autofree char *working =
            product_working(left->matrix, right->matrix, product, row, column);
        report_say(invocation->report, "(%zu,%zu): %s", row + 1, column + 1, working);
    }
    return true;
}

const Subcommand multiply_subcommand = {
    .name = "multiply",
    .arguments = "A B",
    .summary = "Multiply two matrices, stochastic or not",
    .description = "Each is a file, or a table typed in brackets:\n"
                   "  markovlab multiply '[2 3]' '[1; 3]' --working\n",
    .min_arguments = 2,
    .max_arguments = 2,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options, chain_input_options},
    .run = run,
};
