/* From the terminal's bytes to keys, clicks and pastes. */
#include "tui/terminal/state.h"

#define PASTE_END "\033[201~"
#define KEY_PASTE (KEY_MAX + 1000)
#define KEY_POINTER (KEY_PASTE + 1)
#define MOUSE_NUMBERS 3 /* the button, x and y */
#define WHEEL_UP 64
#define WHEEL_DOWN 65

static const struct {
    int code;
    Key key;
    const char *sequence; /* also sent by terminals whose description leaves it out */
} special_keys[] = {
    {KEY_LEFT, PRESS_LEFT, "\033[D"},
    {KEY_RIGHT, PRESS_RIGHT, "\033[C"},
    {KEY_UP, PRESS_UP, "\033[A"},
    {KEY_DOWN, PRESS_DOWN, "\033[B"},
    {KEY_SLEFT, PRESS_SHIFT_LEFT, "\033[1;2D"},
    {KEY_SRIGHT, PRESS_SHIFT_RIGHT, "\033[1;2C"},
    {KEY_SR, PRESS_SHIFT_UP, "\033[1;2A"},
    {KEY_SF, PRESS_SHIFT_DOWN, "\033[1;2B"},
    {KEY_BTAB, PRESS_SHIFT_TAB, "\033[Z"},
    {KEY_HOME, PRESS_HOME, "\033[H"},
    {KEY_HOME, PRESS_HOME, "\033[1~"},
    {KEY_END, PRESS_END, "\033[F"},
    {KEY_END, PRESS_END, "\033[4~"},
    {KEY_PPAGE, PRESS_PAGE_UP, "\033[5~"},
    {KEY_NPAGE, PRESS_PAGE_DOWN, "\033[6~"},
    {KEY_DC, PRESS_DELETE, "\033[3~"},
    {KEY_F(1), PRESS_F1, "\033OP"},
    {KEY_ENTER, PRESS_ENTER, NULL},
    {'\n', PRESS_ENTER, NULL},
    {KEY_BACKSPACE, PRESS_BACKSPACE, NULL},
    {0x7f, PRESS_BACKSPACE, NULL},
    {'\b', PRESS_BACKSPACE, NULL},
};

void terminal_define_keys(void)
{
    define_key("\033[200~", KEY_PASTE);
    define_key("\033[<", KEY_POINTER);
    for (size_t i = 0; i < G_N_ELEMENTS(special_keys); i++)
        if (special_keys[i].sequence)
            define_key(special_keys[i].sequence, special_keys[i].code);
}

/* Takes one byte of a paste. True once the paste has ended. */
static bool add_to_paste(Terminal *terminal, int code, TerminalInput *input)
{
    GString *paste = terminal->paste;
    const size_t mark = strlen(PASTE_END);
    if (code > 0 && code <= 0xff)
        g_string_append_c(paste, (char)code);
    if (paste->len > PASTE_MAX_BYTES + 1 + mark)
        g_string_erase(paste, PASTE_MAX_BYTES, 1);
    if (paste->len < mark || !g_str_equal(paste->str + paste->len - mark, PASTE_END))
        return false;
    terminal->pasting = false;
    if (paste->len - mark > PASTE_MAX_BYTES) {
        *input = (TerminalInput){.kind = INPUT_PASTE};
        return true;
    }
    g_autofree char *valid = g_utf8_make_valid(paste->str, (gssize)(paste->len - mark));
    g_auto(GStrv) lines = g_strsplit(valid, "\r\n", -1);
    g_autofree char *joined = g_strjoinv("\n", lines);
    g_string_assign(paste, g_strdelimit(joined, "\r", '\n'));
    *input = (TerminalInput){.kind = INPUT_PASTE, .paste = paste->str};
    return true;
}

/* Reads the numbers of an escape sequence, and gives its final letter. */
static int read_sequence(int numbers[MOUSE_NUMBERS])
{
    int code;
    for (int index = 0; (code = getch()) != ERR && code < '@'; index += code == ';')
        if (g_ascii_isdigit(code) && index < MOUSE_NUMBERS && numbers[index] < 100000)
            numbers[index] = 10 * numbers[index] + code - '0';
    return code;
}

/* Not getmouse(): it loses a press whose release comes in the same read, as a trackpad's does. */
static bool read_mouse(TerminalInput *input)
{
    int numbers[MOUSE_NUMBERS] = {0};
    int final = read_sequence(numbers);
    int button = numbers[0];
    MouseAction action = button == WHEEL_UP     ? MOUSE_WHEEL_UP
                         : button == WHEEL_DOWN ? MOUSE_WHEEL_DOWN
                         : final == 'M'         ? MOUSE_PRESS
                                                : MOUSE_RELEASE;
    *input =
        (TerminalInput){.kind = INPUT_MOUSE, .mouse = {action, numbers[1] - 1, numbers[2] - 1}};
    return final != ERR && (button == 0 || button == WHEEL_UP || button == WHEEL_DOWN);
}

/* Swallows the rest of an unknown escape sequence, whose digits would otherwise switch panes. */
static bool skip_sequence(void)
{
    int code = getch();
    if (code == '[')
        read_sequence((int[MOUSE_NUMBERS]){0});
    else if (code != ERR)
        ungetch(code);
    return code == '[';
}

/* Bytes are joined here, because get_wch() drops a character that arrives in two reads. */
static Key key_of(Terminal *terminal, int code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(special_keys); i++)
        if (special_keys[i].code == code)
            return special_keys[i].key;
    if (code > 0xff || (code == PRESS_ESCAPE && skip_sequence()))
        return 0;
    size_t length = (code & 0xc0) == 0x80 ? strlen(terminal->partial) : 0;
    terminal->partial[length++] = (char)code;
    Key key = g_utf8_get_char_validated(terminal->partial, (gssize)length);
    terminal->partial[key == (Key)-2 ? length : 0] = '\0';
    return g_unichar_validate(key) ? key : 0;
}

bool terminal_read(Terminal *terminal, TerminalInput *input)
{
    for (int code; (code = getch()) != ERR;) {
        if (terminal->pasting) {
            if (add_to_paste(terminal, code, input))
                return true;
        } else if (code == KEY_PASTE) {
            terminal->pasting = true;
            g_string_truncate(terminal->paste, 0);
        } else if (code == KEY_POINTER) {
            if (read_mouse(input))
                return true;
        } else if (code == CONTROL('l')) {
            clearok(curscr, TRUE);
        } else {
            *input = (TerminalInput){.kind = INPUT_KEY, .key = key_of(terminal, code)};
            if (input->key)
                return true;
        }
    }
    return false;
}
