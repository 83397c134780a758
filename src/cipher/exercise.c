#include "cipher/exercise.h"

#include "cipher/census.h"
#include "cipher/encipher.h"
#include "cipher/kinds/homophonic.h"
#include "cipher/kinds/substitution.h"
#include "cipher/search/affine.h"

/* Longer runs of letters, or so many of one length, are no words. */
#define LONGEST_MEAN_RUN 20
#define FEWEST_GROUPS 10

static bool hides_its_words(const char *text)
{
    g_autoptr(Message) message = message_parse_as(text, SPACING_KEPT, NULL);
    WordCensus words = message ? word_census(message) : (WordCensus){0};
    return words.mean_length > LONGEST_MEAN_RUN ||
           (words.group_length > 0 && words.count >= FEWEST_GROUPS);
}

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
        if (!affine_places(ciphertext.message, language_alphabet(ciphertext.language),
                           key->meaning))
            return false;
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

static Message *refuse_foreign(const char *text, const Language *language, GError **error)
{
    const Alphabet *alphabet = language_alphabet(language);
    g_autofree char *composed = alphabet_compose(alphabet, text);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (is_letter(character) && alphabet_find(alphabet, character) == NO_LETTER)
            return fail_null(error, ERROR_INPUT,
                             "%s has no letter \"%.*s\"; take it out, or choose another language.",
                             language_name(language), (int)(g_utf8_next_char(at) - at), at);
    }
    return fail_null(error, ERROR_INPUT, "The text has letters that %s lacks; choose its language.",
                     language_name(language));
}

Message *encipher_for_attack(const Enciphering *how, const char *text, Enciphered *made,
                             GError **error)
{
    Enciphering used = *how;
    if (used.spacing == SPACING_KEPT && hides_its_words(text))
        used.spacing = SPACING_NONE;
    if (!encipher_text(&used, text, made, NULL, error))
        return NULL;
    g_autoptr(Message) message = used.kind == &homophonic_kind
                                     ? parse_numbers(made->text, used.spacing, error)
                                     : message_parse_as(made->text, used.spacing, error);
    if (message && !find_meaning(made, (Ciphertext){message, used.language}))
        return refuse_foreign(text, used.language, error);
    return g_steal_pointer(&message);
}
