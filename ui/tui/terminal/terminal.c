/* Taking the terminal and giving it back. */
#include "tui/terminal/state.h"

#include "emergency.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#define PASTE_AND_MOUSE_ON "\033[?2004h\033[?1006h\033[?1000h"
#define PASTE_AND_MOUSE_OFF "\033[?1000l\033[?1006l\033[?2004l"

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
    fputs(PASTE_AND_MOUSE_ON, stdout);
    fflush(stdout);
    terminal->entered = true;
}

void terminal_leave(Terminal *terminal)
{
    if (!terminal->entered)
        return;
    fputs(PASTE_AND_MOUSE_OFF, stdout);
    fflush(stdout);
    endwin();
    terminal->entered = false;
}

/* terminal_leave() without curses, which another thread may be in the middle of. */
static void abandon(void *data)
{
    Terminal *terminal = data;
    int output = dup(STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO); /* for any frame still to come */
    if (!terminal->entered)
        return;
    G_GNUC_UNUSED ssize_t written = write(output, terminal->farewell, strlen(terminal->farewell));
    tcsetattr(output, TCSANOW, &terminal->found_modes);
}

static char *spell_farewell(void)
{
    static const char *const capabilities[] = {"sgr0", "op", "cnorm", "rmkx", "rmcup"};
    GString *farewell = g_string_new(FRAME_END PASTE_AND_MOUSE_OFF);
    for (size_t i = 0; i < G_N_ELEMENTS(capabilities); i++) {
        const char *text = tigetstr(capabilities[i]);
        if (text) /* up to any padding, which only curses understands */
            g_string_append_len(farewell, text, (gssize)strcspn(text, "$"));
    }
    return g_string_free(farewell, FALSE);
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

/* NULL for the user's TERM, or xterm if that is unknown or cannot move the cursor. */
static const char *terminal_name(void)
{
    int status;
    if (setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return "xterm";
    bool usable = tigetstr("cup");
    del_curterm(cur_term);
    return usable ? NULL : "xterm";
}

Terminal *terminal_open(GError **error)
{
    /* Standard input may have brought the file. */
    FILE *input = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    if (!input || !isatty(STDOUT_FILENO))
        return fail_null(
            error, ERROR_INPUT,
            "The screen needs a terminal. For pipes and scripts, see markovlab --help.");
    struct termios found_modes = {0};
    tcgetattr(STDOUT_FILENO, &found_modes);
    SCREEN *screen = newterm(terminal_name(), stdout, input);
    if (!screen)
        return fail_null(error, ERROR_INPUT,
                         "This terminal is unknown. Set TERM, or install ncurses-base.");

    Terminal *terminal = g_new0(Terminal, 1);
    terminal->screen = screen;
    terminal->input = input;
    terminal->unicode = g_get_charset(NULL);
    terminal->paste = g_string_new(NULL);
    terminal->found_modes = found_modes;
    terminal->farewell = spell_farewell();
    terminal->entered = true;
    emergency_set_terminal(abandon, terminal);
    cbreak();
    noecho();
    nonl();
    turn_off_flow_control(fileno(input));
    def_prog_mode();
    leaveok(stdscr, TRUE);
    typeahead(-1);
    terminal_choose_colours(terminal);
    terminal_enter(terminal);
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    terminal_leave(terminal);
    emergency_set_terminal(NULL, NULL);
    g_free(terminal->farewell);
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
