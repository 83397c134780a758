#include "support/run.h"
#include "support/scratch.h"

#include <string.h>

#define NOTE                                                                                       \
    "We shall meet at the old bridge at 9, before the market opens.\n"                             \
    "Bring the letters with you, and don't tell anyone where you are going!\n"
#define NOTE_WORDS                                                                                 \
    "we shall meet at the old bridge before the market opens bring the letters with you and do "   \
    "not tell anyone where you are going"
#define NOTE_SENTENCES                                                                             \
    "we shall meet at the old bridge before the market opens. bring the letters with you. do "     \
    "not tell anyone where you are going."

static char *encipher(const char *plain, const char *options)
{
    g_autoptr(Run) run = run_markovlab(plain, "encipher --seed 7 %s", options);
    g_assert_cmpint(run->status, ==, 0);
    return g_steal_pointer(&run->out);
}

static void assert_reads(const char *cipher, const char *options, const char *plain,
                         const char *language)
{
    g_autoptr(Run) run = run_markovlab(cipher, "decode --json %s", options);
    g_autoptr(JsonObject) answer = run_json(run);
    g_assert_cmpstr(json_object_get_string_member(answer, "plaintext"), ==, plain);
    g_assert_cmpstr(json_object_get_string_member(answer, "language"), ==, language);
    g_assert_true(json_object_get_boolean_member(answer, "confident"));
    g_assert_cmpfloat(json_object_get_double_member(answer, "log_score"), <, 0);
    g_assert_cmpint(json_object_get_int_member(answer, "evaluations"), >, 0);
}

static void test_cryptogram(void)
{
    g_autofree char *cipher = encipher(NOTE, "");
    g_autoptr(Run) run = run_markovlab(cipher, "decode");
    g_assert_cmpstr(run->out, ==, NOTE);
    g_assert_null(strstr(run->err, "not confident"));
}

static void test_spacings(void)
{
    g_autofree char *joined = encipher(NOTE_WORDS, "--no-spaces");
    g_autofree char *groups = encipher(NOTE_WORDS, "--groups 5");
    g_autofree char *prison = encipher(NOTE_SENTENCES, "--all-symbols");
    assert_reads(joined, "", NOTE_WORDS, "en");
    assert_reads(g_strdelimit(g_strchomp(groups), "\n", ' '), "", NOTE_WORDS, "en");
    assert_reads(prison, "", NOTE_SENTENCES, "en");
}

static void test_other_symbols(void)
{
    g_autoptr(GString) dingbats = g_string_new(NULL), armenian = g_string_new(NULL);
    g_autoptr(GString) numbers = g_string_new(NULL);
    for (const char *at = NOTE_WORDS; *at; at++) {
        guint code = (guint)(*at - 'a') * 7 % 26;
        g_string_append_unichar(dingbats, *at == ' ' ? ' ' : 0x2660 + code);
        g_string_append_unichar(armenian, *at == ' ' ? ' ' : 0x561 + code);
        if (*at != ' ')
            g_string_append_printf(numbers, "%s%u", numbers->len ? "," : "", 40 + code);
    }
    assert_reads(dingbats->str, "", NOTE_WORDS, "en");
    assert_reads(armenian->str, "", NOTE_WORDS, "en");
    assert_reads(numbers->str, "", NOTE_WORDS, "en");
}

static void test_codes(void)
{
    for (int kind = 0; kind < 3; kind++) {
        g_autoptr(GString) codes = g_string_new(NULL);
        for (const char *at = NOTE_WORDS; *at; at++) {
            int code = (*at - 'a') * 7 % 26;
            if (*at == ' ')
                continue;
            if (kind == 0)
                g_string_append_printf(codes, "%c%c ", "ADFGVX"[code / 6], "ADFGVX"[code % 6]);
            else if (kind == 1)
                g_string_append_printf(codes, "s%d ", code);
            else
                g_string_append_printf(codes, "%d ", 10000 + 37 * code);
        }
        assert_reads(codes->str, "", NOTE_WORDS, "en");
    }
}

/* The space at the end is the full stop under the first key, and left over under the second. */
static void test_trailing_space(void)
{
    static const char *const keys[] = {"qwer.yuiopasdfghjklzxcvbnmt_",
                                       "qwer_yuiopasdfghjklzxcvbnmt."};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *options = g_strconcat("--all-symbols --key ", keys[i], NULL);
        g_autofree char *cipher = encipher(NOTE_SENTENCES, options);
        if (i > 0)
            g_strdelimit(cipher, "\n", ' ');
        assert_reads(cipher, "", NOTE_SENTENCES, "en");
    }
}

static void test_stop_for_space(void)
{
    const char *plains[] = {NOTE_WORDS, NOTE_SENTENCES};
    for (size_t i = 0; i < G_N_ELEMENTS(plains); i++) {
        g_autofree char *cipher =
            encipher(plains[i], "--all-symbols --key qwertyuiopasdfghjklzxcvbnm._");
        assert_reads(cipher, "", plains[i], "en");
    }
}

static void test_accents_left_alone(void)
{
    const char *plain =
        "Rostóv went down to the old bridge before the market opened, and there he "
        "waited with the letters until the other man came along the river with the horses.";
    g_autofree char *cipher = g_strdup(plain);
    const char *key = "qwertyuiopasdfghjklzxcvbnm";
    for (char *at = cipher; *at; at++)
        if (g_ascii_isalpha(*at))
            *at = (char)(g_ascii_isupper(*at) ? g_ascii_toupper(key[*at - 'A']) : key[*at - 'a']);
    assert_reads(cipher, "", plain, "en");
}

static void test_languages(void)
{
    static const char *const cases[][2] = {
        {"da", "Vi mødes ved den gamle bro i morgen tidlig, før solen står op. Tag brevene med, og "
               "fortæl ikke nogen, hvor du skal hen."},
        {"de", "Wir treffen uns morgen früh an der alten Brücke. Bring die großen Briefe mit und "
               "sag niemandem, wohin du gehst oder wann du kommst."},
        {"ru", "Мы встретимся завтра утром у старого моста. Возьми с собой письма и никому не "
               "говори, куда ты идешь и когда вернешься домой."},
        {"ru", "Мы встретимся завтра утром у старого моста. Возьми с собой письма и никому не "
               "говори, куда ты идешь и когда вернешься домой. Bonjour, mes chers amis!"},
        {"es", "Nos vemos mañana temprano en el puente viejo. Trae las cartas del señor y no le "
               "digas a nadie que vas a la montaña con los niños."},
        {"fr", "Nous nous verrons demain matin sur le vieux pont. N'oublie pas d'apporter les "
               "lettres, et ne dis jamais aux autres ce que tu vas faire."},
        /* Nearly every word of this is English too. */
        {"fr", "Excellente collection de documents, photographies, sculptures et instruments "
               "rares, avec conferences, expositions permanentes, concerts et discussions"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *options = g_strconcat("--language ", cases[i][0], NULL);
        g_autofree char *cipher = encipher(cases[i][1], options);
        assert_reads(cipher, "", cases[i][1], cases[i][0]);
    }
}

#define FRENCH                                                                                         \
    "Le vieux pêcheur était assis près de la fenêtre, et il regardait la mer. Sa femme lui avait " \
    "apporté du café, mais il ne voulait pas le boire avant le retour de son fils."
#define SPANISH                                                                                    \
    "¿Dónde está el niño? Mañana por la tarde iremos a la montaña con su padre, y después " \
    "comeremos en casa de mi tía, que vive junto al río desde hace muchos años."

static void test_accents(void)
{
    g_autofree char *french = encipher(FRENCH " Sa sœur aussi.", "");
    assert_reads(french, "",
                 "Le vieux pecheur etait assis pres de la fenetre, et il regardait la mer. Sa "
                 "femme lui avait apporte du cafe, mais il ne voulait pas le boire avant le "
                 "retour de son fils. Sa soeur aussi.",
                 "fr");
    g_autofree char *without_tilde = encipher(SPANISH, "--language en");
    assert_reads(without_tilde, "",
                 "¿Donde esta el nino? Manana por la tarde iremos a la montana con su padre, y "
                 "despues comeremos en casa de mi tia, que vive junto al rio desde hace muchos "
                 "anos.",
                 "es");
}

/* Most programs move a to z, and leave any other letter as it is. */
static void test_accents_left_in_place(void)
{
    static const char *const cases[][2] = {{"fr", FRENCH}, {"es", SPANISH}};
    static const char *const keys[] = {"qwertyuiopasdfghjklzxcvbnm", "defghijklmnopqrstuvwxyzabc"};
    for (size_t i = 0; i < 4; i++) {
        g_autofree char *cipher = g_strdup(cases[i % 2][1]);
        for (char *at = cipher; *at; at++)
            if (g_ascii_islower(*at))
                *at = keys[i / 2][*at - 'a'];
            else if (g_ascii_isupper(*at))
                *at = g_ascii_toupper(keys[i / 2][*at - 'A']);
        assert_reads(cipher, "", cases[i % 2][1], cases[i % 2][0]);
    }
}

static void test_spanish_keys(void)
{
    g_autofree char *shifted = encipher("mañana", "--language es --key 1");
    g_assert_cmpstr(shifted, ==, "nbobñb\n");
    g_autofree char *spelled = encipher("mano", "--key bcdefghijklmnñopqrstuvwxyza");
    g_assert_cmpstr(spelled, ==, "nbñp\n");
}

static void test_corpus(void)
{
    const char *text = "ο καλός φίλος μένει στο μικρό σπίτι κοντά στη θάλασσα και κάθε πρωί "
                       "πηγαίνει με τη βάρκα του στο νησί";
    g_autofree char *corpus = g_strconcat("--corpus ", scratch_file("greek.txt", text), NULL);
    g_autofree char *cipher = encipher(text, corpus);
    assert_reads(cipher, corpus, text, "greek.txt");
}

static void test_named_keys(void)
{
    static const char *const cases[][3] = {
        {"phhw dw qrrq", "meet at noon\n", "a shift of 3"},
        {"Nggnpx ng qnja!", "Attack at dawn!\n", "ROT13"},
        {"xlnv slnv hllm", "come home soon\n", "Atbash"},
        {"12-4-4-19 0-19 13-14-14-13", "meet at noon\n", "a shift of 0"},
        {"тулеих нгн зиог", "привет как дела\n", "a shift of 3"},
        {"ucvxqapcqavcy", "send more money\n", "5x + 8"},
        {"8-5-12-16 9-19 3-15-13-9-14-7", "help is coming\n", "a shift of 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_markovlab(cases[i][0], "decode");
        g_assert_cmpstr(run->out, ==, cases[i][1]);
        assert_contains(run->err, cases[i][2]);
    }
}

static void test_locks_and_phrases(void)
{
    g_autoptr(Run) locked = run_markovlab("xqq", "decode --lock x=z --lock q=o --language en");
    g_assert_cmpstr(locked->out, ==, "zoo\n");

    g_autofree char *cipher = encipher("the eagle lands at dawn", "--no-spaces");
    g_autoptr(Run) known = run_markovlab(cipher, "decode --known 'lands at dawn' --known Eagle");
    g_assert_cmpstr(known->out, ==, "the eagle lands at dawn\n");

    g_autofree char *note = encipher(NOTE, "");
    g_autoptr(Run) forced = run_markovlab(note, "decode --known 'old fridge'");
    assert_contains(forced->out, "old fridge");
}

static void test_rivals(void)
{
    g_autofree char *cipher =
        encipher("There is nothing in the other room, said the tired man to his son: not one hat, "
                 "not one shirt, and not one bat.",
                 "");
    g_autoptr(Run) run = run_markovlab(cipher, "decode --json");
    g_autoptr(JsonObject) answer = run_json(run);
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(answer, "unsettled")), ==,
                     1);
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(answer, "rivals")), >, 0);
    g_autoptr(Run) text = run_markovlab(cipher, "decode");
    assert_contains(text->err, "does not settle");
    assert_contains(text->err, "rival reading");
}

static void assert_doubt(const char *cipher, const char *doubt)
{
    g_autoptr(Run) run = run_markovlab(cipher, "decode --json --language en --kind substitution");
    assert_member(run, "confident", "false");
    assert_member(run, "doubt", doubt);
    assert_contains(run->err, "not confident");
}

static void test_doubts(void)
{
    g_autofree char *plain =
        encipher(NOTE_WORDS " then wait by the water until it is dark, and "
                            "walk home along the river as if nothing had happened at all",
                 "--no-spaces --key 0");
    size_t length = strlen(g_strchomp(plain));
    g_autofree char *noise = g_strdup(plain), *vigenere = g_strdup(plain);
    g_autoptr(GString) columns = g_string_new(NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < length; i++) {
        noise[i] = (char)g_rand_int_range(random, 'a', 'z' + 1);
        vigenere[i] = (char)('a' + (plain[i] - 'a' + "lemon"[i % 5] - 'a') % 26);
        for (size_t at = i; i < 7 && at < length; at += 7)
            g_string_append_c(columns, plain[at]);
    }
    assert_doubt(noise, "\"random\"");
    assert_doubt(vigenere, "\"vigenere\"");
    assert_doubt(columns->str, "\"transposition\"");
    g_autoptr(Run) brief = run_markovlab("xkq zwv", "decode");
    g_assert_cmpint(brief->status, ==, 0);
    assert_contains(brief->err, "too short");
}

static void test_each_line(void)
{
    g_autoptr(Run) run =
        run_markovlab("phhw dw qrrq\r\n\n---\nxlnv slnv hllm\n", "decode --each-line");
    g_assert_cmpstr(run->out, ==, "meet at noon\n\n---\ncome home soon\n");
    g_autoptr(Run) json =
        run_markovlab("phhw dw qrrq\nxlnv slnv hllm", "decode --each-line --json");
    g_auto(GStrv) lines = g_strsplit(json->out, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 3);
    assert_contains(lines[1], "come home soon");
}

static void test_classroom_methods(void)
{
    g_autoptr(Run) search = run_markovlab(NULL, "decode --example lighthouse");
    g_autoptr(Run) frequency =
        run_markovlab(NULL, "decode --example lighthouse --method frequency");
    g_assert_cmpstr(frequency->out, !=, search->out);
    assert_contains(frequency->err, "not confident");

    const char *chain = "decode --example lighthouse --method metropolis --json --seed 1";
    g_autoptr(Run) brief = run_markovlab(NULL, "%s --steps 10", chain);
    assert_member(brief, "evaluations", "10");
    assert_member(brief, "confident", "false");
    g_autoptr(Run) full = run_markovlab(NULL, "%s", chain);
    g_autoptr(Run) again = run_markovlab(NULL, "%s", chain);
    g_assert_cmpstr(full->out, ==, again->out);
    g_autoptr(JsonObject) early = run_json(brief), late = run_json(full);
    g_assert_cmpfloat(json_object_get_double_member(late, "log_score"), >,
                      json_object_get_double_member(early, "log_score"));
}

static void test_tempering(void)
{
    g_autoptr(Run) search = run_markovlab(NULL, "decode --example prison");
    for (int seed = 1; seed <= 3; seed++) {
        g_autoptr(Run) run = run_markovlab(
            NULL, "decode --example prison --method tempering --steps 30000 --seed %d", seed);
        g_assert_cmpstr(run->out, ==, search->out);
    }
    g_autoptr(Run) hidden = run_markovlab(search->out, "encipher --kind vigenere --key lemon");
    g_autoptr(Run) found =
        run_markovlab(hidden->out, "decode --method tempering --steps 9000 --seed 1");
    g_assert_cmpstr(found->out, ==, search->out);
    assert_contains(found->err, "LEMON");
    g_autoptr(Run) locked = run_markovlab(
        NULL, "decode --example lighthouse --method tempering --steps 10 --lock ctu=and --json");
    assert_member(locked, "evaluations", "10");
    assert_contains(locked->out, "\"AND ");
}

static void test_refusals(void)
{
    static const Refusal cases[] = {
        {"", "", 1, "standard input"},
        {"abcdefghijklmnopqrstuvwxyz абвгдежзиклмн", "", 1, "39 different symbols"},
        {"abc", "--lock z=e", 1, "\"z\""},
        {"abc def", "--known letter", 1, "fits nowhere"},
        {"abc", "--language xx", 2, "da (Danish)"},
        {"abc", "--language en --corpus x", 2, "not both"},
        {"abc", "--method guess", 2, "metropolis"},
        {"abc", "--steps 5", 2, "--method metropolis"},
    };
    assert_refusals("decode", cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/decode/cryptogram", test_cryptogram);
    g_test_add_func("/decode/spacings", test_spacings);
    g_test_add_func("/decode/other-symbols", test_other_symbols);
    g_test_add_func("/decode/codes", test_codes);
    g_test_add_func("/decode/trailing-space", test_trailing_space);
    g_test_add_func("/decode/stop-for-space", test_stop_for_space);
    g_test_add_func("/decode/accents-left-alone", test_accents_left_alone);
    g_test_add_func("/decode/languages", test_languages);
    g_test_add_func("/decode/accents", test_accents);
    g_test_add_func("/decode/accents-left-in-place", test_accents_left_in_place);
    g_test_add_func("/decode/spanish-keys", test_spanish_keys);
    g_test_add_func("/decode/corpus", test_corpus);
    g_test_add_func("/decode/named-keys", test_named_keys);
    g_test_add_func("/decode/locks-and-phrases", test_locks_and_phrases);
    g_test_add_func("/decode/rivals", test_rivals);
    g_test_add_func("/decode/doubts", test_doubts);
    g_test_add_func("/decode/each-line", test_each_line);
    g_test_add_func("/decode/classroom-methods", test_classroom_methods);
    g_test_add_func("/decode/tempering", test_tempering);
    g_test_add_func("/decode/refusals", test_refusals);
    return g_test_run();
}
