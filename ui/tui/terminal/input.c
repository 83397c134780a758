/* From the terminal's bytes to keys, clicks and pastes. Not through getch(), which hands over an
 * unknown sequence as so many keys, and finds keys among the bytes of a click. */
#include "tui/terminal/state.h"

#include <poll.h>
#include <unistd.h>

#define PASTE_BEGIN ESCAPE "[200~"
#define PASTE_END ESCAPE "[201~"
#define SGR_MOUSE ESCAPE "[<"

/* An escape with nothing after it for this long is the key. */
#define ESCAPE_MILLISECONDS 25

/* The rest of a sequence may be late on a slow line. After this long it was Alt and a key. */
#define STALLED_MICROSECONDS 500000

enum {
    BUTTON_LEFT = 0,
    BUTTON_RELEASED = 3, /* X10 does not say which */
    WHEEL_UP = 64,
    WHEEL_DOWN = 65,
};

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
    {KEY_ENTER, PRESS_ENTER, "\033OM"},
};

/* Takes one byte of a paste. True once the paste has ended. */
static bool add_to_paste(Terminal *terminal, guchar byte, TerminalInput *input)
{
    GString *paste = terminal->paste;
    const size_t mark = strlen(PASTE_END);
    if (byte)
        g_string_append_c(paste, (char)byte);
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

/* Columns and rows count from 1. Only the left button and the wheel have a use. */
static bool take_mouse(Terminal *terminal, int button, int column, int row, TerminalInput *input)
{
    MouseAction action = button == WHEEL_UP      ? MOUSE_WHEEL_UP
                         : button == WHEEL_DOWN  ? MOUSE_WHEEL_DOWN
                         : button == BUTTON_LEFT ? MOUSE_PRESS
                                                 : MOUSE_RELEASE;
    bool used = action != MOUSE_RELEASE || (button == BUTTON_RELEASED && terminal->button_down);
    used = used && column > 0 && row > 0; /* X10 cannot count past 223 */
    if (action == MOUSE_PRESS || button == BUTTON_RELEASED)
        terminal->button_down = used && action == MOUSE_PRESS;
    *input = (TerminalInput){.kind = INPUT_MOUSE, .mouse = {action, column - 1, row - 1}};
    return used;
}

static bool take_sgr_mouse(Terminal *terminal, const char *at, TerminalInput *input)
{
    int numbers[3] = {0};
    for (size_t i = 0; *at && *at < '@'; i += *at++ == ';')
        if (g_ascii_isdigit(*at) && i < G_N_ELEMENTS(numbers) && numbers[i] < 100000)
            numbers[i] = 10 * numbers[i] + *at - '0';
    bool released = *at == 'm' && numbers[0] == BUTTON_LEFT;
    return (released || *at == 'M') && take_mouse(terminal, released ? BUTTON_RELEASED : numbers[0],
                                                  numbers[1], numbers[2], input);
}

/* The keypad sends its characters as ESC O and a letter, which few descriptions of terminals list.
 */
static Key keypad_key(char letter)
{
    static const char letters[] = "jklmnopqrstuvwxyXMI ", keys[] = "*+,-./0123456789=\r\t ";
    const char *found = strchr(letters, letter);
    return found ? (Key)keys[found - letters] : 0;
}

static Key key_of_sequence(const EscapeSequence *sequence)
{
    const char *bytes = sequence->bytes;
    Key key = bytes[1] == 'O' ? keypad_key(bytes[sequence->length - 1]) : 0;
    int code = key_defined(bytes);
    for (size_t i = 0; !key && i < G_N_ELEMENTS(special_keys); i++)
        if (special_keys[i].code == code || g_str_equal(special_keys[i].sequence, bytes))
            key = special_keys[i].key;
    return key;
}

static bool take_key(Key key, TerminalInput *input)
{
    *input = (TerminalInput){.kind = INPUT_KEY, .key = key};
    return key;
}

static bool take_sequence(Terminal *terminal, const EscapeSequence *sequence, TerminalInput *input)
{
    const char *bytes = sequence->bytes;
    if (g_str_has_prefix(bytes, X10_MOUSE))
        return take_mouse(terminal, (guchar)bytes[3] - ' ', (guchar)bytes[4] - ' ',
                          (guchar)bytes[5] - ' ', input);
    if (g_str_has_prefix(bytes, SGR_MOUSE))
        return take_sgr_mouse(terminal, bytes + strlen(SGR_MOUSE), input);
    terminal->pasting = g_str_equal(bytes, PASTE_BEGIN);
    g_string_truncate(terminal->paste, 0);
    return take_key(key_of_sequence(sequence), input);
}

/* 0 until a whole character has come. */
static Key key_of_byte(Terminal *terminal, guchar byte)
{
    size_t length = (byte & 0xc0) == 0x80 ? strlen(terminal->partial) : 0;
    terminal->partial[length++] = (char)byte;
    Key key = byte ? g_utf8_get_char_validated(terminal->partial, (gssize)length) : 0;
    terminal->partial[key == (Key)-2 ? length : 0] = '\0';
    if (key == 0x7f || key == '\b')
        return PRESS_BACKSPACE;
    return key == '\n' ? PRESS_ENTER : g_unichar_validate(key) ? key : 0;
}

/* Takes the next waiting byte, unless it only breaks a sequence off. True if that made an input. */
static bool take_byte(Terminal *terminal, TerminalInput *input)
{
    guchar byte = terminal->waiting[terminal->taken];
    if (terminal->sequence.length == 1 && byte >= '1' && byte <= '9') {
        terminal->taken++;
        terminal->sequence.length = 0;
        return take_key(PRESS_ALT_1 + byte - '1', input);
    }
    if (terminal->sequence.length > 0) {
        SequenceStep step = sequence_add(&terminal->sequence, byte);
        terminal->taken += step != SEQUENCE_BROKEN;
        if (step == SEQUENCE_GOES_ON)
            return false;
        EscapeSequence whole = terminal->sequence;
        terminal->sequence.length = 0;
        return step == SEQUENCE_ENDED ? take_sequence(terminal, &whole, input)
                                      : whole.length == 1 && take_key(PRESS_ESCAPE, input);
    }
    terminal->taken++;
    if (terminal->pasting)
        return add_to_paste(terminal, byte, input);
    if (byte == PRESS_ESCAPE)
        terminal->sequence = (EscapeSequence){ESCAPE, 1};
    else if (byte == CONTROL('l'))
        clearok(curscr, TRUE);
    else
        return take_key(key_of_byte(terminal, byte), input);
    return false;
}

static bool have_byte(Terminal *terminal)
{
    if (terminal->taken < terminal->waiting_count)
        return true;
    struct pollfd source = {terminal_descriptor(terminal), POLLIN, 0};
    ssize_t count = poll(&source, 1, terminal->sequence.length == 1 ? ESCAPE_MILLISECONDS : 0) > 0
                        ? read(source.fd, terminal->waiting, sizeof terminal->waiting)
                        : 0;
    gint64 now = g_get_monotonic_time();
    if (count <= 0) {
        terminal->idle_since = MIN(terminal->idle_since, now);
        return false;
    }
    if (now - terminal->idle_since > STALLED_MICROSECONDS)
        terminal->sequence.length = 0;
    terminal->idle_since = G_MAXINT64;
    terminal->waiting_count = (size_t)count;
    terminal->taken = 0;
    return true;
}

bool terminal_read(Terminal *terminal, TerminalInput *input)
{
    while (have_byte(terminal))
        if (take_byte(terminal, input))
            return true;
    if (terminal->sequence.length != 1)
        return false;
    terminal->sequence.length = 0;
    return take_key(PRESS_ESCAPE, input);
}
