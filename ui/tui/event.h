/* What the user does. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PASTE_MAX_BYTES (16 << 20)

/* A Unicode character, CONTROL('r'), or one of the names below. */
typedef gunichar Key;

#define CONTROL(letter) ((Key)(letter)&0x1f)

enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1b,
    PRESS_LEFT = 0x110000,
    PRESS_RIGHT,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_SHIFT_LEFT,
    PRESS_SHIFT_RIGHT,
    PRESS_SHIFT_UP,
    PRESS_SHIFT_DOWN,
    PRESS_SHIFT_TAB,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_BACKSPACE,
    PRESS_DELETE,
    PRESS_F1,
    PRESS_ALT_1, /* and so on, up to 9 */
};

static inline bool key_is_text(Key key)
{
    return key < PRESS_LEFT && !g_unichar_iscntrl(key);
}

/* The key of a name in a command table: a character, "C-r", or Space, Tab, Enter, Esc, Left, Right,
 * Up, Down, S-Left (and so on), S-Tab, Home, End, PgUp, PgDn, Backspace, Delete, F1. Else 0. */
Key key_from_name(const char *name);

/* Appends the key as hints show it. */
void key_append_label(GString *out, Key key);

/* The Latin key in the same place as a Russian one, else the key itself. */
Key key_as_latin(Key key);

typedef enum {
    MOUSE_PRESS,
    MOUSE_RELEASE, /* elsewhere than the press, it ends a drag */
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN,
} MouseAction;

typedef struct {
    MouseAction action;
    int x, y;
} Mouse;
