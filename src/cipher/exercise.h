/* A ciphertext to practise on, whose true key is known. */
#pragma once

#include "cipher/kinds/kind.h"

/* As encipher_text(), but also parses the ciphertext and completes the key with what its symbols
 * mean. A text that shows no words is enciphered without spaces. The caller unrefs the message, and
 * clears `made` even after a failure. */
Message *encipher_for_attack(const Enciphering *how, const char *text, Enciphered *made,
                             GError **error);
