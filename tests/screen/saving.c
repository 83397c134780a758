/* Nothing that the user typed is lost: saving, quitting, being killed. And the prompt. */
#include "support/run.h"
#include "support/scratch.h"
#include "support/screen.h"

#include <signal.h>

static Screen *open_with_state(const char *folder)
{
    g_autofree char *command = g_strdup_printf("XDG_STATE_HOME=$PWD/%s exec markovlab", folder);
    Screen *screen = screen_spawn(80, 24, command);
    screen_expect(screen, "4 Cipher");
    return screen;
}

static void test_quit_asks(void)
{
    g_autoptr(Screen) screen = open_with_state("asks");
    screen_type(screen, ":state fog<Enter>:example city<Enter>");
    screen_expect(screen, "u brings them back");
    screen_type(screen, "q");
    screen_expect(screen, "weather.chain has unsaved changes");
    screen_type(screen, "nu");
    screen_expect(screen, "weather.chain (modified)");
    screen_type(screen, "qy");
    g_assert_cmpint(screen_wait_exit(screen), ==, 0);
    g_autoptr(Screen) next = open_with_state("asks");
    screen_type(next, ":recover<Enter>");
    screen_expect(next, "No unsaved work");
}

static void test_overwriting_asks(void)
{
    const char *path = scratch_file("thesis.chain", "precious");
    g_autoptr(Screen) screen = screen_open(80, 24, " ");
    screen_type(screen, ":w thesis.chain<Enter>");
    screen_expect(screen, "thesis.chain exists");
    screen_type(screen, "n2");
    screen_expect(screen, "[2 Evolve]");
    g_autofree char *kept = read_whole(path);
    g_assert_cmpstr(kept, ==, "precious");
    screen_type(screen, ":w thesis.chain<Enter>y:state fog<Enter><C-s>q");
    g_assert_cmpint(screen_wait_exit(screen), ==, 0);
    g_autofree char *saved = read_whole(path);
    assert_contains(saved, "fog");
}

static void test_failed_save_keeps_the_work(void)
{
    g_autoptr(Screen) screen = screen_open(80, 24, " ");
    screen_type(screen, ":state fog<Enter>:wq no/such/folder.chain<Enter>");
    screen_expect(screen, "Cannot write no/such/folder.chain");
    screen_expect(screen, "(modified)");
}

static void wait_for_copy(Screen *screen, const char *folder)
{
    g_autofree char *command = g_strdup_printf("grep -qs fog %s/markovlab/*.unsaved", folder);
    for (int tries = 0; tries < 1000; tries++) {
        g_autoptr(Run) run = run_shell(NULL, command);
        if (run->status == 0)
            return;
        screen_pump(screen, 20);
    }
    g_assert_not_reached();
}

static void test_recovery(gconstpointer ending)
{
    g_autoptr(Screen) first = open_with_state(ending);
    screen_type(first, ":state fog<Enter>");
    wait_for_copy(first, ending);
    g_autoptr(Screen) meanwhile = open_with_state(ending);
    screen_type(meanwhile, ":recover<Enter>");
    screen_expect(meanwhile, "No unsaved work");
    if (g_str_equal(ending, "kill"))
        kill(screen_pid(first), SIGKILL);
    else
        screen_hang_up(first);
    screen_wait_exit(first);

    g_autoptr(Screen) second = open_with_state(ending);
    screen_expect(second, "Unsaved work from");
    screen_type(second, "2");
    screen_expect(second, "[2 Evolve]");
    screen_type(second, ":recover<Enter>");
    screen_expect(second, "weather.chain (modified)");
    screen_expect(second, "fog");
}

static void test_prompt(void)
{
    scratch_file("my chains.chain", "Ringkøbing -> Ringkøbing 1\n");
    g_autoptr(Screen) screen = open_with_state("prompt");
    screen_type(screen, ":ope<Tab>my<Tab><Enter>");
    screen_expect(screen, "Ringkøbing");
    screen_type(screen, ":rin<Tab>-> R<Tab>");
    screen_expect(screen, ":Ringkøbing -> Ringkøbing");
    screen_type(screen, "<C-u>nonsense<Enter>");
    screen_expect(screen, "no command \"nonsense\"");
    screen_type(screen, "q");
    screen_wait_exit(screen);
    g_autoptr(Screen) next = open_with_state("prompt");
    screen_type(next, ":<Up><Up>");
    screen_expect(next, ":open my chains.chain");
}

static void test_pane_fits_the_file(void)
{
    static const char *const cases[][3] = {
        {"matrix.txt", "0.5 0.5\n1 0\n", "[1 Graph]"},
        {"poem.txt", "I like dogs\nI like cats\n", "[3 Text]"},
        {"note.cipher", "phhw ph dw qrrq\n", "[4 Cipher]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_file(cases[i][0], cases[i][1]);
        g_autoptr(Screen) screen = screen_open(80, 24, "%s", cases[i][0]);
        screen_expect(screen, cases[i][2]);
    }
    g_autoptr(Screen) piped = screen_spawn(80, 24, "markovlab examples city | markovlab -");
    screen_expect(piped, "suburbs");
    screen_type(piped, "q");
    g_assert_cmpint(screen_wait_exit(piped), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/saving/quit-asks", test_quit_asks);
    g_test_add_func("/saving/overwriting-asks", test_overwriting_asks);
    g_test_add_func("/saving/failed-save", test_failed_save_keeps_the_work);
    g_test_add_data_func("/saving/survives-a-kill", "kill", test_recovery);
    g_test_add_data_func("/saving/survives-a-hang-up", "hang-up", test_recovery);
    g_test_add_func("/saving/prompt", test_prompt);
    g_test_add_func("/saving/pane-fits-the-file", test_pane_fits_the_file);
    return g_test_run();
}
