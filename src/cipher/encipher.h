/* Making a ciphertext. */
#pragma once

#include "cipher/language.h"

/* Plain data. */
typedef struct {
    Alphabet alphabet;
    Spacing spacing;
    guint8 written[ALPHABET_MAX]; /* the letter that stands for each letter */
} Substitution;

/* The shipped language whose alphabet a text is written in, or NULL. */
const ShippedLanguage *language_by_letters(const char *text);

/* A uniformly random one. */
Substitution substitution_random(const Alphabet *alphabet, Spacing spacing, Random *random);

/* From the whole cipher alphabet, a keyword that the unused letters follow, a shift such as "3",
 * "-1" or "rot13", an affine map such as "5x+8", or "atbash". */
bool substitution_parse(const char *text, const Alphabet *alphabet, Spacing spacing,
                        Substitution *substitution, GError **error);

/* The whole cipher alphabet, with '_' for the space. The caller frees it. */
char *substitution_format(const Substitution *substitution);

/* The ciphertext of a UTF-8 text, without a final line break. Under SPACING_KEPT it keeps the case
 * and all but the letters; else it is alphabet_spell() of it, under SPACING_NONE in groups of
 * `group` letters if that is not 0. What cannot be enciphered gives a notice. The caller frees it.
 */
char *substitution_apply(const Substitution *substitution, const char *text, guint group,
                         Progress *progress, GError **error);

/* The key that reads a message made with the substitution. False if it cannot have been. */
bool substitution_key(const Substitution *substitution, const Message *message, CipherKey *key);
