/* What may surround a cipher, and what it may be written in. */
#include "support/run.h"

#include <string.h>

#define WORDS                                                                                      \
    "we shall meet at the old bridge before the market opens bring the letters with you and do "   \
    "not tell anyone where you are going"
#define ENCIPHER "markovlab encipher --seed 7 "
#define LEMON ENCIPHER "--kind vigenere --key lemon "

/* `command` makes a ciphertext of WORDS. */
static Run *decode(const char *command)
{
    g_test_message("%s", command);
    g_autofree char *line = g_strdup_printf("(%s) | markovlab decode --json", command);
    return run_shell(WORDS "\n", line);
}

static void assert_reads(const char *command, const char *expected)
{
    g_autoptr(Run) run = decode(command);
    g_autoptr(JsonObject) answer = run_json(run);
    g_assert_cmpstr(json_object_get_string_member(answer, "plaintext"), ==, expected);
    assert_member(run, "confident", "true");
}

static void test_codes_are_written(void)
{
    static const char *const cases[][2] = {
        {"morse", ".... .. --..-- / --.. . -..\n"},
        {"binary", "00111 01000 / 11001 00100 00011\n"},
        {"polybius", "23 24 / 55 15 14\n"},
        {"adfgx --no-spaces", "DFDGXXAXAG\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_markovlab("Hi, Zed", "encipher --key 0 --code %s", cases[i][0]);
        g_assert_cmpstr(run->out, ==, cases[i][1]);
    }
    g_autoptr(Run) russian = run_markovlab("привет", "encipher --code morse");
    assert_refused(russian, 1, "a to z");
}

static void test_codes_are_read(void)
{
    static const char *const commands[] = {
        ENCIPHER "--code morse",
        ENCIPHER "--code binary",
        ENCIPHER "--code polybius",
        ENCIPHER "--code adfgx --no-spaces",
        LEMON "--code morse | tr .- BA",
        LEMON "--code morse | sed 's, / ,22,g; s/ /2/g' | tr .- 01",
        LEMON "--code binary --no-spaces | tr 01 ba | fold -w 63",
        LEMON "--code adfgx --no-spaces | fold -w 5 | xargs",
        LEMON "--code polybius --no-spaces",
        ENCIPHER "--kind transposition --key zebras --no-spaces --code morse",
        ENCIPHER "--key 3 | base64 | base64",
        "od -An -tx1 -v",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_reads(commands[i], WORDS);
}

static void test_bytes_are_named(void)
{
    g_autoptr(Run) text = decode("base64");
    assert_member(text, "code", "\"Base64\"");
    g_autoptr(Run) bytes = decode("echo 'q83vEjRWeJCrze8SNFZ4kP/u3cy7qg=='");
    assert_member(bytes, "confident", "false");
    assert_contains(bytes->out, "Base64");
}

static void test_plain_words_are_kept(void)
{
    assert_reads("echo 'Can you solve this puzzle?'; echo '8 5 12 12 15 / 23 15 18 12 4 / 20 8 9 "
                 "19 / 9 19 / 1 / 20 5 19 20'",
                 "Can you solve this puzzle?\nhello world this is a test");
    assert_reads("echo Secret message; " ENCIPHER "; echo; echo Good luck!",
                 "Secret message\n" WORDS "\n\nGood luck!");
    assert_reads("printf 'Please read this: '; " LEMON, "Please read this: " WORDS);
    assert_reads("echo Wer kann das lesen?; " ENCIPHER "--reverse", "Wer kann das lesen?\n" WORDS);
    assert_reads("echo Zadanie; " ENCIPHER "--code morse", "Zadanie\n" WORDS);
    assert_reads("echo A plain text.; cat; echo Xqz.", "A plain text.\n" WORDS "\nXqz.");
}

static void test_words_in_braces(void)
{
    assert_reads("echo 'synt{ebg_guvegrra_vf_ab_frperg_7Kd2ZbYj}'",
                 "flag{rot_thirteen_is_no_secret_7Xq2MoLw}");
    assert_reads("echo 'nhb{wkh_grru_lv_rshq_9fA3kQzP81xW}'", "key{the_door_is_open_9cX3hNwM81uT}");
}

static void test_block_of_two_letters(void)
{
#define BLOCK "xqqxx qxxxq qqxqx xxqxq qxqqq xqxxq qqqxx xxxqx qxxqq xqxqx qqxxq xxqqq qxqxx xqqqx"
    assert_reads(ENCIPHER "; echo " BLOCK, WORDS "\n" BLOCK);
}

static void test_one_bad_line(void)
{
    const char *lines = "phhw dw qrrq\n?!\nxlnv slnv hllm\n";
    g_autoptr(Run) run = run_markovlab(lines, "decode --each-line");
    g_assert_cmpint(run->status, ==, 1);
    g_assert_cmpstr(run->out, ==, "meet at noon\n?!\ncome home soon\n");
    assert_contains(run->err, "line 2: The message has no letters");
    g_autoptr(Run) json = run_markovlab(lines, "decode --each-line --json");
    g_auto(GStrv) records = g_strsplit(json->out, "\n", -1);
    assert_contains(records[1], "\"error\"");
    assert_contains(records[2], "come home soon");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layouts/codes-are-written", test_codes_are_written);
    g_test_add_func("/layouts/codes-are-read", test_codes_are_read);
    g_test_add_func("/layouts/bytes-are-named", test_bytes_are_named);
    g_test_add_func("/layouts/plain-words-are-kept", test_plain_words_are_kept);
    g_test_add_func("/layouts/words-in-braces", test_words_in_braces);
    g_test_add_func("/layouts/block-of-two-letters", test_block_of_two_letters);
    g_test_add_func("/layouts/one-bad-line", test_one_bad_line);
    return g_test_run();
}
