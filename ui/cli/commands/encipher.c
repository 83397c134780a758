#include "cipher/encipher.h"
#include "base/argument.h"
#include "base/file.h"
#include "cli/language_input.h"

static char *key_text, *group_text;
static gboolean no_spaces, all_symbols;

static const GOptionEntry options[] = {
    OPTION_TEXT("key", 'k', &key_text, "K", "Alphabet, keyword, shift, 5x+8 or atbash (random)"),
    OPTION_FLAG("no-spaces", 0, &no_spaces, "Keep only the letters"),
    OPTION_TEXT("groups", 0, &group_text, "N", "Keep only the letters, in groups of N"),
    OPTION_FLAG("all-symbols", 0, &all_symbols, "Scramble the space and the full stop too"),
    {0},
};

/* A key that spells out a whole shipped alphabet settles which one is meant. */
static bool is_spelled_by_key(const ShippedLanguage *shipped)
{
    if (!key_text || !g_utf8_validate(key_text, -1, NULL))
        return false;
    g_autofree char *lower = g_utf8_strdown(key_text, -1);
    for (const char *at = shipped->letters; *at; at = g_utf8_next_char(at))
        if (!g_utf8_strchr(lower, -1, g_utf8_get_char(at)))
            return false;
    return true;
}

static bool choose_alphabet(const Invocation *invocation, const char *text, Alphabet *alphabet,
                            GError **error)
{
    g_autoptr(Language) language = NULL;
    if (!language_input(invocation, &language, error))
        return false;
    if (language) {
        *alphabet = *language_alphabet(language);
        return true;
    }
    const ShippedLanguage *shipped = language_by_letters(text);
    for (size_t i = 0; i < SHIPPED_LANGUAGE_COUNT; i++)
        if (is_spelled_by_key(&shipped_languages[i]))
            shipped = &shipped_languages[i];
    if (!shipped && alphabet_from_text(text, alphabet, NULL))
        return true;
    return alphabet_from_letters((shipped ? shipped : shipped_languages)->letters, alphabet, error);
}

static bool run(const Invocation *invocation, GError **error)
{
    guint64 group = 0;
    if (!argument_count("--groups", group_text, 1, 1000, &group, error))
        return false;
    if (all_symbols && (no_spaces || group))
        return fail(error, ERROR_USAGE,
                    "--all-symbols enciphers the spaces, so it cannot go with %s.",
                    group ? "--groups" : "--no-spaces");
    Spacing spacing = all_symbols          ? SPACING_SCRAMBLED
                      : no_spaces || group ? SPACING_NONE
                                           : SPACING_KEPT;

    const char *path = invocation->argument_count ? invocation->arguments[0] : "-";
    g_autoptr(GBytes) bytes = file_read_text(path, invocation->encoding, error);
    const char *text = bytes ? g_bytes_get_data(bytes, NULL) : NULL;
    Alphabet alphabet;
    if (!bytes || !choose_alphabet(invocation, text, &alphabet, error))
        return false;

    Random random = random_seeded(invocation->seed, 0);
    Substitution substitution = substitution_random(&alphabet, spacing, &random);
    if (key_text && !substitution_parse(key_text, &alphabet, spacing, &substitution, error))
        return false;
    g_autofree char *ciphertext =
        substitution_apply(&substitution, text, (guint)group, invocation->progress, error);
    if (!ciphertext) {
        g_prefix_error(error, "%s: ", file_display_name(path));
        return false;
    }
    g_autofree char *key = substitution_format(&substitution);
    report_text(invocation->report, "ciphertext", NULL, ciphertext);
    report_text(invocation->report, "key", NULL, key);
    report_document(invocation->report, ciphertext, strlen(ciphertext));
    report_document(invocation->report, "\n", 1);
    return true;
}

const Subcommand encipher_subcommand = {
    .name = "encipher",
    .arguments = "[FILE]",
    .summary = "Scramble a text with a substitution cipher",
    .description = "The alphabet is that of the text. --json gives the key as well.\n"
                   "  echo 'Meet at noon.' | markovlab encipher --key 3\n",
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_SEED,
    .options = {options, language_options},
    .run = run,
};
