#include "cipher/kinds/substitution.h"

static void take_meaning(GeneralKey *key, const CipherKey *from)
{
    memcpy(key->meaning, from->plain, from->size);
}

GeneralKey general_key_of(const CipherKey *key)
{
    GeneralKey general = {.kind = &substitution_kind, .locked = key->locked};
    take_meaning(&general, key);
    return general;
}

CipherKey cipher_key_of(const GeneralKey *key, Ciphertext ciphertext)
{
    CipherKey simple = cipher_key_new(ciphertext.message, language_alphabet(ciphertext.language));
    memcpy(simple.plain, key->meaning, simple.size);
    simple.locked = key->locked;
    return simple;
}

static void shuffle(GeneralKey *key, Ciphertext ciphertext, Random *random)
{
    CipherKey simple =
        key->locked ? cipher_key_of(key, ciphertext)
                    : cipher_key_new(ciphertext.message, language_alphabet(ciphertext.language));
    cipher_key_shuffle(&simple, random);
    take_meaning(key, &simple);
}

/* Swaps the letter of a free symbol with that of another, or with an unused letter. */
static void propose(GeneralKey *key, Ciphertext ciphertext, Random *random)
{
    CipherKey simple = cipher_key_of(key, ciphertext);
    guint8 slots[ALPHABET_MAX];
    guint count = cipher_key_free_slots(&simple, slots), symbols = 0;
    while (symbols < count && slots[symbols] < simple.symbols)
        symbols++;
    if (symbols == 0 || count < 2)
        return;
    guint a = random_below(random, symbols), b = random_below(random, count - 1);
    cipher_key_swap(&simple, slots[a], slots[b + (b >= a)]);
    take_meaning(key, &simple);
}

static size_t read_letters(const GeneralKey *key, Ciphertext ciphertext, guint8 *letters)
{
    const Message *message = ciphertext.message;
    guint8 space = alphabet_space(language_alphabet(ciphertext.language));
    for (size_t i = 0; i < message->length; i++)
        letters[i] = message->text[i] == SYMBOL_BREAK ? space : key->meaning[message->text[i]];
    return general_key_orient(key, letters, message->length);
}

static char *describe(const GeneralKey *key, G_GNUC_UNUSED Ciphertext ciphertext)
{
    return g_strdup(key->reversed ? "a simple substitution, reversed" : "a simple substitution");
}

static char *describe_move(const GeneralKey *from, const GeneralKey *to, Ciphertext ciphertext)
{
    const Alphabet *alphabet = language_alphabet(ciphertext.language);
    for (guint symbol = 0; symbol < ciphertext.message->symbol_count; symbol++)
        if (from->meaning[symbol] != to->meaning[symbol])
            return g_strdup_printf("swap %s and %s",
                                   alphabet_name(alphabet, from->meaning[symbol]).text,
                                   alphabet_name(alphabet, to->meaning[symbol]).text);
    return g_strdup("no change");
}

/* It has no `solve`: the beam search in cipher/search does that. */
const KeyKind substitution_kind = {
    .name = "substitution",
    .shuffle = shuffle,
    .propose = propose,
    .read = read_letters,
    .describe = describe,
    .describe_move = describe_move,
};
