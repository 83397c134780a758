/* The inside of Terminal, for the files of this folder. */
#pragma once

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
    char partial[8]; /* the first bytes of a character */
    GString *paste;
    bool pasting;
};

void terminal_choose_colours(Terminal *terminal);
void terminal_define_keys(void);
