/* Ciphers other than a simple substitution, made and read from the command line. */
#include "support/run.h"

#define NOTE                                                                                       \
    "We shall meet at the old bridge at 9, before the market opens. Bring the letters with you, "  \
    "and don't tell anyone where you are going!"
#define WORDS                                                                                      \
    "we shall meet at the old bridge before the market opens bring the letters with you and do "   \
    "not tell anyone where you are going"
#define STORY                                                                                      \
    WORDS " then wait by the water until it is dark and walk home along the river as if nothing "  \
          "had happened at all if the man with the grey coat should follow you turn into the "     \
          "church and leave by the small door on the other side where my brother will be waiting " \
          "with the horses he knows the road through the forest better than any of them and will " \
          "have you at the coast before the morning"

static char *encipher(const char *plain, const char *options)
{
    g_autoptr(Run) run = run_markovlab(plain, "encipher --seed 7 %s", options);
    g_assert_cmpint(run->status, ==, 0);
    return g_steal_pointer(&run->out);
}

/* `name` is a part of the key's description. */
static void assert_reads(const char *cipher, const char *plain, const char *kind, const char *name)
{
    g_autoptr(Run) run = run_markovlab(cipher, "decode --json");
    g_autoptr(JsonObject) answer = run_json(run);
    g_autofree char *reading = g_strdup(json_object_get_string_member(answer, "plaintext"));
    g_assert_cmpstr(g_strdelimit(reading, "\n", ' '), ==, plain);
    g_assert_cmpstr(json_object_get_string_member(answer, "kind"), ==, kind);
    assert_contains(json_object_get_string_member(answer, "key_name"), name);
    g_assert_true(json_object_get_boolean_member(answer, "confident"));
    g_assert_cmpint(json_object_get_boolean_member(answer, "reversed"), ==,
                    strstr(name, "reversed") != NULL);
}

static void test_textbook_examples(void)
{
    static const char *const cases[][3] = {
        {"Attack at dawn", "vigenere --key lemon", "Lxfopv ef rnhr\n"},
        {"aa aa", "vigenere --key abc --over-spaces", "ab ab\n"},
        {"defend", "vigenere --variant beaufort --key fortification", "ckmpvc\n"},
        {"defend", "vigenere --variant porta --key fortification", "synnjs\n"},
        {"lxfop", "vigenere --variant variant-beaufort --key lemon", "attac\n"},
        {"we are discovered flee at once", "transposition --key zebras --groups 5",
         "evlna cdtes earof odeec wiree\n"},
        {"we are discovered", "transposition --variant rails --key 3 --no-spaces",
         "wecrerdsoeeaivd\n"},
        {"abcdefgh", "transposition --variant blocks --key 3,1,2", "bcaefdhg\n"},
        {"abcdefgh", "transposition --variant blocks --key 312", "bcaefdhg\n"},
        {"e, t e", "transposition --key 2 --code morse", ". . -\n"},
        {"abcdefgh", "transposition --key 3", "adgbehcf\n"},
        {"adgbehcf", "transposition --variant rows --key 3", "abcdefgh\n"},
        {"Ab, c\n", "substitution --key 1 --reverse", "d ,cB\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_markovlab(cases[i][0], "encipher --kind %s", cases[i][1]);
        g_assert_cmpstr(run->out, ==, cases[i][2]);
    }
}

static void test_round_trips(void)
{
    static const char *const cases[][4] = {
        {NOTE, "vigenere", "--key lemonlemon", "Vigenère with the keyword LEMON"},
        {NOTE, "vigenere", "--key lemon --over-spaces", "LEMON, advancing at every character"},
        {NOTE, "vigenere", "--key winter --reverse", "WINTER, on the reversed text"},
        {WORDS, "vigenere", "--key castle --variant beaufort --groups 5", "Beaufort"},
        {WORDS, "vigenere", "--key castle --variant variant-beaufort --no-spaces", "CASTLE"},
        {WORDS, "vigenere", "--key castle --variant porta --no-spaces", "CASTLE"},
        {STORY, "vigenere", "--key qwertyuiopasdfghjklzxcvbnmqazw --groups 5", "BNMQAZW"},
        {WORDS, "transposition", "--key zebras --groups 5", "columns in the order 6,3,2,4,1,5"},
        {WORDS, "transposition", "--key zebras --no-spaces --reverse", "reversed"},
        {NOTE, "transposition", "--key zebras", "6,3,2,4,1,5"},
        {NOTE, "transposition", "--variant blocks --key 41532", "each block"},
        {WORDS, "transposition", "--key 17 --no-spaces", "read down 17 columns"},
        {WORDS, "transposition", "--variant rows --key 7 --no-spaces", "written down 7 columns"},
        {WORDS, "transposition", "--variant rails --key 4 --groups 5", "4 rails"},
        {NOTE, "substitution", "--reverse", "reversed"},
        {NOTE, "substitution", "--key 3 --reverse", "(Caesar), on the reversed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *options = g_strdup_printf("--kind %s %s", cases[i][1], cases[i][2]);
        g_autofree char *cipher = encipher(cases[i][0], options);
        assert_reads(cipher, cases[i][0], cases[i][1], cases[i][3]);
    }
}

static void test_layers(void)
{
    static const char *const cases[][4] = {
        {"--key 5x+8", "--kind transposition --key zebras", "transposition", "over the affine key"},
        {"", "--kind transposition --variant blocks --key zebras", "transposition",
         "over a simple"},
        {"--kind vigenere --key winter", "--key 0 --reverse", "vigenere",
         "WINTER, and then reversed"},
        {"--kind transposition --key zebras", "--key 0 --reverse", "transposition", "reversed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *first = g_strconcat("--no-spaces ", cases[i][0], NULL);
        g_autofree char *inner = encipher(STORY, first), *outer = encipher(inner, cases[i][1]);
        assert_reads(outer, STORY, cases[i][2], cases[i][3]);
    }
}

static void test_brief_messages(void)
{
    static const char *const cases[][2] = {
        {"LXFOPVEFRNHR", "ATTACK AT DAWN\n"},
        {"Rijvs, Uyvjn!", "Hello, World!\n"},
        {"dlrow olleh", "hello world\n"},
        {"WECRLTEERDSOEEFEAOCAIVDEN", "WE ARE DISCOVERED FLEE AT ONCE\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_markovlab(cases[i][0], "decode");
        g_assert_cmpstr(run->out, ==, cases[i][1]);
    }
}

static void test_other_languages(void)
{
    static const char *const plains[] = {
        "Vi mødes ved den gamle bro i morgen tidlig, før solen står op. Tag brevene med, og fortæl "
        "ikke nogen, hvor du skal hen.",
        "Мы встретимся завтра утром у старого моста. Возьми с собой письма и никому не говори, "
        "куда ты идешь и когда вернешься домой.",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(plains); i++) {
        g_autofree char *keyed = encipher(plains[i], "--kind vigenere");
        g_autofree char *moved = encipher(plains[i], "--kind transposition");
        assert_reads(keyed, plains[i], "vigenere", "keyword");
        assert_reads(moved, plains[i], "transposition", "columns");
    }
}

static void test_options(void)
{
    g_autofree char *cipher = encipher(NOTE, "--kind vigenere --key lemon");
    g_autoptr(Run) text = run_markovlab(cipher, "decode --kind vigenere --known 'old bridge'");
    g_assert_cmpstr(text->out, ==, NOTE "\n");
    assert_contains(text->err, "The key is Vigenère with the keyword LEMON.");
    g_autoptr(Run) other = run_markovlab(cipher, "decode --kind substitution --json -l en");
    assert_member(other, "confident", "false");
    assert_member(other, "kind", "\"substitution\"");
    g_autoptr(Run) one = run_markovlab(cipher, "decode --json --threads 1");
    g_autoptr(Run) five = run_markovlab(cipher, "decode --json --threads 5");
    g_assert_cmpstr(one->out, ==, five->out);
    assert_member(one, "key_text", "\"LEMON\"");
}

static void assert_doubted(const char *cipher, const char *reason)
{
    g_autoptr(Run) run = run_markovlab(cipher, "decode --json --language en");
    assert_member(run, "confident", "false");
    assert_contains(run->err, reason);
}

static void test_doubts(void)
{
    g_autofree char *slipped = encipher(STORY, "--kind vigenere --key lemon --no-spaces");
    memmove(slipped + 320, slipped + 321, strlen(slipped + 320));
    assert_doubted(slipped, "a part of the result is nonsense");

    g_auto(GStrv) words = g_strsplit(WORDS, " ", -1);
    for (char **word = words; *word; word++)
        g_strreverse(*word);
    g_autofree char *each_reversed = g_strjoinv(" ", words);
    assert_doubted(each_reversed, "reversed on its own");

    g_autofree char *by_rows =
        encipher(STORY, "--kind transposition --variant rows --key 3142 --no-spaces");
    assert_doubted(by_rows, "seam");

    g_autofree char *hill = g_strchomp(encipher(STORY " " STORY, "--key 0 --no-spaces"));
    g_autoptr(GString) halves = g_string_new(NULL);
    for (size_t i = 0; i < 200; i++)
        g_string_append_c(halves, "ADFGVX"[i < 100 ? (hill[i] - 'a') / 5 : hill[i - 100] % 6]);
    assert_doubted(halves->str, "ADFGVX");
    for (char *at = hill; *at; at += 2) {
        int first = at[0] - 'a', second = at[1] - 'a';
        at[0] = (char)('a' + (3 * first + 3 * second) % 26);
        at[1] = (char)('a' + (2 * first + 5 * second) % 26);
    }
    assert_doubted(hill, "Hill");
}

static void test_flaws_of_a_substitution(void)
{
    g_autofree char *head = g_strchomp(encipher(STORY " " STORY, "--key zebra --no-spaces"));
    g_autofree char *tail = encipher(WORDS, "--key 7 --no-spaces");
    g_autofree char *two_keys = g_strconcat(head, tail, NULL);
    assert_doubted(two_keys, "a part of the result is nonsense");

    for (size_t width = 20; width <= 50; width += 15) {
        g_autoptr(GString) upwards = g_string_new(NULL);
        for (size_t row = 0; row < 350 / width; row++)
            g_string_prepend_len(upwards, head + row * width, (gssize)width);
        assert_doubted(upwards->str, "out of order");
    }
}

static void test_filled_groups(void)
{
    static const char *const fillers[] = {"x", "xx", "qzj", "xxxx"};
    g_autofree char *letters = encipher(STORY, "--key 0 --no-spaces");
    for (size_t i = 0; i < G_N_ELEMENTS(fillers); i++) {
        g_autofree char *plain = g_strndup(letters, 300 - strlen(fillers[i]));
        g_autofree char *moved = g_strchomp(encipher(plain, "--kind transposition --key 4213657"));
        g_autofree char *filled = g_strconcat(moved, fillers[i], NULL);
        g_autoptr(Run) run = run_markovlab(filled, "decode --json");
        assert_member(run, "key_text", "\"4,2,1,3,6,5,7\"");
        assert_contains(run->out, "\"we shall meet");
    }
}

static void test_keywords(void)
{
    g_autofree char *keyed = encipher(STORY, "--key zephyr");
    assert_reads(keyed, STORY, "substitution", "the keyword ZEPHYR");
    g_autoptr(Run) named = run_markovlab(keyed, "decode --json");
    assert_member(named, "key_text", "\"ZEPHYR\"");
    g_autofree char *shifted = encipher(STORY, "--kind vigenere --key d");
    assert_reads(shifted, STORY, "substitution", "a shift of 3");
    g_autoptr(Run) run = run_markovlab(shifted, "decode --json --kind vigenere");
    assert_member(run, "key_text", "\"D\"");
}

static void test_known_words(void)
{
    g_autofree char *body = encipher(STORY, "--kind vigenere --key lemon --groups 5");
    g_autofree char *letter = g_strconcat("Dear Tom,\n\n", body, NULL);
    g_autoptr(Run) run = run_markovlab(letter, "decode --known 'Dear Tom'");
    assert_contains(run->out, "we shall meet");
    g_autoptr(Run) year = run_markovlab(body, "decode --known 'old bridge' --known 1859");
    assert_contains(year->err, "\"1859\" has no letters");
}

static void test_refusals(void)
{
    static const Refusal making[] = {
        {"abc", "--kind enigma", 2, "vigenere"},
        {"abc", "--kind vigenere --variant rails", 2, "beaufort"},
        {"abc", "--variant porta", 2, "no variants"},
        {"abc", "--kind vigenere --key a1", 1, "\"1\""},
        {"abc", "--kind vigenere --key ' '", 2, "at least one"},
        {"abc", "--kind vigenere --all-symbols", 2, "Only a substitution"},
        {"abc", "--kind vigenere --variant porta -l da", 1, "even number"},
        {"abc", "--kind transposition --key 1", 2, "from 2"},
        {"abc", "--kind transposition --key a+b", 2, "3,1,2"},
        {"abc", "--kind transposition --variant rails --key abc", 2, "from 2 to 64"},
        {"abc", "--kind vigenere --over-spaces --code binary", 2, "--over-spaces"},
        {"abc", "--over-spaces", 2, "--kind vigenere"},
    };
    static const Refusal reading[] = {
        {"abc", "--kind vigenere", 1, "too short"},
        {"abc", "--kind vigenere --lock a=e", 2, "simple substitution"},
        {"abc", "--kind vigenere --method frequency", 2, "simple substitution"},
    };
    assert_refusals("encipher", making, G_N_ELEMENTS(making));
    assert_refusals("decode", reading, G_N_ELEMENTS(reading));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/kinds/textbook-examples", test_textbook_examples);
    g_test_add_func("/kinds/round-trips", test_round_trips);
    g_test_add_func("/kinds/layers", test_layers);
    g_test_add_func("/kinds/brief-messages", test_brief_messages);
    g_test_add_func("/kinds/other-languages", test_other_languages);
    g_test_add_func("/kinds/options", test_options);
    g_test_add_func("/kinds/doubts", test_doubts);
    g_test_add_func("/kinds/flaws-of-a-substitution", test_flaws_of_a_substitution);
    g_test_add_func("/kinds/filled-groups", test_filled_groups);
    g_test_add_func("/kinds/keywords", test_keywords);
    g_test_add_func("/kinds/known-words", test_known_words);
    g_test_add_func("/kinds/refusals", test_refusals);
    return g_test_run();
}
