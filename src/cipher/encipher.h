/* Making a ciphertext. */
#pragma once

#include "cipher/kinds/kind.h"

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

/* Enciphers a UTF-8 text in any kind. What cannot be enciphered gives a notice. The caller clears
 * `made`, which starts as zeros, even after a failure. */
bool encipher_text(const Enciphering *how, const char *text, Enciphered *made, Progress *progress,
                   GError **error);
void enciphered_clear(Enciphered *made);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Enciphered, enciphered_clear)

/* For the kinds: the text as substitution_apply() leaves it under no key and without groups, and a
 * ciphertext in its groups. The caller frees each. */
char *encipher_prepare(const Enciphering *how, const char *text, Progress *progress,
                       GError **error);
char *encipher_group(const Enciphering *how, const char *text);
