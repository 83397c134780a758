/* The plain letters of a language, in any script. A letter is its index in the alphabet; the space
 * and the full stop follow the last one. */
#pragma once

#include "base/error.h"

#define ALPHABET_MAX 64 /* with the space and the full stop */
#define NO_LETTER (-1)

/* What a cipher does with the gaps between words. */
typedef enum {
    SPACING_KEPT,      /* they show, as in a newspaper cryptogram */
    SPACING_NONE,      /* they are left out */
    SPACING_SCRAMBLED, /* the space and the full stop are enciphered too, as in the prison cipher */
} Spacing;

/* Plain data: copy it freely. */
typedef struct {
    guint count;                      /* of letters */
    gunichar character[ALPHABET_MAX]; /* the letters in lower case, then ' ' and '.' */
} Alphabet;

/* From its letters in order: "abcdefghijklmnopqrstuvwxyzæøå". */
bool alphabet_from_letters(const char *letters, Alphabet *alphabet, GError **error);

/* The letters that a UTF-8 text is written in, sorted. Strays, such as the French in a long English
 * novel, are left out. */
bool alphabet_from_text(const char *text, Alphabet *alphabet, GError **error);

static inline guint8 alphabet_space(const Alphabet *alphabet)
{
    return (guint8)alphabet->count;
}

static inline guint8 alphabet_stop(const Alphabet *alphabet)
{
    return (guint8)(alphabet->count + 1);
}

/* How many letters a key permutes: all, and the space and the full stop if they are scrambled. */
static inline guint alphabet_key_size(const Alphabet *alphabet, Spacing spacing)
{
    return alphabet->count + (spacing == SPACING_SCRAMBLED ? 2 : 0);
}

/* The index of a character in either case, of ' ' (also written '_' or '␣') or of '.'; else
 * NO_LETTER. An accented letter that the alphabet lacks counts as its base letter. */
int alphabet_find(const Alphabet *alphabet, gunichar character);

/* A letter as UTF-8, returned by value, with '␣' for the space. */
typedef struct {
    char text[8];
} LetterName;

LetterName alphabet_name(const Alphabet *alphabet, guint letter);

/* As compose_text(), and with "oe" for œ unless that is a letter of the alphabet. */
char *alphabet_compose(const Alphabet *alphabet, const char *text);

/* A UTF-8 text as letters. Apostrophes vanish, and any run of other characters is one space (or
 * nothing, under SPACING_NONE), with none at either end. Under SPACING_SCRAMBLED the end of a
 * sentence is a full stop. The caller unrefs the array. */
GByteArray *alphabet_spell(const Alphabet *alphabet, const char *text, Spacing spacing);

/* The lower case that both forms of a letter share, and its capital, even for ß. */
gunichar letter_lower(gunichar character);
gunichar letter_upper(gunichar character);

/* Whether a character can be part of an alphabet. */
bool is_letter(gunichar character);

/* An apostrophe of any shape, or a loose accent: no letter, but not the end of a word either. */
bool is_apostrophe(gunichar character);

/* A UTF-8 text with composed accents, \n for every line break and no invisible characters. The
 * caller frees it. */
char *compose_text(const char *text);
