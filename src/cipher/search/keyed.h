/* Substitutions whose alphabet is a keyword and then the other letters in order. */
#pragma once

#include "cipher/key.h"

/* The keyword in capitals, which the caller frees; or NULL if the key has no such form, or the
 * message does not show all of the keyword. */
char *keyed_alphabet_word(const Message *message, const Alphabet *alphabet, const CipherKey *key);
