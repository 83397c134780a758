#include "emergency.h"

#include "blas_memory.h"

#include <errno.h>
#include <flint/flint.h>
#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define RESERVE_BYTES ((size_t)8 << 20)
#define PROBE_BYTES ((size_t)2 << 20)
#define SIGNAL_STACK_BYTES ((size_t)256 << 10)
#define RESCUE_SECONDS 20

#define OUT_OF_MEMORY "Out of memory. Ask for less, or give the program more, as with ulimit -v."
#define FILE_CUT_SHORT "A file of markovlab's own was changed while it was in use. Start again."
#define NOT_RESCUED "The last edits could not be kept; the next start offers any earlier ones."

static struct {
    void (*restore)(void *data);
    const char *(*rescue)(void *data);
    void *terminal, *work, *reserve;
    const char *cause;
    struct sigaction before[NSIG];
} emergency;

static void say(const char *text)
{
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, text, strlen(text));
}

G_NORETURN static void leave(const char *more)
{
    say("markovlab: ");
    say(emergency.cause);
    say(more ? " " : "");
    say(more ? more : "");
    say("\n");
    _exit(1);
}

static void give_up_rescue(G_GNUC_UNUSED int number)
{
    leave(NOT_RESCUED);
}

/* The first thread to come here ends the run, and any other waits for that. */
G_NORETURN static void end_run(const char *cause)
{
    static atomic_flag ending = ATOMIC_FLAG_INIT;
    static _Thread_local bool rescuing;
    if (rescuing)
        leave(NOT_RESCUED);
    while (atomic_flag_test_and_set(&ending))
        pause();
    rescuing = true;
    emergency.cause = cause;
    if (emergency.restore)
        emergency.restore(emergency.terminal);
    else if (isatty(STDERR_FILENO))
        say("\r\033[K"); /* a progress bar may be there */
    if (!emergency.rescue)
        leave(NULL);
    signal(SIGALRM, give_up_rescue); /* a thread that waits may hold a lock that is needed */
    alarm(RESCUE_SECONDS);
    if (emergency.reserve)
        munmap(emergency.reserve, RESERVE_BYTES);
    leave(emergency.rescue(emergency.work));
}

void emergency_out_of_memory(void)
{
    end_run(OUT_OF_MEMORY);
}

static void *try_to_map(size_t bytes)
{
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

void emergency_set_terminal(void (*restore)(void *data), void *data)
{
    emergency.terminal = data;
    emergency.restore = restore;
}

void emergency_set_rescue(const char *(*rescue)(void *data), void *data)
{
    if (!emergency.reserve)
        emergency.reserve = try_to_map(RESERVE_BYTES);
    emergency.work = data;
    emergency.rescue = rescue;
}

/* GMP, MPFR and FLINT */

static void *checked(void *block, bool wanted)
{
    if (!block && wanted)
        emergency_out_of_memory();
    return block;
}

static void *allocate(size_t bytes)
{
    return checked(malloc(bytes), bytes > 0);
}

static void *allocate_zeros(size_t count, size_t bytes)
{
    return checked(calloc(count, bytes), count > 0 && bytes > 0);
}

static void *resize(void *block, size_t bytes)
{
    return checked(realloc(block, bytes), bytes > 0);
}

static void *resize_for_gmp(void *block, G_GNUC_UNUSED size_t old_bytes, size_t bytes)
{
    return resize(block, bytes);
}

/* GLib */

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    if (strstr(message, "allocat") || strstr(message, "creating thread"))
        emergency_out_of_memory();
    g_log_default_handler(domain, level, message, data);
}

/* Where not even a message can be allocated GLib aborts; a stack that cannot grow is a fault. */
static void on_crash(int number, siginfo_t *info, G_GNUC_UNUSED void *context)
{
    if (number == SIGSEGV && blas_memory_supply(info->si_addr))
        return;
    if (number == SIGBUS && info->si_code == BUS_ADRERR)
        end_run(FILE_CUT_SHORT);
    if (errno == ENOMEM || !try_to_map(PROBE_BYTES))
        emergency_out_of_memory();
    if (emergency.restore)
        emergency.restore(emergency.terminal);
    sigaction(number, &emergency.before[number], NULL);
    raise(number);
}

static void catch_crashes(void)
{
    static char stack[SIGNAL_STACK_BYTES];
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    static const int signals[] = {SIGABRT, SIGTRAP, SIGSEGV, SIGBUS};
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &action, &emergency.before[signals[i]]);
}

void emergency_prepare(void)
{
    mp_set_memory_functions(allocate, resize_for_gmp, NULL);
    __flint_set_memory_functions(allocate, allocate_zeros, resize, free);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
    catch_crashes();
#ifdef __GLIBC__
    /* Each thread's own heap would take 64 MB of the addresses that are allowed. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}
