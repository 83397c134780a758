#include "base/argument.h"
#include "base/file.h"
#include "cipher/search/search.h"
#include "cipher/textbook.h"
#include "cli/language_input.h"

#define DEFAULT_STEPS 20000
#define MAX_STEPS G_GUINT64_CONSTANT(1000000000000)
#define STEPS_A_TURN 1000000 /* between looks at the progress */
#define MAX_THREADS 1024
#define RIVAL_WORDS 8 /* that a notice shows */

typedef enum {
    METHOD_SEARCH,
    METHOD_METROPOLIS,
    METHOD_FREQUENCY,
} Method;

static const char *const methods[] = {"search", "metropolis", "frequency", NULL};

static const char *const doubts[] = {
    [DOUBT_TOO_SHORT] = "too short", [DOUBT_RANDOM] = "random",
    [DOUBT_VIGENERE] = "vigenere",   [DOUBT_TRANSPOSITION] = "transposition",
    [DOUBT_FOREIGN] = "unreadable",
};

static char *method_text, *steps_text, *threads_text;
static char **locks, **known;
static gboolean each_line;

static const GOptionEntry options[] = {
    OPTION_TEXT("method", 0, &method_text, "METHOD",
                "search (the default), metropolis or frequency"),
    {"lock", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&locks,
     "Symbol x means the letter e; may be repeated", "x=e"},
    {"known", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&known,
     "A word or phrase that the plaintext holds; may be repeated", "PHRASE"},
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

static bool run_metropolis(const Task *task, Solution *solution, const PairMatrix *matrix,
                           GError **error)
{
    Random random = random_seeded(task->invocation->seed, 0);
    cipher_key_shuffle(&solution->key, &random);
    g_autoptr(Scorer) scorer = scorer_new(solution->message, matrix);
    Textbook chain = textbook_start(scorer, &solution->key, random);
    progress_begin(task->invocation->progress, "Running the chain");
    for (guint64 done = 0; done < task->steps; done += STEPS_A_TURN) {
        if (!progress_update(task->invocation->progress, (double)done / (double)task->steps, error))
            return false;
        textbook_run(&chain, scorer, MIN(STEPS_A_TURN, task->steps - done));
    }
    solution->key = chain.best_key;
    solution->evaluations = chain.proposals;
    return true;
}

/* A classroom method starts afresh: the search gives it only the language and the layout, and
 * afterwards says whether its reading is right. */
static Solution *solve_by_pairs(const Task *task, const Solution *searched, GError **error)
{
    const Message *message = searched->message;
    const Alphabet *alphabet = language_alphabet(searched->language);
    const PairCounts *counts = language_pairs(searched->language, message->spacing);
    g_autofree PairMatrix *matrix = pair_matrix_new(counts, PAIRS_DEFAULT_EPSILON);
    g_autoptr(Solution) solution = g_new(Solution, 1);
    *solution = (Solution){.language = language_ref(searched->language),
                           .message = message_ref(message),
                           .key = cipher_key_new(message, alphabet),
                           .evaluations = 1,
                           .doubt = searched->doubt,
                           .reason = g_strdup(searched->reason)};
    if (task->search.locks &&
        !cipher_key_lock(&solution->key, message, alphabet, task->search.locks, error))
        return NULL;
    if (task->method == METHOD_FREQUENCY)
        frequency_attack(&solution->key, message, counts);
    else if (!run_metropolis(task, solution, matrix, error))
        return NULL;
    solution->plaintext = cipher_key_read(&solution->key, message, alphabet, NULL);
    solution->log_score = pair_matrix_score(matrix, message, &solution->key);
    size_t wrong = cipher_key_differences(&solution->key, &searched->key, message);
    if (solution->doubt == DOUBT_NONE && wrong * 10 > message->letter_count) {
        solution->doubt = DOUBT_FOREIGN;
        solution->reason =
            g_strdup_printf("the result does not read like %s; --method search does better",
                            language_name(solution->language));
    }
    return g_steal_pointer(&solution);
}

static void report_key(Report *report, const char *name, const Solution *solution,
                       const CipherKey *key)
{
    report_begin_object(report, name, NULL);
    for (guint symbol = 0; symbol < key->symbols; symbol++) {
        char letter[8] = {0};
        g_unichar_to_utf8(language_alphabet(solution->language)->character[key->plain[symbol]],
                          letter);
        report_text(report, solution->message->name[symbol], NULL, letter);
    }
    report_end(report);
}

static void report_optional(Report *report, const char *key, const char *text)
{
    if (text)
        report_text(report, key, NULL, text);
    else
        report_null(report, key, NULL);
}

static void report_json(const Task *task, const Solution *solution)
{
    Report *report = task->invocation->report;
    report_text(report, "plaintext", NULL, solution->plaintext);
    report_key(report, "key", solution, &solution->key);
    report_text(report, "language", NULL, language_code(solution->language));
    report_real(report, "log_score", NULL, solution->log_score);
    report_count(report, "evaluations", NULL, solution->evaluations);
    report_flag(report, "confident", NULL, solution->doubt == DOUBT_NONE);
    report_optional(report, "doubt", doubts[solution->doubt]);
    report_optional(report, "reason", solution->reason);
    report_text(report, "layout", NULL, message_layout_name(solution->message));
    if (task->method != METHOD_SEARCH)
        return;
    report_optional(report, "key_name", solution->key_name);
    report_begin_list(report, "unsettled", NULL);
    for (guint symbol = 0; symbol < solution->key.symbols; symbol++)
        if (solution->unsettled >> symbol & 1)
            report_text(report, "", NULL, solution->message->name[symbol]);
    report_end(report);
    report_begin_list(report, "rivals", NULL);
    for (const Rival *rival = solution->rivals; rival < solution->rivals + solution->rival_count;
         rival++) {
        report_begin_object(report, "", NULL);
        report_text(report, "plaintext", NULL, rival->plaintext);
        report_real(report, "probability", NULL, rival->probability);
        report_end(report);
    }
    report_end(report);
}

/* The words of a rival that the plaintext does not have. The caller frees them. */
static char *other_words(const char *plaintext, const char *rival)
{
    g_auto(GStrv) ours = g_strsplit_set(plaintext, " \t\n", -1);
    g_auto(GStrv) theirs = g_strsplit_set(rival, " \t\n", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **word = ours; *word; word++)
        g_hash_table_add(seen, *word);
    GString *out = g_string_new(NULL);
    guint count = 0;
    for (char **word = theirs; *word && count <= RIVAL_WORDS; word++)
        if (g_hash_table_add(seen, *word))
            g_string_append_printf(out, "%s%s", out->len ? ", " : "",
                                   count++ < RIVAL_WORDS ? *word : "...");
    return g_string_free(out, FALSE);
}

static void tell_alternatives(Progress *progress, const Solution *solution)
{
    g_autoptr(GString) marks = g_string_new(NULL);
    for (guint symbol = 0; symbol < solution->key.symbols; symbol++)
        if (solution->unsettled >> symbol & 1)
            g_string_append_printf(
                marks, " %s=%s?", solution->message->name[symbol],
                alphabet_name(language_alphabet(solution->language), solution->key.plain[symbol])
                    .text);
    if (marks->len > 0)
        progress_notice(progress, "the message does not settle these letters:%s", marks->str);
    for (guint i = 0; i < solution->rival_count; i++) {
        const Rival *rival = &solution->rivals[i];
        g_autofree char *words = other_words(solution->plaintext, rival->plaintext);
        if (rival->probability >= 0.01 && *words)
            progress_notice(progress, "a rival reading (%.0f %%) has: %s", 100 * rival->probability,
                            words);
    }
}

/* Only the plaintext goes to the output, so that it can be piped; the rest is notices. */
static void report_solution(const Task *task, const Solution *solution, const char *place)
{
    const Invocation *invocation = task->invocation;
    if (solution->doubt != DOUBT_NONE)
        progress_notice(invocation->progress, "%snot confident: %s", place, solution->reason);
    if (invocation->json) {
        report_json(task, solution);
        return;
    }
    report_document(invocation->report, solution->plaintext, strlen(solution->plaintext));
    report_document(invocation->report, "\n", 1);
    if (solution->key_name)
        progress_notice(invocation->progress, "%sthe key is %s", place, solution->key_name);
    if (!each_line && solution->doubt <= DOUBT_TOO_SHORT)
        tell_alternatives(invocation->progress, solution);
}

static bool decode(const Task *task, const char *text, const char *place, GError **error)
{
    g_autoptr(Solution) solution =
        search_text(text, &task->search, task->invocation->progress, error);
    if (solution && task->method != METHOD_SEARCH) {
        g_autoptr(Solution) searched = solution;
        solution = solve_by_pairs(task, searched, error);
    }
    if (solution)
        report_solution(task, solution, place);
    return solution != NULL;
}

/* A blank line stays blank, so that the lines of the output match those of the input. */
static void report_blank(Report *report)
{
    report_document(report, "\n", 1);
    report_text(report, "plaintext", NULL, "");
    report_begin_object(report, "key", NULL);
    report_end(report);
    report_null(report, "language", NULL);
    report_real(report, "log_score", NULL, 0);
    report_count(report, "evaluations", NULL, 0);
    report_flag(report, "confident", NULL, false);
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
        if (line[strspn(line, " \t")] == '\0') {
            report_blank(task->invocation->report);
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
        return fail(error, ERROR_USAGE, "--steps goes with --method metropolis");
    if (known && task->method != METHOD_SEARCH)
        return fail(error, ERROR_USAGE, "--known goes with --method search; use --lock instead");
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
    if (each_line && *text ? decode_lines(&task, text, error) : decode(&task, text, "", error))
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
