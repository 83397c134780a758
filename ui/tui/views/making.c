#include "tui/views/making.h"

#include "chain/make/derive.h"
#include "chain/make/family.h"
#include "chain/make/fit/orders.h"
#include "chain/make/lump.h"
#include "chain/make/metropolis.h"
#include "chain/make/reverse.h"
#include "format/read.h"
#include "tui/document.h"
#include "tui/views/fit_request.h"
#include "tui/views/view.h"

#include <string.h>

#define USUAL_SEED 1

typedef struct Making Making;
typedef Draft *Make(Making *making, Progress *progress, GError **error);

struct Making {
    Make *make;
    char *argument;
    Draft *open;
    Settings settings;
    int order; /* for :fit, in place of the argument's; or -1 */

    Draft *made;
    GString *name; /* starts as the open chain's, without its extension */
    GString *message;
    const Analysis *then; /* a view to open on the same argument, or NULL for the graph */
};

static void making_free(void *data)
{
    Making *making = data;
    g_free(making->argument);
    draft_free(making->open);
    g_clear_pointer(&making->made, draft_free);
    g_string_free(making->name, TRUE);
    g_string_free(making->message, TRUE);
    g_free(making);
}

static bool work(void *data, Progress *progress, GError **error)
{
    Making *making = data;
    making->made = making->make(making, progress, error);
    return making->made;
}

static void finish(void *owner, void *data, const GError *error)
{
    App *app = owner;
    Making *making = data;
    if (error) {
        g_autoptr(GError) sentence = error_as_sentence(app, error);
        app_complain(app, sentence);
        return;
    }
    app_close_view(app);
    g_string_append(making->name, ".chain");
    document_replace(app_document(app), g_steal_pointer(&making->made), making->name->str);
    if (making->then)
        view_open(app, making->then, making->argument, 0);
    else
        app_say(app, "%s", making->message->str);
}

static void start(App *app, Make *make, const char *argument, int order)
{
    static const JobType type = {LANE_CHAIN, work, finish, making_free};
    Document *document = app_document(app);
    const char *dot = strrchr(document->name, '.');
    Making *making = g_new(Making, 1);
    *making = (Making){.make = make,
                       .argument = g_strdup(argument),
                       .open = draft_copy(document->draft),
                       .settings = *app_settings(app),
                       .order = order,
                       .name = g_string_new_len(document->name, dot ? dot - document->name : -1),
                       .message = g_string_new(NULL)};
    job_start(app, document_arrival(document), &type, app, making);
}

static GStrv split_words(const char *text, GError **error)
{
    GStrv words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, NULL))
        return fail_null(error, ERROR_USAGE, "A quotation mark is not closed.");
    return words;
}

static Draft *make_new(Making *making, Progress *progress, GError **error)
{
    const Settings *settings = &making->settings;
    g_auto(GStrv) words = split_words(making->argument, error);
    const Family *family = words ? family_find(words[0], error) : NULL;
    FamilyRequest request = {.seed = settings->seed_given ? settings->seed : USUAL_SEED,
                             .progress = progress};
    if (!family || !family_read_words(&request, (const char *const *)words + 1, error))
        return NULL;
    g_autoptr(Draft) graph = NULL;
    if (family->reads_graph && request.argument) {
        g_autofree char *path = typed_source(request.argument);
        ReadOptions options = {.encoding = settings->encoding, .raw = true};
        if (!(request.graph = graph = read_draft(path, &options, progress, error)))
            return NULL;
    }
    Draft *draft = family_make(family, &request, error);
    g_string_assign(making->name, family->name);
    if (draft)
        g_string_printf(making->message, "%s: %s states. u brings back the chain before it.",
                        draft_title(draft), number_grouped(draft_size(draft)).text);
    return draft;
}

static Draft *make_fit(Making *making, Progress *progress, GError **error)
{
    g_autoptr(FitRequest) request = fit_request_parse(making->argument, error);
    if (!request)
        return NULL;
    if (making->order >= 0)
        request->order = (unsigned)making->order;
    else if (request->orders || request->intervals)
        making->then = request->orders ? &orders_analysis : &intervals_analysis;
    Progress *notices = making->then ? NULL : progress; /* the view gives them */
    g_autoptr(Sequences) data =
        fit_request_read(request, making->settings.encoding, notices, error);
    g_autoptr(Fit) fit =
        data ? fit_sequences(data, request->order, &request->epsilon, notices, error) : NULL;
    if (!fit)
        return NULL;

    g_autofree char *file = g_path_get_basename(request->path);
    const char *dot = strrchr(file, '.');
    g_string_printf(making->name, "%.*s-fit", (int)(dot ? dot - file : (gssize)strlen(file)), file);
    g_string_printf(making->message, "Fitted order %u to %s symbols.", request->order,
                    number_grouped(sequences_symbol_count(data)).text);
    Orders orders;
    if (!making->then && orders_find_best(data, request->order, &orders, progress, NULL) &&
        orders.predicted >= ORDERS_FEW_SYMBOLS && orders.best != request->order)
        g_string_append_printf(making->message, " The data supports order %u; see :orders.",
                               orders.best);
    return g_steal_pointer(&fit->draft);
}

/* Finishes a chain that was made from the open one. */
static Draft *derived(Making *making, Draft *draft, const char *suffix, const char *title,
                      const char *message)
{
    if (draft)
        derive_inherit(draft, making->open, title);
    g_string_append(making->name, suffix);
    g_string_printf(making->message, "%s u brings back the chain before it.", message);
    return draft;
}

static Draft *make_metropolis(Making *making, Progress *progress, GError **error)
{
    g_autoptr(Chain) chain = draft_build(making->open, NULL, error);
    g_autoptr(Values) weights =
        chain ? metropolis_parse_weights(chain, making->argument, error) : NULL;
    Draft *kernel =
        weights ? metropolis_kernel(chain, weights, ARITHMETIC_AUTO, progress, error) : NULL;
    return derived(making, kernel, "-kernel", "as a Metropolis kernel",
                   "The Metropolis kernel. B shows its balance;");
}

static Draft *make_reversed(Making *making, Progress *progress, GError **error)
{
    g_autoptr(Chain) chain = draft_build(making->open, NULL, error);
    return derived(making, chain ? reverse_chain(chain, ARITHMETIC_AUTO, progress, error) : NULL,
                   "-reversed", "reversed", "The chain run backwards in time.");
}

static Draft *make_lumped(Making *making, Progress *progress, GError **error)
{
    g_auto(GStrv) groups = split_words(making->argument, error);
    g_autoptr(Chain) chain = groups ? draft_build(making->open, NULL, error) : NULL;
    Draft *lumped =
        chain ? lump_chain(chain, (const char *const *)groups, ARITHMETIC_AUTO, progress, error)
              : NULL;
    return derived(making, lumped, "-lumped", "lumped", "Merged, and still a Markov chain.");
}

bool making_new(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    if (argument)
        start(self, make_new, argument, -1);
    else
        view_open(self, &families_analysis, NULL, 0);
    return true;
}

bool making_fit(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    start(self, make_fit, argument, -1);
    return true;
}

void making_refit(App *app, const char *argument, unsigned order)
{
    start(app, make_fit, argument, (int)order);
}

bool making_metropolis(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    start(self, make_metropolis, argument, -1);
    return true;
}

bool making_reverse(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    start(self, make_reversed, argument, -1);
    return true;
}

bool making_lump(void *self, const char *argument, GError **error G_GNUC_UNUSED)
{
    start(self, make_lumped, argument, -1);
    return true;
}
