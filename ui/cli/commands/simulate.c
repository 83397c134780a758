#include "base/argument.h"
#include "chain/edit.h"
#include "chain/run/walk.h"
#include "cli/chain_input.h"
#include "format/data/parting.h"

#define MAX_STEPS G_GUINT64_CONSTANT(1000000000000)
#define BATCH 65536

static char *steps_text;
static gboolean wants_path;

static const GOptionEntry options[] = {
    OPTION_TEXT("steps", 'n', &steps_text, "N", "How many steps, up to 1e12 (1,000)"),
    OPTION_FLAG("path", 0, &wants_path, "Print the start and each state entered"),
    {0},
};

/* Writes the path batch by batch, so that its length costs no memory. */
typedef struct {
    const Invocation *invocation;
    const Chain *chain;
    GPtrArray *words; /* each state's name as a path writes it, made when first needed */
    GString *text;
} PathWriter;

static const char *word_for(PathWriter *writer, State state)
{
    if (!writer->words->pdata[state]) {
        const char *name = writer->chain->names[state];
        GString *word = g_string_new(NULL);
        if (symbol_needs_quotes(name))
            edit_append_quoted(word, name);
        else
            g_string_append(word, name);
        writer->words->pdata[state] = g_string_free(word, false);
    }
    return writer->words->pdata[state];
}

static void write_states(PathWriter *writer, const State *states, size_t count, bool last)
{
    Report *report = writer->invocation->report;
    if (writer->invocation->json) {
        for (size_t i = 0; i < count; i++)
            report_text(report, "", NULL, writer->chain->names[states[i]]);
        return;
    }
    g_string_truncate(writer->text, 0);
    for (size_t i = 0; i < count; i++) {
        for (const char *letter = word_for(writer, states[i]); *letter; letter++)
            g_string_append_c(writer->text, *letter);
        g_string_append_c(writer->text, last && i + 1 == count ? '\n' : ' ');
    }
    report_document(report, writer->text->str, writer->text->len);
}

static bool walk(const Invocation *invocation, const Chain *chain, const Values *start,
                 guint64 steps, guint64 *visits, GError **error)
{
    g_autoptr(WalkTable) table = walk_table_new(chain);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree State *batch = g_new(State, BATCH);
    PathWriter writer = {invocation, chain, words, text};
    Random random = random_seeded(invocation->seed, 0);
    State state;
    walk_draw_starts(start, &random, &state, 1);
    if (wants_path) {
        g_ptr_array_set_size(words, (int)chain->size);
        write_states(&writer, &state, 1, steps == 0);
    } else {
        progress_begin(invocation->progress, "Walking");
    }
    for (guint64 done = 0; done < steps && !report_has_failed(invocation->report); done += BATCH) {
        if (!progress_update(invocation->progress, (double)done / (double)steps, error))
            return false;
        size_t count = MIN(BATCH, steps - done);
        if (!wants_path) {
            state = walk_count(table, state, &random, visits, count);
            continue;
        }
        state = walk_record(table, state, &random, batch, count);
        for (size_t i = 0; i < count; i++)
            visits[batch[i]]++;
        write_states(&writer, batch, count, done + count == steps);
    }
    return true;
}

static void report_visits(Report *report, const Chain *chain, const guint64 *visits, guint64 steps,
                          bool exact)
{
    g_autoptr(Values) shares = values_new(chain->size, exact);
    for (State state = 0; state < chain->size && steps > 0; state++) {
        shares->real[state] = (double)visits[state] / (double)steps;
        if (exact)
            fmpq_set_ui(shares->exact + state, visits[state], steps);
    }
    report_begin_columns(report, "state", chain->names, chain->size);
    report_count_column(report, "visits", "visits", visits);
    report_column(report, NULL, "share", shares);
    report_end(report);
}

static bool run(const Invocation *invocation, GError **error)
{
    guint64 steps = 1000;
    if (!argument_count("-n", steps_text, 0, MAX_STEPS, &steps, error))
        return false;
    g_autoptr(Chain) chain = chain_input_chain(invocation, error);
    g_autoptr(Values) start = chain ? chain_input_start(chain, error) : NULL;
    if (!start)
        return false;

    Report *report = invocation->report;
    bool lists_path = wants_path && invocation->json;
    g_autofree guint64 *visits = g_new0(guint64, chain->size);
    report_names(report, "states", NULL, chain->names, chain->size);
    if (lists_path)
        report_begin_list(report, "path", NULL);
    if (!walk(invocation, chain, start, steps, visits, error))
        return false;
    if (lists_path)
        report_end(report);
    if (!wants_path || invocation->json)
        report_visits(report, chain, visits, steps, invocation->arithmetic == ARITHMETIC_EXACT);
    return true;
}

const Subcommand simulate_subcommand = {
    .name = "simulate",
    .arguments = "FILE",
    .summary = "Walk at random and count the visits",
    .description =
        "Each step counts a visit to the state that it enters. A path can be fitted back:\n"
        "  markovlab simulate --example weather -n 1e6 --seed 1\n"
        "  markovlab simulate --example weather --path | markovlab fit -\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_SEED,
    .options = {options, chain_start_options, chain_input_options},
    .run = run,
};
