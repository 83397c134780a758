#include "cli/language_input.h"

#include "base/file.h"

static char *code, *corpus;

const GOptionEntry language_options[] = {
    OPTION_TEXT("language", 'l', &code, "CODE", "The plaintext's language: en, da, de or ru"),
    OPTION_TEXT("corpus", 0, &corpus, "TEXT", "Learn the language from this text instead"),
    G_OPTION_ENTRY_NULL,
};

bool language_input(const Invocation *invocation, Language **language, GError **error)
{
    *language = NULL;
    if (code && corpus)
        return fail(error, ERROR_USAGE, "Give either --language or --corpus, not both.");
    if (code)
        return (*language = language_open(code, error)) != NULL;
    if (!corpus)
        return true;
    g_autoptr(GBytes) text = file_read_text(corpus, invocation->encoding, error);
    if (!text)
        return false;
    g_autofree char *name = g_filename_display_basename(file_display_name(corpus));
    *language = language_learn(name, g_bytes_get_data(text, NULL), invocation->progress, error);
    return *language != NULL;
}
