/* The inside of Terminal, for the files of this folder. */
#pragma once

#include "tui/terminal/sequence.h"
#include "tui/terminal/terminal.h"

#include <curses.h>
#include <termios.h>

struct Terminal {
    SCREEN *screen;
    FILE *input;
    struct termios found_modes;
    char *farewell; /* what to send to leave it as it was found */
    bool unicode, heat_colours, entered;
    attr_t attributes[STYLE_ROLE_COUNT];

    guchar waiting[4096]; /* read from the terminal */
    size_t waiting_count, taken;
    gint64 idle_since; /* when no more bytes were found, or G_MAXINT64 */
    EscapeSequence sequence;
    char partial[8]; /* the first bytes of a character */
    GString *paste;
    bool pasting, button_down;
};

void terminal_choose_colours(Terminal *terminal);
