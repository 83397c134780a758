#include "support/run.h"
#include "support/scratch.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdbool.h>

/* `expected` is "token probability" for each, with commas between, and END as "." */
static void assert_next(const char *input, const char *arguments, const char *expected)
{
    g_autoptr(Run) run = run_markovlab(input, "predict %s --json --exact", arguments);
    g_autoptr(JsonObject) json = run_json(run);
    JsonArray *next = json_object_get_array_member(json, "next");
    g_autoptr(GString) listed = g_string_new("");
    for (guint i = 0; i < json_array_get_length(next); i++) {
        JsonObject *choice = json_array_get_object_element(next, i);
        const char *token = json_object_get_string_member(choice, "token");
        g_string_append_printf(listed, "%s%s %s", i ? ", " : "", token ? token : ".",
                               json_object_get_string_member(choice, "probability"));
    }
    g_assert_cmpstr(listed->str, ==, expected);
}

static void assert_lines(const char *input, const char *arguments, const char *expected)
{
    g_autoptr(Run) run = run_markovlab(input, "generate %s", arguments);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpstr(run->out, ==, expected);
}

static void assert_fails(const char *input, const char *arguments, int status, const char *part)
{
    g_autoptr(Run) run = run_markovlab(input, "%s", arguments);
    assert_refused(run, status, part);
}

static void test_pets(void)
{
    assert_next(NULL, "--example pets ''", "I 1");
    assert_next(NULL, "--example pets I", "like 2/3, love 1/3");
    assert_next(NULL, "--example pets 'i LIKE'", "dogs 1/2, cats 1/2");
    assert_next(NULL, "--example pets love --order 1", "kangaroos 1");
    assert_next(NULL, "--example pets I --epsilon 1 --top 3", "like 3/11, love 2/11, I 1/11");
    assert_next(NULL, "--example pets I --epsilon 1/3 --top 1", "like 7/17");
    assert_next(NULL, "--example pets 'I lo' --complete", "love 1/3");
    assert_next(NULL, "--example pets 'I Kan' --complete", "kangaroos 1/12");
    assert_next(NULL, "--example pets 'I l' --unit letter", "i 2/3, o 1/3");
}

static void test_fox(void)
{
    assert_next(NULL, "--example fox 'the quick'", "brown 1");
    assert_next(NULL, "--example fox 'lazy dog'", ". 1");
    assert_next(NULL, "--example fox the", "quick 1");
    assert_next(NULL, "--example fox the --order 1", "quick 1/2, lazy 1/2");
}

static void test_end_is_only_a_word(void)
{
    assert_next("START the END\nSTART the END again\n", "- 'the end'", "again 1/2, . 1/2");
    assert_next("START the END\n", "- the", "END 1");
}

static void test_one_short_line(void)
{
    assert_lines("Hello, “world”!", "- -n 1", "Hello, “world”!\n");
    assert_lines("\033[1;32mso\033[0m green", "- -n 1", "so green\n");
    g_autofree char *brackets = g_strnfill(1000000, '(');
    brackets[999999] = 'a';
    assert_lines(brackets, "- -n 1", "a\n");
    assert_lines("Hi", "- -n 2 --order 8 --unit letter", "Hi\nHi\n");
}

static void test_scored_text_is_read_like_a_source(void)
{
    scratch_file("plain.txt", "so green\n");
    g_autoptr(Run) plain = run_markovlab("so green\n", "score plain.txt -");
    g_autoptr(Run) coloured = run_markovlab("\033[1;32mso\033[0m green\n", "score plain.txt -");
    g_assert_nonnull(strstr(plain->out, "unknown: 0"));
    g_assert_cmpstr(coloured->out, ==, plain->out);
}

static void test_lines_look_like_the_source(void)
{
    g_autoptr(Run) letters = run_markovlab("banana\nBANANA\nананас\nАНАНАС\n",
                                           "generate - --unit letter --order 1 -n 200 --seed 1");
    g_assert_true(g_regex_match_simple("\\p{Lu}{3}", letters->out, 0, 0));
    g_assert_false(g_regex_match_simple("\\p{Ll}\\p{Lu}|\\p{Lu}{2}\\p{Ll}", letters->out, 0, 0));
    g_autoptr(Run) words = run_markovlab("We sing all day.\nYou hum all night.\n",
                                         "generate - --epsilon 5 -n 50 --seed 1");
    g_assert_true(g_str_has_suffix(words->out, ".\n"));
    g_assert_false(g_regex_match_simple("[^.]\\n", words->out, 0, 0));
}

static void test_hopeless_wishes_are_explained(void)
{
    const char *text = "Then Natásha sang ещё a song\n";
    assert_fails(text, "generate - --begin natasha", 1, "Try \"Natásha\"");
    assert_fails(text, "generate - --contain еще", 1, "Try \"ещё\"");
    assert_fails(text, "generate - --contain sóng", 1, "Try \"song\"");
    assert_fails(text, "generate - --begin 'a song' --max-length 1", 1, "alone has 2 words");
    assert_fails(text, "generate - --contain 'a song' --max-length 1", 1, "alone has 2 words");
}

static void test_begin(void)
{
    assert_lines(NULL, "--example fox -n 1 --begin jumps", "jumps over the lazy dog\n");
    assert_lines("Well, I never.", "- -n 1 --begin 'well;'", "well; I never.\n");
    assert_fails(NULL, "generate --example fox --begin 'the zebra'", 1, "\"zebra\"");
    assert_fails(NULL, "generate --example fox --contain zebra", 1, "\"zebra\"");
}

static void test_wishes(void)
{
    assert_lines(NULL, "--example pets -n 2 --contain kangaroos",
                 "I love kangaroos\nI love kangaroos\n");
    assert_lines(NULL, "--example fox -n 1 --order 1 --max-length 3", "the lazy dog\n");
    assert_lines("a b\na b\na c\n", "- -n 3 --temperature 0", "a b\na b\na b\n");
    assert_lines("a b\na b\na c\n", "- -n 2 --temperature 0 --smoothing kneser-ney", "a b\na b\n");
    assert_fails(NULL, "generate --example fox --max-length 3", 1, "No line");
    assert_fails(NULL, "generate --example pets --novel", 1, "No line");
    assert_fails(NULL, "generate --example pets --max-copy 2", 2, "order");
    assert_fails(NULL, "generate --example pets --begin love --contain dogs", 1, "No line leads");
}

static void test_lyrics_are_new(void)
{
    g_autoptr(Run) source = run_markovlab(NULL, "examples lyrics");
    g_autoptr(Run) run = run_markovlab(NULL, "generate --example lyrics -n 50 --novel --seed 7");
    g_autoptr(Run) again = run_markovlab(NULL, "generate --example lyrics -n 50 --novel --seed 7");
    g_assert_cmpstr(run->out, ==, again->out);
    g_auto(GStrv) old = g_strsplit(source->out, "\n", -1), lines = g_strsplit(run->out, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 51);
    for (int i = 0; i < 50; i++)
        g_assert_false(g_strv_contains((const char *const *)old, lines[i]));
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void test_dialogue_is_balanced(void)
{
    const char *text = "“I know. I saw the cat,” said Ann (who saw the dog). \"You saw the cat?\" "
                       "said Bo [who I know]. «I saw (the end of) it.»";
    g_autoptr(Run) trained = run_markovlab(text, "train - -o %s --json", scratch_path("d.model"));
    assert_member(trained, "tokens", "27");
    g_autoptr(Run) run = run_markovlab(text, "generate - --order 1 -n 300 --seed 1");
    g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
    g_assert_cmpint(occurrences(run->out, "“"), >, 10);
    for (char **line = lines; *line; line++) {
        g_assert_cmpint(occurrences(*line, "“"), ==, occurrences(*line, "”"));
        g_assert_cmpint(occurrences(*line, "«"), ==, occurrences(*line, "»"));
        g_assert_cmpint(occurrences(*line, "("), ==, occurrences(*line, ")"));
        g_assert_cmpint(occurrences(*line, "["), ==, occurrences(*line, "]"));
        g_assert_cmpint(occurrences(*line, "\"") % 2, ==, 0);
    }
}

static void test_russian_novel_is_all_learned(void)
{
    const char *book = book_path("ru-kapitanskaya-dochka.txt");
    if (!book)
        return;
    g_autofree char *text = read_whole(book);
    double words = 0;
    bool counted = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        bool letter = g_unichar_isalnum(g_utf8_get_char(at));
        words += letter && !counted;
        counted = (counted || letter) && !g_unichar_isspace(g_utf8_get_char(at));
    }
    g_autoptr(Run) run =
        run_markovlab(NULL, "train %s -o %s --json", book, scratch_path("ru.model"));
    g_autoptr(JsonObject) json = run_json(run);
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(json, "tokens") / words, 1, 0.005);
}

static void test_score(void)
{
    g_autoptr(Run) plain =
        run_markovlab("I like dogs", "score --example pets - --smoothing none --json");
    g_autoptr(JsonObject) json = run_json(plain);
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(json, "log_probability"), -log(3),
                                   1e-12);
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(json, "perplexity"), pow(3, 0.25),
                                   1e-12);

    g_autoptr(Run) run = run_markovlab("I like dogs\n\nI like zebras\n",
                                       "score --example pets - --json --each-line");
    g_autoptr(JsonObject) unknown = run_json(run);
    assert_member(run, "tokens", "8");
    assert_member(run, "unknown", "1");
    g_assert_cmpfloat(json_object_get_double_member(unknown, "perplexity"), >,
                      json_object_get_double_member(unknown, "perplexity_known"));
    assert_contains(run->out, "{\"line\": 3, \"tokens\": 4, \"unknown\": 1,");

    g_autoptr(Run) never =
        run_markovlab("I love dogs", "score --example pets - --smoothing none --json");
    assert_member(never, "perplexity", "null");
}

static void test_exact_score(void)
{
    g_autoptr(Run) plain = run_markovlab("I like dogs\nI like dogs\n",
                                         "score --example pets - --smoothing none --json --exact");
    assert_member(plain, "probability", "\"1/9\"");
    g_autoptr(Run) smoothed =
        run_markovlab("I like zebras", "score --example pets - --json --exact");
    g_autoptr(JsonObject) json = run_json(smoothed);
    const char *fraction = json_object_get_string_member(json, "probability");
    g_assert_cmpfloat_with_epsilon(
        log(g_ascii_strtod(fraction, NULL) / g_ascii_strtod(strchr(fraction, '/') + 1, NULL)),
        json_object_get_double_member(json, "log_probability"), 1e-9);
}

static void test_small_rival_gains_nothing_from_ignorance(void)
{
    const char *tiny = scratch_file("tiny.txt", "a b\n");
    g_autoptr(Run) run = run_markovlab("You keep the moon in a paper boat",
                                       "score --example lyrics %s - --json", tiny);
    assert_member(run, "likeliest", "\"lyrics.txt\"");
}

static void test_compare_finds_the_order(void)
{
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < 300; i++)
        g_string_append(text, i % 3 ? "a x b\n" : "c x d\n");
    g_autoptr(Run) run = run_markovlab(text->str, "score - --compare --json");
    assert_member(run, "best_order", "2");
    assert_member(run, "tokens", "120");
    assert_fails(NULL, "score --example fox --compare", 1, "at least two");
}

static void test_folder_and_weights(void)
{
    g_mkdir(scratch_path("songs"), 0700);
    const char *first = scratch_file("songs/1.txt", "a b"),
               *second = scratch_file("songs/2", "a c");
    g_file_set_contents(scratch_path("songs/cover.png"), "\x89PNG\0", 5, NULL);
    g_autofree char *folder = g_strdup_printf("%s a", scratch_path("songs"));
    g_autofree char *weighted = g_strdup_printf("%s %s a --weights 1,3", first, second);
    assert_next(NULL, folder, "b 1/2, c 1/2");
    assert_next(NULL, weighted, "c 3/4, b 1/4");
}

static void test_decimal_commas_in_weights(void)
{
    scratch_file("half.txt", "a b");
    scratch_file("whole.txt", "a c");
    assert_next(NULL, "half.txt whole.txt a --weights '1,0;2'", "c 2/3, b 1/3");
}

static void assert_shell(const char *command)
{
    g_autoptr(Run) run = run_shell(NULL, command);
    if (run->status != 0)
        g_error("%s: %s%s", command, run->out, run->err);
}

static void test_a_folder_s_saved_models_are_no_sources(void)
{
    assert_shell("mkdir f && echo 'a b' >f/in.txt && markovlab train f -o f/out.txt &&"
                 "cp f/out.txt first && markovlab train f --arpa -o f/notes.txt &&"
                 "markovlab train f --arpa -o f/notes.txt && gzip -k f/notes.txt &&"
                 "markovlab train f -o f/out.txt && cmp f/out.txt first");
}

static void test_gzip(void)
{
    assert_shell("mkdir packed && echo 'a b' | gzip >packed/1.txt.gz && echo 'a c' >packed/2.txt");
    assert_next(NULL, "packed/1.txt.gz a", "b 1");
    assert_next(NULL, "packed a", "b 1/2, c 1/2");
}

#define POSTS "id,text,likes\n1,\"we meet. At noon\",4\n2,,0\n3,\"we \"\"part\"\",\nmaybe\",7\n"

static void test_column(void)
{
    scratch_file("posts.csv", POSTS);
    assert_next(NULL, "posts.csv --column text we", "meet 1/2, part 1/2");
    assert_next(NULL, "posts.csv --column text --order 1 meet", "At 1");
    assert_next(NULL, "posts.csv --column text --order 1 part", "maybe 1");
    assert_next(NULL, "posts.csv --column text --order 1 noon --split sentences", ". 1");
    assert_next(NULL, "posts.csv --column text --order 1 meet --split sentences", ". 1");
    assert_next("text\n\"a, b\"\na c\n", "- --column text a", "b 1/2, c 1/2");

    assert_shell("markovlab train posts.csv --column text -o posts.model");
    assert_next(NULL, "posts.model --order 3 'we meet'", "At 1");
    g_autoptr(Run) table = run_markovlab(NULL, "score posts.model posts.csv --column text --json");
    assert_member(table, "tokens", "9");
    g_autoptr(Run) prose = run_markovlab("we meet", "score posts.csv - --column text --json");
    assert_member(prose, "tokens", "3");
}

static void test_a_table_is_not_prose(void)
{
    assert_fails(POSTS, "generate -", 1, "Use --column text if");
    assert_fails(POSTS, "score --example pets -", 1, "Use --column text if");
    assert_fails("who\tthe post\nAl\thi there\nBo\tbye now\n", "generate -", 1,
                 "--column 'the post' if that holds the text, or --column who");
    assert_fails(POSTS, "generate - --column body", 1, "id, text, likes");
    assert_fails("Only prose.\n", "generate - --column text", 1, "No text is a table");
    assert_next("Row, row\nGently, down\nMerrily, merrily\n", "- gently", "down 1");
}

static void test_subtitles(void)
{
    g_autofree char *arguments = g_strdup_printf("%s 'sail at'", fixture_path("faults/subs.srt"));
    assert_next(NULL, arguments, "dawn 1/2, noon 1/2");
    assert_next("1\n0:0:1,0 --> 0:0:2,0\nWe sail\n\n2\n0:0:2,0 --> 0:0:3,0\nNorth.\n\n"
                "3\n0:0:3,0 --> 0:0:4,0\nAt\n\n4\n0:0:4,0 --> 0:0:5,0\nEaster.\n",
                "- 'we sail'", "North 1");
}

static void test_saved_model(void)
{
    const char *path = scratch_path("pets.model");
    g_autoptr(Run) run = run_markovlab(NULL, "train --example pets --epsilon 1 -o %s --json", path);
    assert_member(run, "sequences", "3");
    assert_member(run, "tokens", "9");
    assert_member(run, "vocabulary", "6");
    g_autofree char *as_saved = g_strdup_printf("%s I --top 1", path);
    g_autofree char *changed = g_strdup_printf("%s I --order 3 --smoothing none", path);
    assert_next(NULL, as_saved, "like 3/11");
    assert_next(NULL, changed, "like 2/3, love 1/3");
    g_autoptr(Run) onto_source = run_markovlab(NULL, "train %s -o %s", path, path);
    assert_refused(onto_source, 2, "also an input");
}

static void test_version_1_opens(void)
{
    g_autofree char *arguments = g_strdup_printf("%s I", fixture_path("pets-version-1.model"));
    assert_next(NULL, arguments, "like 2/3, love 1/3");
}

static void test_language(void)
{
    g_autoptr(Run) run = run_markovlab(NULL, "predict --language en 'one of' --top 1 --json");
    assert_contains(run->out, "{\"token\": \"the\",");
    g_autoptr(Run) scored = run_markovlab("I don't know.", "score --language en - --json");
    assert_member(scored, "unknown", "0");
    assert_fails(NULL, "generate --language en --order 2", 2, "order 1");
}

static void test_bad_input(void)
{
    assert_fails("markovlab model 2\n", "generate -", 1, "newer");
    assert_fails("markovlab model 1\nshort", "generate -", 1, "damaged");
    assert_fails("\\data\\\nngram 1=3\n", "generate -", 1, "ARPA");
    assert_fails(" ... \n", "generate -", 1, "no words");
    assert_fails("caf\xe9", "generate -", 1, "--encoding");
    assert_fails("", "score --example pets -", 1, "no words");
    assert_fails(NULL, "generate --example pets --order 9", 2, "--order");
    assert_fails(NULL, "generate --example pets --weights 1,2", 2, "--weights");
    assert_fails(NULL, "generate", 2, "source");
    assert_fails(NULL, "train --example pets", 2, "-o");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/pets", test_pets);
    g_test_add_func("/text/fox", test_fox);
    g_test_add_func("/text/end-is-only-a-word", test_end_is_only_a_word);
    g_test_add_func("/text/one-short-line", test_one_short_line);
    g_test_add_func("/text/scored-text-is-read-like-a-source",
                    test_scored_text_is_read_like_a_source);
    g_test_add_func("/text/lines-look-like-the-source", test_lines_look_like_the_source);
    g_test_add_func("/text/hopeless-wishes-are-explained", test_hopeless_wishes_are_explained);
    g_test_add_func("/text/begin", test_begin);
    g_test_add_func("/text/wishes", test_wishes);
    g_test_add_func("/text/lyrics-are-new", test_lyrics_are_new);
    g_test_add_func("/text/dialogue-is-balanced", test_dialogue_is_balanced);
    g_test_add_func("/text/russian-novel-is-all-learned", test_russian_novel_is_all_learned);
    g_test_add_func("/text/score", test_score);
    g_test_add_func("/text/exact-score", test_exact_score);
    g_test_add_func("/text/small-rival", test_small_rival_gains_nothing_from_ignorance);
    g_test_add_func("/text/compare-finds-the-order", test_compare_finds_the_order);
    g_test_add_func("/text/folder-and-weights", test_folder_and_weights);
    g_test_add_func("/text/decimal-commas-in-weights", test_decimal_commas_in_weights);
    g_test_add_func("/text/models-in-a-folder", test_a_folder_s_saved_models_are_no_sources);
    g_test_add_func("/text/gzip", test_gzip);
    g_test_add_func("/text/column", test_column);
    g_test_add_func("/text/table-is-not-prose", test_a_table_is_not_prose);
    g_test_add_func("/text/subtitles", test_subtitles);
    g_test_add_func("/text/saved-model", test_saved_model);
    g_test_add_func("/text/version-1-opens", test_version_1_opens);
    g_test_add_func("/text/language", test_language);
    g_test_add_func("/text/bad-input", test_bad_input);
    return g_test_run();
}
