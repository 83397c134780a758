#include "tui/terminal/sequence.h"

#include <string.h>

/* After an escape these open a text, such as a terminal's reply, which runs up to ESC \ or BEL. */
#define TEXT_OPENERS "]P_^X"

static SequenceStep step_of(const EscapeSequence *sequence, guchar byte)
{
    const char *bytes = sequence->bytes;
    if (sequence->length == 1)
        return byte == '\\'                              ? SEQUENCE_ENDED
               : byte && strchr("[O" TEXT_OPENERS, byte) ? SEQUENCE_GOES_ON
                                                         : SEQUENCE_BROKEN;
    if (g_str_has_prefix(bytes, X10_MOUSE))
        return sequence->length + 1 < X10_MOUSE_LENGTH ? SEQUENCE_GOES_ON : SEQUENCE_ENDED;
    /* The closing ESC \ breaks a text off, and is then a sequence of its own. */
    if (strchr(TEXT_OPENERS, bytes[1]))
        return byte == '\a' ? SEQUENCE_ENDED : byte < ' ' ? SEQUENCE_BROKEN : SEQUENCE_GOES_ON;
    if (byte < ' ' || byte > '~')
        return SEQUENCE_BROKEN;

    /* The Linux console's F1 is ESC [ [ A, rxvt's shifted keys end in $, and the keypad has a
     * space. */
    if (g_str_equal(bytes, ESCAPE "[") && (byte == '[' || byte == 'M'))
        return SEQUENCE_GOES_ON;
    if ((byte == '$' && !bytes[2 + strspn(bytes + 2, "0123456789")]) ||
        (byte == ' ' && bytes[1] == 'O'))
        return SEQUENCE_ENDED;
    return byte < '@' ? SEQUENCE_GOES_ON : SEQUENCE_ENDED;
}

SequenceStep sequence_add(EscapeSequence *sequence, guchar byte)
{
    SequenceStep step = step_of(sequence, byte);
    if (step != SEQUENCE_BROKEN && sequence->length + 1 < sizeof sequence->bytes) {
        sequence->bytes[sequence->length++] = (char)byte;
        sequence->bytes[sequence->length] = '\0';
    }
    return step;
}
