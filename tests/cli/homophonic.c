#include "support/run.h"

#include <string.h>

#define WORDS                                                                                      \
    "the committee met on tuesday to discuss the harbour and after a long argument they agreed "   \
    "that nothing could be done before the winter nobody was surprised by the decision least of "  \
    "all the fishermen who had asked for it they went back to their boats and began to repair "    \
    "the old wall with their own hands"

static char *encipher(const char *options, int seed)
{
    g_autoptr(Run) run =
        run_markovlab(WORDS, "encipher --kind homophonic --seed %d %s", seed, options);
    g_assert_cmpint(run->status, ==, 0);
    return g_steal_pointer(&run->out);
}

static void test_round_trips(void)
{
    static const char *const options[] = {"", "--no-spaces", "--groups 17 --symbols 60",
                                          "--reverse --no-spaces", "--symbols 70"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *cipher = encipher(options[i], (int)i);
        g_autoptr(Run) run = run_markovlab(cipher, "decode --json");
        g_autoptr(JsonObject) answer = run_json(run);
        g_autofree char *plaintext = g_strdup(json_object_get_string_member(answer, "plaintext"));
        g_assert_cmpstr(g_strdelimit(plaintext, "\n", ' '), ==, WORDS);
        assert_member(run, "kind", "\"homophonic\"");
        assert_member(run, "confident", "true");
        assert_member(run, "reversed", strstr(options[i], "reverse") ? "true" : "false");
    }
}

static void test_threads_change_nothing(void)
{
    g_autofree char *cipher = encipher("--no-spaces", 9);
    g_autoptr(Run) one = run_markovlab(cipher, "decode --json --threads 1");
    g_autoptr(Run) three = run_markovlab(cipher, "decode --json --threads 3");
    assert_member(one, "kind", "\"homophonic\"");
    g_assert_cmpstr(one->out, ==, three->out);
}

static void test_typed_key(void)
{
    g_autoptr(Run) run = run_markovlab("No, not on!", "encipher --kind homophonic --key ton");
    g_assert_cmpstr(run->out, ==, "03 02 / 03 02 01 / 02 03\n");
    const Refusal refusals[] = {
        {"note", "--kind homophonic --key ton", 2, "no e"},
        {"note", "--kind homophonic --key 'no te'", 2, "letters"},
        {"note", "--kind homophonic --key note --symbols 40", 2, "4 symbols"},
        {"note", "--kind homophonic --symbols 20", 2, "from 26 to 250"},
        {"note", "--kind homophonic --symbols 251", 2, "250"},
        {"note", "--kind homophonic --all-symbols", 2, "space"},
        {"note", "--kind homophonic --code morse", 2, "--code"},
        {"note", "--symbols 40", 2, "--kind homophonic"},
    };
    assert_refusals("encipher", refusals, G_N_ELEMENTS(refusals));
}

static void test_noise_is_doubted(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) noise = g_string_new(NULL);
    for (int i = 0; i < 150; i++)
        g_string_append_printf(noise, "%d ", g_rand_int_range(random, 0, 70));
    g_autoptr(Run) run = run_markovlab(noise->str, "decode --json --language en");
    assert_member(run, "confident", "false");
}

static void test_famous_ciphers(void)
{
    static const char *const cases[][2] = {
        {"zodiac-408.txt", "i like killing people"},
        {"beale-2.txt", "i have deposited in the county of bedford"},
    };
    const char *folder = g_getenv("MARKOVLAB_CIPHERS");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_build_filename(folder ? folder : "ciphers", cases[i][0], NULL),
                        *text = NULL;
        if (!g_file_get_contents(path, &text, NULL, NULL)) {
            g_test_skip("The ciphers are not in the folder MARKOVLAB_CIPHERS.");
            return;
        }
        g_autoptr(Run) run = run_markovlab(text, "decode");
        assert_contains(run->out, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/homophonic/round-trips", test_round_trips);
    g_test_add_func("/homophonic/threads-change-nothing", test_threads_change_nothing);
    g_test_add_func("/homophonic/typed-key", test_typed_key);
    g_test_add_func("/homophonic/noise-is-doubted", test_noise_is_doubted);
    g_test_add_func("/homophonic/famous-ciphers", test_famous_ciphers);
    return g_test_run();
}
