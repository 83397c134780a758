/* The built program on a real pseudo-terminal, seen through a terminal emulator. It runs in the
 * scratch folder, with a home of its own there. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct Screen Screen;

/* Starts `markovlab ARGUMENTS` (split as a shell would) and waits for its first frame. */
Screen *screen_open(int columns, int rows, const char *arguments, ...) G_GNUC_PRINTF(3, 4);

/* Starts any shell command, with markovlab on its path, and does not wait. */
Screen *screen_spawn(int columns, int rows, const char *command);

/* Ends the program with SIGTERM if it still runs, and asserts that it had not crashed. */
void screen_free(Screen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_free)

/* Types text. Keys have their command-table names in angle brackets: ":w a.chain<Enter><Right>". */
void screen_type(Screen *screen, const char *keys, ...) G_GNUC_PRINTF(2, 3);
void screen_send(Screen *screen, const char *bytes, size_t length);
void screen_paste(Screen *screen, const char *text);
void screen_drag(Screen *screen, int from_x, int from_y, int to_x, int to_y);
void screen_click(Screen *screen, int x, int y);
void screen_resize(Screen *screen, int columns, int rows);

/* Each waits until it holds, and fails with a picture of the screen if it never does. */
void screen_expect(Screen *screen, const char *text);
void screen_expect_gone(Screen *screen, const char *text);

/* Waits for the whole screen to equal tests/data/screens/NAME.txt. With MARKOVLAB_RECORD=1 it
 * writes that file instead, once the screen is still. */
void screen_expect_whole(Screen *screen, const char *name);

/* Waits for the program to end, and gives its status, or 128 + the signal. */
int screen_wait_exit(Screen *screen);

/* Reads output for at most this long; false if there was none. */
bool screen_pump(Screen *screen, int milliseconds);

/* The rows as lines, valid until the next call. */
const char *screen_text(Screen *screen);

/* The cell where `text` starts; asserts that it is there. */
void screen_locate(Screen *screen, const char *text, int *x, int *y);

/* Every byte that the program has written. */
const GString *screen_output(const Screen *screen);

pid_t screen_pid(const Screen *screen);

/* The emulator's side of the pty, and closing it as a closed window does. */
int screen_descriptor(const Screen *screen);
void screen_hang_up(Screen *screen);
