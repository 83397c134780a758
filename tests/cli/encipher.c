#include "support/run.h"

#include <string.h>

static void test_keys_and_layouts(void)
{
    static const struct {
        const char *input, *options, *output;
    } cases[] = {
        {"Meet at 12, noon!\r\nGo.\n", "--key 3", "Phhw dw 12, qrrq!\nJr.\n"},
        {"abc", "--key=-1", "zab\n"},
        {"abc xyz", "--key atbash", "zyx cba\n"},
        {"abc", "--key ROT13", "nop\n"},
        {"abc", "--key 5x+8", "ins\n"},
        {"abc", "--key '3x - 1'", "zcf\n"},
        {"abc", "--key 3x", "adg\n"},
        {"abc", "--key x", "xab\n"},
        {"abc", "--key rot", "rot\n"},
        {"abcdef", "--key 'to be or not to be that is the question'", "tobern\n"},
        {"abcdefg z", "--key secret", "secrtab z\n"},
        {"Café", "--key QWERTYUIOPASDFGHJKLZXCVBNM", "Eqyt\n"},
        {"Meet at noon.", "--key 3 --no-spaces", "phhwdwqrrq\n"},
        {"Meet at noon.", "--key 3 --groups 4", "phhw dwqr rq\n"},
        {"Ah,\nlazy!", "--key 1 --all-symbols", "bi.mb za\n"},
        {"Søz på", "--key 1", "Tåæ qa\n"},
        {"Яд", "--key 1", "Ае\n"},
        {"Üb", "--key 1 --language de", "ẞc\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_markovlab(cases[i].input, "encipher %s", cases[i].options);
        g_assert_cmpstr(run->out, ==, cases[i].output);
    }
}

static void test_seed_and_key(void)
{
    const char *text = "The quick brown fox. It jumps.";
    g_autoptr(Run) first = run_markovlab(text, "encipher --all-symbols --seed 5 --json");
    g_autoptr(Run) again = run_markovlab(text, "encipher --all-symbols --seed 5 --json");
    g_autoptr(Run) other = run_markovlab(text, "encipher --all-symbols --seed 6 --json");
    g_assert_cmpstr(first->out, ==, again->out);
    g_assert_cmpstr(first->out, !=, other->out);
    g_autoptr(JsonObject) result = run_json(first);
    g_autoptr(Run) keyed = run_markovlab(text, "encipher --all-symbols --json --key %s",
                                         json_object_get_string_member(result, "key"));
    g_assert_cmpstr(first->out, ==, keyed->out);
}

static void test_refusals(void)
{
    static const Refusal cases[] = {
        {"", "", 1, "no letters"},
        {"abc", "--key aacdefghijklmnopqrstuvwxyz", 1, "\"a\" twice"},
        {"abc", "--key 'a+b'", 1, "not in the alphabet"},
        {"abc", "--key 2x+1", 1, "no divisor with 26"},
        {"привет", "--language en", 1, "not in the alphabet"},
        {"abc", "--no-spaces --all-symbols", 2, "cannot go with"},
    };
    assert_refusals("encipher", cases, G_N_ELEMENTS(cases));
}

static void test_losses_are_noticed(void)
{
    g_autoptr(Run) run = run_markovlab("Meet me at 12 by the λ.", "encipher --no-spaces");
    assert_contains(run->err, "digits were left out");
    assert_contains(run->err, "outside the alphabet");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/encipher/keys-and-layouts", test_keys_and_layouts);
    g_test_add_func("/encipher/seed-and-key", test_seed_and_key);
    g_test_add_func("/encipher/refusals", test_refusals);
    g_test_add_func("/encipher/losses-are-noticed", test_losses_are_noticed);
    return g_test_run();
}
