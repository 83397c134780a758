/* Finds where an escape sequence ends, whether or not its meaning is known. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define ESCAPE "\033"
#define X10_MOUSE ESCAPE "[M" /* three bytes of any value follow */
#define X10_MOUSE_LENGTH 6

/* Only the beginning of a longer sequence is kept. */
typedef struct {
    char bytes[32];
    size_t length; /* 0 between sequences */
} EscapeSequence;

typedef enum {
    SEQUENCE_GOES_ON,
    SEQUENCE_ENDED,
    SEQUENCE_BROKEN, /* the byte cannot belong to it, and was not added */
} SequenceStep;

/* Adds a byte to a sequence that has at least its escape. */
SequenceStep sequence_add(EscapeSequence *sequence, guchar byte);
