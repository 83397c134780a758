#include "chain/make/metropolis.h"
#include "questions/chain/common.h"

static const Parameter parameters[] = {
    OPTION(STATES, "weights", "W", "The target: 1,2,3 or a=1,b=2,c=3", .letter = 'w'),
    OPTION(INPUT, "weights-file", "FILE", "The same, from a file"),
    {0},
};

static bool ask(Inquiry *inquiry, GError **error)
{
    const Chain *chain = inquiry->chain;
    const char *list = option_list(inquiry, "weights", error);
    g_autoptr(Values) weights = list ? metropolis_parse_weights(chain, list, error) : NULL;
    Draft *kernel =
        weights ? metropolis_kernel(chain, weights, inquiry->arithmetic, inquiry->progress, error)
                : NULL;
    return inquiry_give_derived(inquiry, kernel, "-kernel", "as a Metropolis kernel",
                                "The Metropolis kernel. B shows its balance;", error);
}

const Question metropolis_question = {
    .name = "metropolis",
    .operands = "FILE",
    .summary = "make the long run follow given weights",
    .description =
        "A move from i to j is accepted with chance min(1, w(j)J(j,i) / (w(i)J(i,j))).\n\n"
        "  markovlab metropolis --example proposal --weights 1,2,3 | markovlab analyze -",
    .input = INPUT_CHAIN,
    .flags = TAKES_ARITHMETIC | GIVES_CHAIN,
    .parameters = parameters,
    .ask = ask,
    .typed = "WEIGHTS",
    .short_form = "weights",
};
