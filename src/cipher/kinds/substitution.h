/* The simple substitution as a kind of key. Its `meaning` is the `plain` of a CipherKey. */
#pragma once

#include "cipher/kinds/kind.h"

extern const KeyKind substitution_kind;

/* The same key in the other type, with its locks. */
GeneralKey general_key_of(const CipherKey *key);
CipherKey cipher_key_of(const GeneralKey *key, Ciphertext ciphertext);

/* "a shift of 3 (Caesar)", or "a simple substitution". The caller frees it. */
char *substitution_name(const GeneralKey *key, Ciphertext ciphertext);

/* Appends PricedKeys that are `route` with the likeliest meanings for the text that it arranges,
 * after that many rounds of the beam search. */
void substitution_search(FoundKey route, Ciphertext ciphertext, guint rounds,
                         const Progress *progress, GArray *priced);
