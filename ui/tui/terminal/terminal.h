/* The one place that talks to curses. */
#pragma once

#include "base/error.h"
#include "tui/canvas.h"
#include "tui/event.h"

/* Synchronized output: a terminal that knows it never shows half a frame, and others ignore it. */
#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"

typedef struct Terminal Terminal;

Terminal *terminal_open(GError **error);

/* Leaves the terminal as it was found. */
void terminal_close(Terminal *terminal);

/* Gives the terminal back to the shell, and takes it again. */
void terminal_leave(Terminal *terminal);
void terminal_enter(Terminal *terminal);

/* Readable when there is input. */
int terminal_descriptor(const Terminal *terminal);

/* Follows a change of the window's size. */
void terminal_resize(Terminal *terminal);

/* A blank canvas of the terminal's size, and showing it. */
Canvas *terminal_canvas(const Terminal *terminal);
void terminal_show(Terminal *terminal, const Canvas *canvas);

typedef struct {
    enum {
        INPUT_KEY,
        INPUT_MOUSE,
        INPUT_PASTE,
    } kind;
    Key key;
    Mouse mouse;
    const char *paste; /* valid UTF-8, until the next read; NULL past PASTE_MAX_BYTES */
} TerminalInput;

/* False once no whole input is waiting. */
bool terminal_read(Terminal *terminal, TerminalInput *input);
