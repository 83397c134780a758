#include "questions/cipher/language.h"

#include "base/file.h"

const Parameter language_parameters[] = {
    OPTION(TEXT, "language", "CODE", "The plaintext's language: " LANGUAGE_CODES(", ", " or "),
           .letter = 'l'),
    OPTION(INPUT, "corpus", "TEXT", "Learn the language from this text instead"),
    {0},
};

bool language_input(Inquiry *inquiry, Language **language, GError **error)
{
    const char *code = arguments_text(inquiry->arguments, "language");
    const char *corpus = arguments_text(inquiry->arguments, "corpus");
    *language = NULL;
    if (code && corpus)
        return fail(error, ERROR_USAGE, "Give either --language or --corpus, not both.");
    if (code)
        return (*language = language_open(code, error)) != NULL;
    if (!corpus)
        return true;
    g_autoptr(GBytes) text = file_read_text(corpus, inquiry->encoding, error);
    if (!text)
        return false;
    g_autofree char *name = g_filename_display_basename(file_display_name(corpus));
    *language = language_learn(name, g_bytes_get_data(text, NULL), inquiry->progress, error);
    return *language != NULL;
}
