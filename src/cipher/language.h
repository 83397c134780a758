/* What the decoder knows about a language: its alphabet, its words and what follows what. A
 * language never changes, so threads can share one. */
#pragma once

#include "base/progress.h"
#include "cipher/pairs.h"

#define CORPUS_MAX_BYTES ((size_t)64 << 20)

typedef struct Language Language;
typedef struct Tables Tables; /* in cipher/model/tables.h */

typedef struct {
    const char *code;    /* "en" */
    const char *name;    /* "English" */
    const char *letters; /* its alphabet, in order */
} ShippedLanguage;

#define SHIPPED_LANGUAGE_COUNT 6

/* Their codes as one literal, for help texts: LANGUAGE_CODES(", ", " or "). */
#define LANGUAGE_CODES(comma, last) "en" comma "da" comma "de" comma "ru" comma "es" last "fr"

/* English comes first. */
extern const ShippedLanguage shipped_languages[SHIPPED_LANGUAGE_COUNT];

/* The shipped language with that code or name, in any case, or NULL with an error that lists them.
 */
const ShippedLanguage *language_find(const char *code, GError **error);

/* Maps a shipped language's tables into memory, which is instant. */
Language *language_open(const char *code, GError **error);

/* Learns a language from a UTF-8 text, in the alphabet that the text is written in. `name` serves
 * as both its code and its name. A novel takes a few tenths of a second. */
Language *language_learn(const char *name, const char *text, Progress *progress, GError **error);

Language *language_ref(const Language *language);
void language_unref(Language *language);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Language, language_unref)

const char *language_code(const Language *language);
const char *language_name(const Language *language);
const Alphabet *language_alphabet(const Language *language);

/* The letter pairs, for the textbook chain. They belong to the language. */
const PairCounts *language_pairs(const Language *language, Spacing spacing);

/* Gives back the memory that use of a shipped language has filled. It stays usable. */
void language_rest(const Language *language);

/* The counts of words and word pairs, and the models made of them. They belong to the language. */
const Tables *language_tables(const Language *language);
