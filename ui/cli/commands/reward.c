#include "chain/solve/reward.h"
#include "base/file.h"
#include "chain/state_values.h"
#include "cli/chain_input.h"

static char *rewards_text, *rewards_path, *target_text, *discount_text;

static const GOptionEntry options[] = {
    OPTION_TEXT("rewards", 'r', &rewards_text, "LIST",
                "What each state pays: 1,0,-2 or sun=1,cloud=-2"),
    OPTION_TEXT("rewards-file", 0, &rewards_path, "FILE", "The same list, from a file"),
    OPTION_TEXT("target", 't', &target_text, "A[,B...]",
                "Total them until these states are reached"),
    OPTION_TEXT("discount", 0, &discount_text, "D", "Total them for ever, times D^t at time t"),
    {0},
};

static Values *read_rewards(const Invocation *invocation, const Chain *chain, GError **error)
{
    if (rewards_text)
        return state_values_parse(chain, rewards_text, "reward", error);
    g_autoptr(GBytes) bytes = file_read_text(rewards_path, invocation->encoding, error);
    if (!bytes)
        return NULL;
    const char *text = g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "";
    return state_values_parse(chain, text, "reward", error);
}

static Values *find_expected(const Invocation *invocation, const Chain *chain, const Values *reward,
                             GError **error)
{
    Arithmetic arithmetic = invocation->arithmetic;
    if (target_text) {
        g_autofree bool *target = chain_parse_set(chain, target_text, error);
        return target ? reward_until(chain, reward, target, arithmetic, invocation->progress, error)
                      : NULL;
    }
    if (!discount_text)
        return reward_average(chain, reward, arithmetic, invocation->progress, error);
    g_autoptr(Values) discount = values_new(1, true);
    if (!number_parse_exact(discount_text, strlen(discount_text), discount->exact, NULL))
        return fail_null(error, ERROR_USAGE, "--discount takes a number below 1, such as 0.95.");
    return reward_discounted(chain, reward, discount->exact, arithmetic, invocation->progress,
                             error);
}

static bool run(const Invocation *invocation, GError **error)
{
    if (!rewards_text == !rewards_path)
        return fail(error, ERROR_USAGE,
                    "Give the rewards once, as in --rewards 1,0,-2 or --rewards sun=1.");
    if (target_text && discount_text)
        return fail(error, ERROR_USAGE, "Give --target or --discount, not both.");
    g_autoptr(Chain) chain = chain_input_chain(invocation, error);
    g_autoptr(Values) reward = chain ? read_rewards(invocation, chain, error) : NULL;
    g_autoptr(Values) expected = reward ? find_expected(invocation, chain, reward, error) : NULL;
    if (!expected)
        return false;
    Report *report = invocation->report;
    report_names(report, "states", NULL, chain->names, chain->size);
    report_begin_columns(report, "from", chain->names, chain->size);
    report_column(report, "reward", "reward", reward);
    report_column(report, "expected",
                  target_text     ? "total until the target"
                  : discount_text ? "discounted total"
                                  : "long-run average",
                  expected);
    report_end(report);
    return true;
}

const Subcommand reward_subcommand = {
    .name = "reward",
    .arguments = "FILE",
    .summary = "Find expected rewards: on average, until a target or discounted",
    .description = "Each step pays the reward of the state that it leaves. Without --target or\n"
                   "--discount the result is the reward a step in the long run.\n"
                   "  markovlab reward --example weather --rewards sun=10,rain=-5\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options, chain_input_options},
    .run = run,
};
