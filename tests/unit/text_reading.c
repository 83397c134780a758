#include "format/text/subtitles.h"
#include "text/balance.h"
#include "text/sequences.h"
#include "text/tokens.h"

static void assert_keys(const char *text, Unit unit, const char *expected)
{
    g_autoptr(GString) keys = g_string_new("");
    for (Span rest = span_of(text), token; token_next(&rest, unit, &token);) {
        TokenKey key;
        token_key(token, &key);
        g_string_append_printf(keys, "%s%s", keys->len ? "|" : "", key.text);
    }
    g_assert_cmpstr(keys->str, ==, expected);
}

static void test_words(void)
{
    assert_keys("“Don’t,” she said--don't!", UNIT_WORD, "don't|she|said|don't");
    assert_keys("A well-known 3.14, 1,000 (at 10:30)", UNIT_WORD,
                "a|well-known|3.14|1,000|at|10:30");
    assert_keys("U.S.A., e.g. C# or C++", UNIT_WORD, "u.s.a|e.g|c#|or|c++");
    assert_keys("CAFÉ cafe\u0301 ЁЛКА е\u0308лка", UNIT_WORD, "café|café|ёлка|ёлка");
    assert_keys("ΛΌΓΟΣ λόγος", UNIT_WORD, "λόγοσ|λόγοσ");
    assert_keys("नमस्ते दुनिया। مرحبا، 한국어", UNIT_WORD, "नमस्ते|दुनिया|مرحبا|한국어");
    assert_keys("我爱Linux。👍🏽🇩🇰", UNIT_WORD, "我|爱|linux|👍🏽|🇩🇰");
    assert_keys("_so_ hy\u00adphen\u00a0<s>", UNIT_WORD, "so|hyphen|s");
}

static void test_letters(void)
{
    assert_keys("Ne\u0301 \n é.", UNIT_LETTER, "n|é| |é|.");
}

static void assert_split(const char *text, Split split, const char *expected)
{
    g_autoptr(GString) all = g_string_new("");
    TextForm form = text_form(span_of(text), split);
    for (Span rest = span_of(text), sequence; sequence_next(&rest, form, &sequence);)
        span_append(g_string_append(all, all->len ? "|" : ""), sequence);
    g_assert_cmpstr(all->str, ==, expected);
}

static void test_sentences(void)
{
    static const char *const cases[] = {
        "Mr. Smith paid 3.50 for it.|Dr. J. R. Jones did not.",
        "She came at 5 p.m. on Jan. 3.|So did I.|Pears, figs, etc. were sold.",
        "“Stop!” he cried.|“Why?”|(Nobody knew.)|Well... perhaps.",
        "the cat sat.|the dog ran.|a b c.|a b d.",
        "See e.g. No. 7 or Ph.D. Smith.|No.|Never.",
        "Er kam am 3. Oktober, z. B. mit Dr. Faust.|»Gut.«|Ende.",
        "А. С. Пушкин жил в г. Москве, т. е. дома.|— Что? — спросил он.|Всё.",
        "« Bonjour ! »|Il partit.",
        "यह घर है।|वह पेड़ है।",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(cases[i]), "|", ' ');
        assert_split(text, SPLIT_AUTO, cases[i]);
    }
    assert_split("我来了。你好吗？", SPLIT_AUTO, "我来了。|你好吗？");
}

static void test_forms(void)
{
    const char *verse =
        "The night is long,\r\nThe road is cold. And I\r\nAm on my way,\r\nMy dear.";
    assert_split(verse, SPLIT_AUTO,
                 "The night is long,|The road is cold. And I|Am on my way,|My dear.");
    assert_split(verse, SPLIT_SENTENCES,
                 "The night is long, The road is cold.|And I Am on my way, My dear.");
    const char *prose = "Title\n\nIt was late when we\ncame home. Nobody was\nawake.\n";
    assert_split(prose, SPLIT_AUTO, "Title|It was late when we came home.|Nobody was awake.");
    assert_split(prose, SPLIT_LINES, "Title|It was late when we|came home. Nobody was|awake.");
    assert_split("We met Mr.\nHolmes. He left.", SPLIT_AUTO, "We met Mr. Holmes.|He left.");
    assert_split("one fish\rtwo fish", SPLIT_AUTO, "one fish|two fish");
}

static void test_balance(void)
{
    static const char *const cases[][2] = {
        {"“Come (now", "“Come (now)”"},
        {"No,” he said) twice.", "“No,” he said twice."},
        {"\"Yes,\" he said, \"but", "\"Yes,\" he said, \"but\""},
        {"“Go [on,” I “said “so", "“Go [on],” I “said so”"},
        {"Gut«, sagte er, »aber", "»Gut«, sagte er, »aber«"},
        {"«Да», — сказал он: „нет", "«Да», — сказал он: „нет“"},
        {"'Tis the boys' dog, isn't it, ’tis lovin’", NULL},
        {"‘It’s mine,’ she said of snake_case.", NULL},
        {"« Bonjour », dit-il (a (b) c).", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) line = g_string_new(cases[i][0]);
        balance_quotes(line, NULL, 0);
        g_assert_cmpstr(line->str, ==, cases[i][cases[i][1] != NULL]);
    }
}

static void assert_dialogue(const char *subtitles, const char *expected)
{
    g_autoptr(GString) dialogue = subtitles_dialogue(span_of(subtitles));
    g_assert_nonnull(dialogue);
    assert_split(dialogue->str, SPLIT_AUTO, expected);
}

#define SRT_TIME "00:00:01,000 --> 00:00:02,000"
#define VTT_TIME "00:01.000 --> 00:02.000"

static void test_subrip(void)
{
    assert_dialogue(
        "\r\n1\r\n" SRT_TIME "\r\n{\\an8}<font color=\"red\">It was</font>\r\n1984\r\n\r\n"
        "2\r\n" SRT_TIME " X1:4\r\nand 2 < 3.\r\n"
        "3\r\n" SRT_TIME "\r\n[a door\r\nslams]\r\n(laughs)\r\n- Who?\r\n\r\n- Me (again).\r\n",
        "It was 1984 and 2 < 3.|Who?|Me (again).");
    assert_dialogue(SRT_TIME "\n♪ no stops ♪\n\n" SRT_TIME "\nin this\nsong",
                    "no stops|in this song");
    assert_dialogue(SRT_TIME "\n<I>if</I> a<b and c>d<br/>or u<v and 1<2>0 <go>",
                    "if a<b and c>d or u<v and 1<2>0 <go>");
    g_assert_null(subtitles_dialogue(span_of("1\nIt began --> and ended.\n")));
    g_assert_null(subtitles_dialogue(span_of("")));
}

static void test_webvtt(void)
{
    assert_dialogue("WEBVTT - a title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\n"
                    "the opening\n" VTT_TIME " align:start\n<v Ann>Salt &amp; <b>pepper</b>\n\n"
                    "NOTE checked\nby Bo\n\n" VTT_TIME "\nin a caf&#233;, &lt;i&gt;.\n",
                    "Salt & pepper in a café, <i>.");
    assert_dialogue("WEBVTT\n\n" VTT_TIME "\n \nwe<00:01.500><c> go</c>\n\n" VTT_TIME
                    "\nwe go\n \n\n" VTT_TIME "\nwe go\nby<00:01.700><c> sea</c>\n",
                    "we go|by sea");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/words", test_words);
    g_test_add_func("/text/letters", test_letters);
    g_test_add_func("/text/sentences", test_sentences);
    g_test_add_func("/text/forms", test_forms);
    g_test_add_func("/text/balance", test_balance);
    g_test_add_func("/text/subrip", test_subrip);
    g_test_add_func("/text/webvtt", test_webvtt);
    return g_test_run();
}
