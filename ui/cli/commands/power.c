#include "base/argument.h"
#include "chain/run/product.h"
#include "chain/run/step.h"
#include "cli/matrix_input.h"

static bool run(const Invocation *invocation, GError **error)
{
    guint64 exponent;
    if (!argument_count("The exponent", invocation->arguments[1], 0, STEP_MAX_TIME, &exponent,
                        error))
        return false;
    g_autoptr(NamedMatrix) base = matrix_input(invocation, 0, error);
    if (!base)
        return false;
    g_autoptr(Matrix) power =
        product_power(base->matrix, exponent, invocation->arithmetic, invocation->progress, error);
    if (!power)
        return false;
    matrix_output(invocation, power, base, base);
    return true;
}

const Subcommand power_subcommand = {
    .name = "power",
    .arguments = "A N",
    .summary = "Raise a square matrix, stochastic or not, to a power",
    .description = "A is a file, or a table typed in brackets:\n"
                   "  markovlab power '[2 1; 1 1]' 3\n"
                   "  markovlab power --example rabbit 10\n",
    .min_arguments = 2,
    .max_arguments = 2,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {chain_input_options},
    .run = run,
};
