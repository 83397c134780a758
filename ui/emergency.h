/* The end of a run that cannot go on, on whichever thread it is: memory has run out, in this code
 * or in a library, or a mapped file has been cut short. It gives a message and status 1. */
#pragma once

#include <glib.h>

/* Call it first, before anything is allocated through GMP or FLINT. */
void emergency_prepare(void);

G_NORETURN void emergency_out_of_memory(void);

/* `restore` gives the terminal back, also before a crash. It must be safe in a signal handler.
 * NULL takes it away. */
void emergency_set_terminal(void (*restore)(void *data), void *data);

/* `rescue` then writes the unsaved work, with a little memory that has been held back for it, and
 * gives a sentence to add to the message. NULL takes it away. */
void emergency_set_rescue(const char *(*rescue)(void *data), void *data);
