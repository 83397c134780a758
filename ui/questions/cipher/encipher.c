#include "cipher/encipher.h"
#include "base/file.h"
#include "questions/cipher/language.h"

static const Parameter parameters[] = {
    OPTION(TEXT, "key", "K", "Alphabet, keyword, shift, 5x+8 or atbash (random)", .letter = 'k'),
    FLAG("no-spaces", "Keep only the letters"),
    OPTION(COUNT, "groups", "N", "Keep only the letters, in groups of N", .min = 1, .max = 1000),
    FLAG("all-symbols", "Scramble the space and the full stop too"),
    {0},
};

/* A key that spells out a whole shipped alphabet settles which one is meant. */
static bool is_spelled_by_key(const char *key_text, const ShippedLanguage *shipped)
{
    if (!key_text || !g_utf8_validate(key_text, -1, NULL))
        return false;
    g_autofree char *lower = g_utf8_strdown(key_text, -1);
    for (const char *at = shipped->letters; *at; at = g_utf8_next_char(at))
        if (!g_utf8_strchr(lower, -1, g_utf8_get_char(at)))
            return false;
    return true;
}

static bool choose_alphabet(Inquiry *inquiry, const char *text, Alphabet *alphabet, GError **error)
{
    g_autoptr(Language) language = NULL;
    if (!language_input(inquiry, &language, error))
        return false;
    if (language) {
        *alphabet = *language_alphabet(language);
        return true;
    }
    const ShippedLanguage *shipped = language_by_letters(text);
    for (size_t i = 0, longest = 0; i < SHIPPED_LANGUAGE_COUNT; i++)
        if (strlen(shipped_languages[i].letters) > longest &&
            is_spelled_by_key(arguments_text(inquiry->arguments, "key"), &shipped_languages[i])) {
            shipped = &shipped_languages[i];
            longest = strlen(shipped->letters);
        }
    if (!shipped && alphabet_from_text(text, alphabet, NULL))
        return true;
    return alphabet_from_letters((shipped ? shipped : shipped_languages)->letters, alphabet, error);
}

static bool ask(Inquiry *inquiry, GError **error)
{
    const char *key_text = arguments_text(inquiry->arguments, "key");
    guint64 group = arguments_count(inquiry->arguments, "groups");
    bool no_spaces = arguments_have(inquiry->arguments, "no-spaces");
    bool all_symbols = arguments_have(inquiry->arguments, "all-symbols");
    if (all_symbols && (no_spaces || group))
        return fail(error, ERROR_USAGE,
                    "--all-symbols enciphers the spaces, so it cannot go with %s.",
                    group ? "--groups" : "--no-spaces");
    Spacing spacing = all_symbols          ? SPACING_SCRAMBLED
                      : no_spaces || group ? SPACING_NONE
                                           : SPACING_KEPT;

    const char *path = inquiry->operand_count ? inquiry->operands[0] : "-";
    g_autoptr(GBytes) bytes = file_read_text(path, inquiry->encoding, error);
    const char *text = bytes ? g_bytes_get_data(bytes, NULL) : NULL;
    Alphabet alphabet;
    if (!bytes || !choose_alphabet(inquiry, text, &alphabet, error))
        return false;

    Random random = random_seeded(inquiry->seed, 0);
    Substitution substitution = substitution_random(&alphabet, spacing, &random);
    if (key_text && !substitution_parse(key_text, &alphabet, spacing, &substitution, error))
        return false;
    g_autofree char *ciphertext =
        substitution_apply(&substitution, text, (guint)group, inquiry->progress, error);
    if (!ciphertext) {
        g_prefix_error(error, "%s: ", file_display_name(path));
        return false;
    }
    g_autofree char *key = substitution_format(&substitution);
    report_text(inquiry->report, "ciphertext", NULL, ciphertext);
    report_text(inquiry->report, "key", NULL, key);
    report_document(inquiry->report, ciphertext, strlen(ciphertext));
    report_document(inquiry->report, "\n", 1);
    return true;
}

const Question encipher_question = {
    .name = "encipher",
    .operands = "[FILE]",
    .summary = "scramble a text with a substitution cipher",
    .description = "The alphabet is that of the text. --json gives the key as well.\n"
                   "  echo 'Meet at noon.' | markovlab encipher --key 3\n",
    .max_operands = 1,
    .input = INPUT_FILES,
    .flags = TAKES_SEED | GIVES_TEXT,
    .parameters = parameters,
    .shared = language_parameters,
    .ask = ask,
};
