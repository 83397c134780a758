#include "text/vocabulary.h"

#include <string.h>

typedef struct {
    uint32_t hash;
    Token token; /* TOKEN_START in an empty slot */
} Slot;

/* GHashTable would need a terminated copy of each word, and this is training's inner loop. */
struct Vocabulary {
    GString *strings; /* each with its NUL */
    GArray *offsets;  /* of each token's string, and one past the last */
    Slot *slots;
    size_t mask;
    uint64_t salt; /* so that no file can be made to collide */
};

static size_t offset_of(const Vocabulary *vocabulary, Token token)
{
    return g_array_index(vocabulary->offsets, size_t, token);
}

static Token append(Vocabulary *vocabulary, const char *text, size_t length)
{
    g_string_append_len(vocabulary->strings, text, (gssize)length);
    g_string_append_c(vocabulary->strings, '\0');
    g_array_append_val(vocabulary->offsets, vocabulary->strings->len);
    return vocabulary_limit(vocabulary) - 1;
}

Vocabulary *vocabulary_new(void)
{
    static const char *const reserved[TOKEN_FIRST] = {"<s>", "</s>", "<unk>"};
    Vocabulary *vocabulary = g_new(Vocabulary, 1);
    *vocabulary = (Vocabulary){.strings = g_string_new(""),
                               .offsets = g_array_new(false, true, sizeof(size_t)),
                               .slots = g_new0(Slot, 64),
                               .mask = 63,
                               .salt = (uint64_t)g_get_real_time()};
    g_array_set_size(vocabulary->offsets, 1);
    for (Token token = 0; token < TOKEN_FIRST; token++)
        append(vocabulary, reserved[token], strlen(reserved[token]));
    return vocabulary;
}

void vocabulary_free(Vocabulary *vocabulary)
{
    if (!vocabulary)
        return;
    g_string_free(vocabulary->strings, true);
    g_array_unref(vocabulary->offsets);
    g_free(vocabulary->slots);
    g_free(vocabulary);
}

static uint32_t hash_of(const Vocabulary *vocabulary, const char *text, size_t length)
{
    uint64_t hash = vocabulary->salt;
    for (size_t i = 0; i < length; i++)
        hash = ((hash << 5 | hash >> 59) ^ (guchar)text[i]) * 0x9e3779b97f4a7c15;
    return (uint32_t)(hash >> 32);
}

/* The slot that holds the string, or the empty one where it belongs. */
static Slot *probe(const Vocabulary *vocabulary, const char *text, size_t length, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        Slot *slot = &vocabulary->slots[i & vocabulary->mask];
        if (slot->token == TOKEN_START)
            return slot;
        if (slot->hash != hash)
            continue;
        size_t offset = offset_of(vocabulary, slot->token);
        if (offset_of(vocabulary, slot->token + 1) - offset == length + 1 &&
            memcmp(vocabulary->strings->str + offset, text, length) == 0)
            return slot;
    }
}

static void grow(Vocabulary *vocabulary)
{
    g_autofree Slot *old = vocabulary->slots;
    size_t old_size = vocabulary->mask + 1;
    vocabulary->slots = g_new0(Slot, 2 * old_size);
    vocabulary->mask = 2 * old_size - 1;
    for (size_t i = 0; i < old_size; i++) {
        if (old[i].token == TOKEN_START)
            continue;
        size_t place = old[i].hash & vocabulary->mask;
        while (vocabulary->slots[place].token != TOKEN_START)
            place = (place + 1) & vocabulary->mask;
        vocabulary->slots[place] = old[i];
    }
}

Token vocabulary_add(Vocabulary *vocabulary, const char *text, size_t length)
{
    uint32_t hash = hash_of(vocabulary, text, length);
    Slot *slot = probe(vocabulary, text, length, hash);
    if (slot->token != TOKEN_START)
        return slot->token;
    Token token = append(vocabulary, text, length);
    *slot = (Slot){hash, token};
    if (token > vocabulary->mask / 2)
        grow(vocabulary);
    return token;
}

Token vocabulary_find(const Vocabulary *vocabulary, const char *text, size_t length)
{
    Token token = probe(vocabulary, text, length, hash_of(vocabulary, text, length))->token;
    return token == TOKEN_START ? TOKEN_UNKNOWN : token;
}

Token vocabulary_limit(const Vocabulary *vocabulary)
{
    return vocabulary->offsets->len - 1;
}

const char *vocabulary_text(const Vocabulary *vocabulary, Token token)
{
    return vocabulary->strings->str + offset_of(vocabulary, token);
}
