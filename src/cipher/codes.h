/* Other alphabets that any cipher may be written in: Morse, five binary digits, Polybius pairs. */
#pragma once

#include "base/progress.h"
#include "cipher/message.h"

typedef enum {
    CODE_MORSE,
    CODE_BINARY,
    CODE_POLYBIUS,
    CODE_ADFGX,
} Code;

/* A text in the letters a to z, in the code. Morse always parts its letters, and the others do so
 * if `parted`. What the code lacks is an error if it is a letter, and else left out with a notice.
 * The caller frees the result. */
char *code_write(Code code, const char *text, bool parted, Progress *progress, GError **error);

/* Appends to `layouts` a Message of letters for each standard code that the tokens of `message`
 * can be in, whichever two signs or labels it is written with. */
void codes_read(const Message *message, GPtrArray *layouts);
