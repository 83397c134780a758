#include "tui/terminal/terminal.h"

#include "base/display.h"
#include "tui/terminal/ascii.h"

#include <curses.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define PASTE_END "\033[201~"
#define MAX_PASTE_BYTES (16 << 20)
#define MAX_SIDE 1000
#define KEY_PASTE (KEY_MAX + 1000)

struct Terminal {
    SCREEN *screen;
    FILE *input;
    bool unicode, heat_colours, entered;
    attr_t attributes[STYLE_ROLE_COUNT];
    char partial[8]; /* the first bytes of a character */
    GString *paste;
    bool pasting;
};

/* Output */

/* Mid-tones that read on both light and dark backgrounds, and what fewer colours make of them. */
static const struct {
    short of_256, of_8;
    attr_t without_colour;
} inks[STYLE_FIRST_HEAT] = {
    [STYLE_PLAIN] = {-1, -1, A_NORMAL},
    [STYLE_FAINT] = {244, -1, A_NORMAL},
    [STYLE_ACCENT] = {32, COLOR_CYAN, A_BOLD},
    [STYLE_GOOD] = {35, COLOR_GREEN, A_NORMAL},
    [STYLE_WARNING] = {172, COLOR_MAGENTA, A_BOLD},
    [STYLE_BAD] = {196, COLOR_RED, A_BOLD},
    [STYLE_FIRST_SERIES] = {33, COLOR_CYAN, A_NORMAL},
    {166, COLOR_RED, A_NORMAL},
    {35, COLOR_GREEN, A_NORMAL},
    {134, COLOR_MAGENTA, A_NORMAL},
    {136, -1, A_NORMAL},
    {168, COLOR_RED, A_NORMAL},
};

/* Dark blue to yellow, each with an ink of its own. */
static const short heat_papers[HEAT_LEVELS] = {17, 18, 25, 31, 37, 72, 113, 185, 226};

static void choose_colours(Terminal *terminal)
{
    const char *no_colour = g_getenv("NO_COLOR");
    bool colour = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                  use_default_colors() == OK;
    terminal->heat_colours = colour && COLORS >= 256;
    for (int role = 1; role < STYLE_ROLE_COUNT; role++) {
        int level = role - STYLE_FIRST_HEAT;
        terminal->attributes[role] = (attr_t)COLOR_PAIR(role);
        if (level < 0 && colour)
            init_pair((short)role, (short)(COLORS >= 256 ? inks[role].of_256 : inks[role].of_8),
                      -1);
        else if (level < 0)
            terminal->attributes[role] = inks[role].without_colour;
        else if (terminal->heat_colours)
            init_pair((short)role, level < 4 ? 231 : 16, heat_papers[level]);
        else
            terminal->attributes[role] = level > HEAT_LEVELS / 2 ? A_BOLD : A_NORMAL;
    }
}

static void show_tile(const Terminal *terminal, int x, int y, const Tile *tile)
{
    int role = tile->style & STYLE_ROLE_MASK;
    attr_t attributes = terminal->attributes[role] | (tile->style & STYLE_BOLD ? A_BOLD : 0) |
                        (tile->style & STYLE_UNDERLINE ? A_UNDERLINE : 0) |
                        (tile->style & STYLE_REVERSE ? A_REVERSE : 0);
    gunichar character = tile->text[0];
    if (character == ' ' && role >= STYLE_FIRST_HEAT && !terminal->heat_colours)
        character = U"░▒▓█"[(role - STYLE_FIRST_HEAT) * 4 / HEAT_LEVELS];

    /* The C library may know fewer characters than GLib does; curses would misplace the rest. */
    wchar_t text[TILE_CHARACTERS + 1] = {(wchar_t)character};
    if (!terminal->unicode || wcwidth(text[0]) != display_character_width(character))
        text[0] = ascii_twin(character);
    for (int k = 1; k < TILE_CHARACTERS && terminal->unicode; k++)
        text[k] = wcwidth((wchar_t)tile->text[k]) == 0 ? (wchar_t)tile->text[k] : 0;
    cchar_t cell;
    setcchar(&cell, text, attributes & ~A_COLOR, (short)PAIR_NUMBER((int)attributes), NULL);
    mvadd_wch(y, x, &cell);
}

Canvas *terminal_canvas(G_GNUC_UNUSED const Terminal *terminal)
{
    return canvas_new(MIN(COLS, MAX_SIDE), MIN(LINES, MAX_SIDE));
}

void terminal_show(Terminal *terminal, const Canvas *canvas)
{
    erase();
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Tile *tile = canvas->tiles + i;
        if (tile->text[0] && (tile->text[0] != ' ' || tile->style || tile->text[1]))
            show_tile(terminal, i % canvas->width, i / canvas->width, tile);
    }
    refresh();
}

/* Input */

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

/* Takes one byte of a paste. True once the paste has ended. */
static bool add_to_paste(Terminal *terminal, int code, Input *input)
{
    GString *paste = terminal->paste;
    const size_t mark = strlen(PASTE_END);
    if (code > 0 && code <= 0xff)
        g_string_append_c(paste, (char)code);
    if (paste->len > MAX_PASTE_BYTES + mark)
        g_string_erase(paste, MAX_PASTE_BYTES, 1);
    if (paste->len < mark || !g_str_equal(paste->str + paste->len - mark, PASTE_END))
        return false;
    g_autofree char *valid = g_utf8_make_valid(paste->str, (gssize)(paste->len - mark));
    g_auto(GStrv) lines = g_strsplit(valid, "\r\n", -1);
    g_autofree char *joined = g_strjoinv("\n", lines);
    g_string_assign(paste, g_strdelimit(joined, "\r", '\n'));
    terminal->pasting = false;
    *input = (Input){.kind = INPUT_PASTE, .paste = paste->str};
    return true;
}

static bool read_mouse(Input *input)
{
    static const mmask_t buttons[] = {
        [MOUSE_PRESS] = BUTTON1_PRESSED,
        [MOUSE_RELEASE] = BUTTON1_RELEASED,
        [MOUSE_WHEEL_UP] = BUTTON4_PRESSED,
        [MOUSE_WHEEL_DOWN] = BUTTON5_PRESSED,
    };
    MEVENT event;
    if (getmouse(&event) != OK)
        return false;
    for (MouseAction action = 0; action < G_N_ELEMENTS(buttons); action++)
        if (event.bstate & buttons[action]) {
            *input = (Input){.kind = INPUT_MOUSE, .mouse = {action, event.x, event.y}};
            return true;
        }
    return false;
}

/* Swallows the rest of an unknown escape sequence, whose digits would otherwise switch panes. */
static bool skip_sequence(void)
{
    int code = getch();
    if (code != '[') {
        if (code != ERR)
            ungetch(code);
        return false;
    }
    do
        code = getch();
    while (code != ERR && code < '@');
    return true;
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

bool terminal_read(Terminal *terminal, Input *input)
{
    for (int code; (code = getch()) != ERR;) {
        if (terminal->pasting) {
            if (add_to_paste(terminal, code, input))
                return true;
        } else if (code == KEY_PASTE) {
            terminal->pasting = true;
            g_string_truncate(terminal->paste, 0);
        } else if (code == KEY_MOUSE) {
            if (read_mouse(input))
                return true;
        } else if (code == CONTROL('l')) {
            clearok(curscr, TRUE);
        } else {
            *input = (Input){.kind = INPUT_KEY, .key = key_of(terminal, code)};
            if (input->key)
                return true;
        }
    }
    return false;
}

/* Modes */

void terminal_resize(G_GNUC_UNUSED Terminal *terminal)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

void terminal_enter(Terminal *terminal)
{
    reset_prog_mode();
    refresh();
    keypad(stdscr, TRUE);
    curs_set(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    fputs(PASTE_ON, stdout);
    fflush(stdout);
    terminal->entered = true;
}

void terminal_leave(Terminal *terminal)
{
    if (!terminal->entered)
        return;
    fputs(PASTE_OFF, stdout);
    fflush(stdout);
    endwin();
    terminal->entered = false;
}

/* Ctrl-S is to save, not to freeze the screen. */
static void turn_off_flow_control(int descriptor)
{
    struct termios modes;
    if (tcgetattr(descriptor, &modes) == 0) {
        modes.c_iflag &= ~(tcflag_t)IXON;
        tcsetattr(descriptor, TCSANOW, &modes);
    }
}

static SCREEN *open_screen(FILE *input)
{
    SCREEN *screen = newterm(NULL, stdout, input);
    if (screen && tigetstr("cup"))
        return screen;
    if (screen) {
        endwin();
        delscreen(screen);
    }
    return newterm("xterm", stdout, input);
}

Terminal *terminal_open(GError **error)
{
    /* Standard input may have brought the file. */
    FILE *input = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    if (!input || !isatty(STDOUT_FILENO))
        return fail_null(
            error, ERROR_INPUT,
            "The screen needs a terminal. For pipes and scripts, see markovlab --help.");
    SCREEN *screen = open_screen(input);
    if (!screen)
        return fail_null(error, ERROR_INPUT,
                         "This terminal is unknown. Set TERM, or install ncurses-base.");

    Terminal *terminal = g_new0(Terminal, 1);
    terminal->screen = screen;
    terminal->input = input;
    terminal->unicode = g_get_charset(NULL);
    terminal->paste = g_string_new(NULL);
    cbreak();
    noecho();
    nonl();
    turn_off_flow_control(fileno(input));
    def_prog_mode();
    nodelay(stdscr, TRUE);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    set_escdelay(25);
    mouseinterval(0);
    keypad(stdscr, TRUE);
    define_key("\033[200~", KEY_PASTE);
    for (size_t i = 0; i < G_N_ELEMENTS(special_keys); i++)
        if (special_keys[i].sequence)
            define_key(special_keys[i].sequence, special_keys[i].code);
    choose_colours(terminal);
    terminal_enter(terminal);
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    terminal_leave(terminal);
    delscreen(terminal->screen);
    if (terminal->input != stdin)
        fclose(terminal->input);
    g_string_free(terminal->paste, TRUE);
    g_free(terminal);
}

int terminal_descriptor(const Terminal *terminal)
{
    return fileno(terminal->input);
}
