#include "base/argument.h"
#include "base/file.h"
#include "cipher/search/classroom.h"
#include "cli/language_input.h"
#include "cli/solution_output.h"

#define DEFAULT_STEPS 20000
#define MAX_STEPS G_GUINT64_CONSTANT(1000000000000)

#define MAX_THREADS 1024

typedef enum {
    METHOD_SEARCH,
    METHOD_METROPOLIS,
    METHOD_FREQUENCY,
} Method;

static const char *const methods[] = {"search", "metropolis", "frequency", NULL};

static char *method_text, *steps_text, *threads_text;
static char **locks, **known;
static gboolean each_line;

static const GOptionEntry options[] = {
    OPTION_TEXT("method", 0, &method_text, "METHOD",
                "search (the default), metropolis or frequency"),
    {"lock", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&locks,
     "Symbol x means the letter e; may be repeated", "x=e"},
    {"known", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&known,
     "Words that the plaintext holds; may be repeated", "PHRASE"},
    OPTION_FLAG("each-line", 0, &each_line, "Each line is a message with its own key"),
    OPTION_TEXT("steps", 0, &steps_text, "N", "Proposals for --method metropolis (20,000)"),
    OPTION_TEXT("threads", 0, &threads_text, "N", "Threads to use; the answer is the same for any"),
    G_OPTION_ENTRY_NULL,
};

typedef struct {
    const Invocation *invocation;
    guint method;
    guint64 steps;
    SearchOptions search;
} Task;

static bool decode(const Task *task, const char *text, const char *place, GError **error)
{
    g_autoptr(Solution) solution =
        search_text(text, &task->search, task->invocation->progress, error);
    if (solution && task->method != METHOD_SEARCH) {
        g_autoptr(Solution) searched = solution;
        Classroom classroom = {task->method == METHOD_METROPOLIS, task->steps,
                               task->invocation->seed, task->search.locks};
        solution = classroom_solve(searched, &classroom, task->invocation->progress, error);
    }
    if (solution)
        solution_output(task->invocation, solution, place);
    return solution != NULL;
}

/* A blank line, or a rule of dashes. Morse is punctuation too, but it has a layout. */
static bool holds_no_message(const char *line)
{
    if (line[strspn(line, " \t-.")] != '\0')
        return false;
    g_autoptr(GPtrArray) layouts = message_layouts(line, NULL);
    return !layouts;
}

static bool decode_lines(const Task *task, const char *text, GError **error)
{
    for (size_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        g_autofree char *line = g_strndup(text, length - (length > 0 && text[length - 1] == '\r'));
        g_autofree char *place = g_strdup_printf("line %zu: ", number);
        text += length + (text[length] == '\n');
        if (number > 1)
            report_next_record(task->invocation->report);
        if (holds_no_message(line)) {
            solution_output_unread(task->invocation->report, line);
        } else if (!decode(task, line, place, error)) {
            g_prefix_error(error, "%s", place);
            return false;
        }
    }
    return true;
}

static bool read_options(Task *task, GError **error)
{
    guint64 threads = 0;
    if (!argument_choice("--method", method_text, methods, &task->method, error) ||
        !argument_count("--steps", steps_text, 0, MAX_STEPS, &task->steps, error) ||
        !argument_count("--threads", threads_text, 1, MAX_THREADS, &threads, error))
        return false;
    if (steps_text && task->method != METHOD_METROPOLIS)
        return fail(error, ERROR_USAGE, "--steps goes with --method metropolis.");
    if (known && task->method != METHOD_SEARCH)
        return fail(error, ERROR_USAGE, "--known goes with --method search; use --lock instead.");
    task->search.threads = (guint)threads;
    task->search.known = (const char *const *)known;
    return true;
}

static bool run(const Invocation *invocation, GError **error)
{
    Task task = {.invocation = invocation, .steps = DEFAULT_STEPS};
    g_autoptr(Language) language = NULL;
    if (!read_options(&task, error) || !language_input(invocation, &language, error))
        return false;
    g_autofree char *all_locks = locks ? g_strjoinv(",", locks) : NULL;
    task.search.locks = all_locks;
    task.search.language = language;

    const char *path = invocation->argument_count > 0 ? invocation->arguments[0] : "-";
    g_autoptr(GBytes) bytes = file_read_text(path, invocation->encoding, error);
    if (!bytes)
        return false;
    const char *text = g_bytes_get_data(bytes, NULL);
    if (each_line && *text ? decode_lines(&task, text, error) : decode(&task, text, NULL, error))
        return true;
    g_prefix_error(error, "%s: ", file_display_name(path));
    return false;
}

const Subcommand decode_subcommand = {
    .name = "decode",
    .arguments = "[FILE]",
    .summary = "Read a substitution cipher without its key",
    .description =
        "With no options it works out the language and the layout: a cryptogram with its\n"
        "punctuation, letters without spaces, scrambled spaces, other symbols or numbers.\n"
        "The plaintext goes to the output; doubts and rival readings are notices.\n\n"
        "  echo 'phhw dw qrrq' | markovlab decode\n"
        "  markovlab decode note.txt --lock x=e --known 'at dawn'",
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_SEED,
    .options = {language_options, options},
    .run = run,
};
