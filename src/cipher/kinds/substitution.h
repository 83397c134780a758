/* The simple substitution as a kind of key. Its `meaning` is the `plain` of a CipherKey. */
#pragma once

#include "cipher/kinds/kind.h"

extern const KeyKind substitution_kind;

/* The same key in the other type, with its locks. */
GeneralKey general_key_of(const CipherKey *key);
CipherKey cipher_key_of(const GeneralKey *key, Ciphertext ciphertext);
