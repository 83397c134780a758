#include "text/vocabulary.h"

#include "base/names.h"

/* The reserved tokens are not among the names, so a text may hold <s> as a word. */
struct Vocabulary {
    Names *names;
};

Vocabulary *vocabulary_new(void)
{
    Vocabulary *vocabulary = g_new(Vocabulary, 1);
    vocabulary->names = names_new();
    return vocabulary;
}

void vocabulary_free(Vocabulary *vocabulary)
{
    if (vocabulary)
        names_unref(vocabulary->names);
    g_free(vocabulary);
}

Token vocabulary_add(Vocabulary *vocabulary, const char *text, size_t length)
{
    return TOKEN_FIRST + names_intern(&vocabulary->names, text, length);
}

Token vocabulary_find(const Vocabulary *vocabulary, const char *text, size_t length)
{
    NameId id = names_lookup(vocabulary->names, text, length);
    return id == NO_NAME ? TOKEN_UNKNOWN : TOKEN_FIRST + id;
}

Token vocabulary_limit(const Vocabulary *vocabulary)
{
    return TOKEN_FIRST + vocabulary->names->count;
}

const char *vocabulary_text(const Vocabulary *vocabulary, Token token)
{
    static const char *const reserved[TOKEN_FIRST] = {"<s>", "</s>", "<unk>"};
    return token < TOKEN_FIRST ? reserved[token] : vocabulary->names->text[token - TOKEN_FIRST];
}
