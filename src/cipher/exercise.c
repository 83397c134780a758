#include "cipher/exercise.h"

#include "cipher/encipher.h"
#include "cipher/kinds/homophonic.h"
#include "cipher/kinds/substitution.h"

static Message *parse_numbers(const char *text, Spacing spacing, GError **error)
{
    g_autoptr(GPtrArray) layouts = message_layouts(text, error);
    for (guint i = 0; layouts && i < layouts->len; i++) {
        const Message *layout = layouts->pdata[i];
        if (layout->kind == SYMBOLS_TOKENS && (layout->spacing == spacing || !strchr(text, '/')))
            return message_ref(layout);
    }
    return layouts ? fail_null(error, ERROR_INPUT, "The text is too short; give a sentence.")
                   : NULL;
}

static bool find_homophones(Enciphered *made, Ciphertext ciphertext)
{
    for (guint symbol = 0; symbol < ciphertext.message->symbol_count; symbol++) {
        guint64 number;
        if (!g_ascii_string_to_unsigned(ciphertext.message->name[symbol], 10, 1,
                                        (guint64)g_utf8_strlen(made->key_text, -1), &number, NULL))
            return false;
        gunichar letter =
            g_utf8_get_char(g_utf8_offset_to_pointer(made->key_text, (glong)number - 1));
        made->key.meaning[symbol] =
            (guint8)alphabet_find(language_alphabet(ciphertext.language), letter);
    }
    return true;
}

static bool find_meaning(Enciphered *made, Ciphertext ciphertext)
{
    GeneralKey *key = &made->key, used = *key;
    if (key->kind == &homophonic_kind)
        return find_homophones(made, ciphertext);
    if (key->kind != &substitution_kind) {
        /* Each symbol stands for itself under every key of the kind. */
        Random random = random_seeded(0, 0);
        key->kind->shuffle(key, ciphertext, &random);
        memcpy(key->places, used.places, sizeof key->places);
        return true;
    }
    Substitution substitution;
    CipherKey simple;
    if (!substitution_parse(made->key_text, language_alphabet(ciphertext.language),
                            ciphertext.message->spacing, &substitution, NULL) ||
        !substitution_key(&substitution, ciphertext.message, &simple))
        return false;
    *key = general_key_of(&simple);
    key->reversed = used.reversed;
    return true;
}

Message *encipher_for_attack(const Enciphering *how, const char *text, Enciphered *made,
                             GError **error)
{
    if (!encipher_text(how, text, made, NULL, error))
        return NULL;
    g_autoptr(Message) message = how->kind == &homophonic_kind
                                     ? parse_numbers(made->text, how->spacing, error)
                                     : message_parse_as(made->text, how->spacing, error);
    if (message && !find_meaning(made, (Ciphertext){message, how->language}))
        return fail_null(error, ERROR_INPUT,
                         "The text has letters that %s lacks; choose its language.",
                         language_name(how->language));
    return g_steal_pointer(&message);
}
