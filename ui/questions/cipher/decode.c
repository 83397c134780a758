#include "base/file.h"
#include "cipher/kinds/substitution.h"
#include "cipher/search/classroom.h"
#include "questions/cipher/language.h"
#include "questions/cipher/solution.h"

#define MAX_STEPS G_GUINT64_CONSTANT(1000000000000)

#define MAX_THREADS 1024

/* The choices of --method: the search, and then each ClassroomMethod. */
#define METHOD_SEARCH 0
#define METHOD_OF(classroom) ((classroom) + 1)

static const Parameter parameters[] = {
    OPTION(CHOICE, "method", "search|metropolis|frequency|tempering", "How to look for the key",
           .fallback = "search"),
    OPTION(CHOICE, "kind", KIND_NAMES, "Try only this kind of cipher"),
    OPTION(TEXT, "lock", "x=e", "Symbol x means the letter e; may be repeated"),
    OPTION(TEXT, "known", "PHRASE", "Words that the plaintext holds; may be repeated"),
    FLAG("each-line", "Each line is a message with its own key"),
    OPTION(COUNT, "steps", "N", "Proposals in all: 20,000 for metropolis, 300,000 for tempering",
           .max = MAX_STEPS),
    OPTION(COUNT, "threads", "N", "Threads to use; the answer is the same for any", .min = 1,
           .max = MAX_THREADS),
    {0},
};

typedef struct {
    Inquiry *inquiry;
    guint method;
    guint64 steps;
    SearchOptions search;
} Task;

static bool decode(const Task *task, const char *text, const char *place, GError **error)
{
    g_autoptr(Decipherment) solution =
        search_text(text, &task->search, task->inquiry->progress, error);
    if (solution && task->method != METHOD_SEARCH) {
        g_autoptr(Decipherment) searched = solution;
        Classroom classroom = {task->method - METHOD_OF(0), task->steps, task->inquiry->seed,
                               task->search.locks};
        solution = classroom_solve(searched, &classroom, task->inquiry->progress, error);
    }
    if (solution)
        solution_output(task->inquiry, solution, place);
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

/* A line that cannot be read is repeated as it is. False if the failure is not the line's own. */
static bool decode_line(const Task *task, const char *line, const char *place, size_t *failures,
                        GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!holds_no_message(line) && decode(task, line, place, &failure))
        return true;
    if (failure && (failure->code == ERROR_CANCELLED || failure->code == ERROR_USAGE)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    solution_output_unread(task->inquiry->report, line, failure);
    if (failure)
        progress_notice(task->inquiry->progress, "%s%s", place, failure->message);
    *failures += failure != NULL;
    return true;
}

static bool decode_lines(const Task *task, const char *text, GError **error)
{
    size_t failures = 0;
    for (size_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        g_autofree char *line = g_strndup(text, length - (length > 0 && text[length - 1] == '\r'));
        g_autofree char *place = g_strdup_printf("line %zu: ", number);
        text += length + (text[length] == '\n');
        if (number > 1)
            report_next_record(task->inquiry->report);
        if (!decode_line(task, line, place, &failures, error))
            return false;
    }
    if (failures == 0)
        return true;
    return report_finish(task->inquiry->report, error) &&
           fail(error, ERROR_INPUT, "%zu of the lines could not be read, and %s left as %s.",
                failures, failures == 1 ? "was" : "were", failures == 1 ? "it was" : "they were");
}

static bool ask(Inquiry *inquiry, GError **error)
{
    const Arguments *arguments = inquiry->arguments;
    Task task = {.inquiry = inquiry,
                 .method = arguments_choice(arguments, "method"),
                 .steps = arguments_count(arguments, "steps")};
    g_auto(GStrv) locks = arguments_all(arguments, "lock"),
                  known = arguments_all(arguments, "known");
    bool tempers = task.method == METHOD_OF(CLASSROOM_TEMPERING);
    if (!arguments_have(arguments, "steps"))
        task.steps = tempers ? 300000 : 20000;
    else if (!tempers && task.method != METHOD_OF(CLASSROOM_TEXTBOOK))
        return fail(error, ERROR_USAGE, "--steps goes with --method metropolis or tempering.");
    if (known && task.method != METHOD_SEARCH)
        return fail(error, ERROR_USAGE, "--known goes with --method search; use --lock instead.");
    if (arguments_have(arguments, "kind"))
        task.search.kind = key_kinds[arguments_choice(arguments, "kind")];
    if (task.method != METHOD_SEARCH && !tempers) {
        if (task.search.kind && task.search.kind != &substitution_kind)
            return fail(error, ERROR_USAGE, "--method %s reads only a simple substitution.",
                        arguments_text(arguments, "method"));
        task.search.kind = &substitution_kind;
    }
    g_autoptr(Language) language = NULL;
    if (!language_input(inquiry, &language, error))
        return false;
    g_autofree char *all_locks = locks ? g_strjoinv(",", locks) : NULL;
    task.search.locks = all_locks;
    task.search.known = (const char *const *)known;
    task.search.threads = (guint)arguments_count(arguments, "threads");
    task.search.language = language;

    const char *path = inquiry->operand_count > 0 ? inquiry->operands[0] : "-";
    g_autoptr(GBytes) bytes = file_read_text(path, inquiry->encoding, error);
    if (!bytes)
        return false;
    const char *text = g_bytes_get_data(bytes, NULL);
    if (arguments_have(arguments, "each-line") && *text ? decode_lines(&task, text, error)
                                                        : decode(&task, text, NULL, error))
        return true;
    g_prefix_error(error, "%s: ", file_display_name(path));
    return false;
}

const Question decode_question = {
    .name = "decode",
    .operands = "[FILE]",
    .summary = "read a classical cipher without its key",
    .description =
        "With no options it works out the kind of cipher, the language and the layout:\n"
        "with punctuation, without spaces, with scrambled spaces, in symbols or numbers.\n"
        "The plaintext goes to the output; doubts and rival readings are notices.\n\n"
        "  echo 'phhw dw qrrq' | markovlab decode\n"
        "  markovlab decode note.txt --lock x=e --known 'at dawn'",
    .max_operands = 1,
    .input = INPUT_FILES,
    .flags = TAKES_SEED | GIVES_TEXT,
    .parameters = parameters,
    .shared = language_parameters,
    .ask = ask,
};
