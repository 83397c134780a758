#include "base/file.h"
#include "chain/make/fit/fit.h"
#include "format/text_source.h"
#include "text/generate.h"
#include "tui/document.h"
#include "tui/panes/text/state.h"

#include <math.h>

enum {
    OPENING_LINES = 3,
    LETTER_DEPTH = 5, /* shorter grams of letters are too common to look copied runs up by */
    GRAPH_MAX_STATES = 1000000,
};

/* A snapshot of the pane, and room for the result of any of its jobs. */
typedef struct Work {
    bool (*run)(struct Work *work, Progress *progress, GError **error);
    void (*show)(struct Work *work, TextPane *pane);
    TextModel *model;
    Recipe recipe;
    char *path, *words;
    const char *encoding;
    Script *script;
    Wishes wishes;

    Page *page;
    Estimator *estimator;
    Generator *generator;
    Comparison comparison;
    Fit *fit;
    double advantage; /* of the pane's model over its rival, as a logarithm */
} Work;

typedef struct {
    TextAction *action;
    char *argument;
} Waiting;

static void free_waiting(void *data)
{
    g_free(((Waiting *)data)->argument);
    g_free(data);
}

bool work_defer(TextPane *pane, TextAction *action, const char *argument)
{
    if (pane->job)
        g_queue_push_tail(&pane->waiting,
                          g_memdup2(&(Waiting){action, g_strdup(argument)}, sizeof(Waiting)));
    return pane->job != NULL;
}

void work_drop(TextPane *pane)
{
    job_drop(&pane->job);
    g_queue_clear_full(&pane->waiting, free_waiting);
}

static void free_work(void *data)
{
    Work *work = data;
    text_model_unref(work->model);
    g_free(work->path);
    g_free(work->words);
    script_free(work->script);
    page_free(work->page);
    generator_free(work->generator);
    estimator_free(work->estimator);
    g_clear_pointer(&work->fit, fit_free);
    g_free(work);
}

static bool run_work(void *data, Progress *progress, GError **error)
{
    return ((Work *)data)->run(data, progress, error);
}

static void finish_work(void *owner, void *data, const GError *error)
{
    TextPane *pane = owner;
    if (error) {
        work_drop(pane);
        app_complain(pane->app, error);
        return;
    }
    ((Work *)data)->show(data, pane);
    for (Waiting *next; !pane->job && (next = g_queue_pop_head(&pane->waiting));
         free_waiting(next)) {
        g_autoptr(GError) problem = NULL;
        if (!next->action(pane, next->argument, &problem))
            app_complain(pane->app, problem);
    }
}

Recipe work_recipe(const TextPane *pane)
{
    return (Recipe){pane->settings, pane->page->seed, pane->page->controls};
}

static void start(TextPane *pane, const Recipe *recipe, Work work)
{
    static const JobType type = {LANE_TEXT, run_work, finish_work, free_work};
    work.model = text_model_ref(pane->page->estimator->model);
    work.recipe = recipe ? *recipe : work_recipe(pane);
    work.encoding = app_settings(pane->app)->encoding;
    job_start(pane->app, &pane->job, &type, pane, g_memdup2(&work, sizeof work));
}

static TextModel *open_model(Work *work, const char *language, Progress *progress, GError **error)
{
    TextSource source = {(const char *const *)&work->path, work->path != NULL, NULL, language,
                         work->encoding};
    return text_source_open(&source, &work->recipe.settings, progress, error);
}

static bool make_page(Work *work, Progress *progress, GError **error)
{
    const Recipe *recipe = &work->recipe;
    TextSettings deep = recipe->settings;
    if (deep.unit == UNIT_LETTER)
        deep.order = MAX(deep.order, LETTER_DEPTH);
    g_autoptr(TextModel) model = text_model_adapt(work->model, &deep, progress, error);
    Estimator *estimator = model ? estimator_new(model, &recipe->settings, error) : NULL;
    if (!estimator)
        return false;
    work->page = page_new(estimator, recipe->seed, recipe->controls);
    return !work->script || page_follow(work->page, work->script, progress, error);
}

static void show_page(Work *work, TextPane *pane)
{
    page_free(pane->page);
    pane->page = g_steal_pointer(&work->page);
    pane->settings = work->recipe.settings;
    focus_update(pane);
}

void work_rewrite(TextPane *pane, const Recipe *recipe, bool from_empty)
{
    start(pane, recipe,
          (Work){make_page, show_page, .script = from_empty ? NULL : page_script(pane->page)});
}

static bool open_page(Work *work, Progress *progress, GError **error)
{
    text_model_unref(work->model);
    work->model = open_model(work, work->words, progress, error);
    if (!work->model || !make_page(work, progress, error))
        return false;
    for (int i = 0; i < OPENING_LINES; i++)
        page_finish_line(work->page);
    page_begin(work->page, "", ORIGIN_DRAWN);
    return true;
}

static void show_opened(Work *work, TextPane *pane)
{
    g_free(pane->name);
    pane->name = work->path ? g_filename_display_basename(file_display_name(work->path))
                            : g_strdup(g_array_index(work->model->parts, TextPart, 0).name);
    show_page(work, pane);
}

void work_open_first(TextPane *pane, const char *path)
{
    const Settings *given = app_settings(pane->app);
    Work *work = g_new0(Work, 1);
    work->recipe = (Recipe){text_settings_default(), given->seed_given ? given->seed : 7, {1, 0}};
    work->path = g_strdup(path);
    g_autoptr(GError) error = NULL;
    if (!open_page(work, NULL, &error))
        g_error("%s", error->message);
    show_opened(work, pane);
    free_work(work);
}

void work_open(TextPane *pane, const char *path, const char *language)
{
    Recipe recipe = work_recipe(pane);
    recipe.settings = text_settings_default();
    recipe.controls = (Controls){1, 0};
    work_drop(pane);
    pane->playing = false;
    start(pane, &recipe,
          (Work){open_page, show_opened, .path = g_strdup(path), .words = g_strdup(language)});
}

static bool search(Work *work, Progress *progress, GError **error)
{
    work->estimator = estimator_new(work->model, &work->recipe.settings, error);
    if (work->estimator)
        work->generator = generator_new(work->estimator, &work->wishes, progress, error);
    return work->generator && generator_next(work->generator, error);
}

static void show_found(Work *work, TextPane *pane)
{
    page_add(pane->page, generator_line(work->generator));
    focus_update(pane);
}

void work_search(TextPane *pane, const char *contain, size_t min_length, size_t max_length)
{
    const Page *page = pane->page;
    const PageLine *current = page_current(page);
    bool ended = line_is_ended(current->line);
    Work work = {search, show_found, .path = g_strdup(ended ? "" : current->line->typed),
                 .words = g_strdup(contain)};
    work.wishes = (Wishes){.begin = work.path,
                           .contain = work.words,
                           .min_length = min_length,
                           .max_length = max_length,
                           .max_copy = page->controls.max_copy,
                           .temperature = page->controls.temperature,
                           .seed = page->seed + ((current->number + ended) << 32)};
    start(pane, NULL, work);
}

static bool compare(Work *work, Progress *progress, GError **error)
{
    TextSettings *settings = &work->recipe.settings;
    settings->order = MAX(settings->order, compare_usual_order(settings->unit));
    return compare_orders(&work->comparison, work->model, settings, NULL, progress, error);
}

static void show_comparison(Work *work, TextPane *pane)
{
    comparison_show(pane, &work->comparison);
}

void work_compare(TextPane *pane)
{
    start(pane, NULL, (Work){.run = compare, .show = show_comparison});
}

/* Both models get Kneser-Ney, without which most lines are impossible under either. */
static bool weigh_rival(Work *work, Progress *progress, GError **error)
{
    TextSettings *settings = &work->recipe.settings;
    settings->smoothing = SMOOTHING_KNESER_NEY;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        settings->chosen[setting] = true;
    g_autoptr(TextModel) rival = open_model(work, NULL, progress, error);
    for (int sign = 1; rival && sign >= -1; sign -= 2) {
        g_autoptr(Estimator) estimator =
            estimator_new(sign > 0 ? work->model : rival, settings, error);
        Score score;
        if (!estimator ||
            !score_text(&score, estimator, span_of(work->words), NULL, progress, error))
            return false;
        work->advantage += sign * score_comparable(&score, settings->unit);
    }
    return rival != NULL;
}

static void show_rival(Work *work, TextPane *pane)
{
    g_autofree char *rival = g_filename_display_basename(file_display_name(work->path));
    bool own = work->advantage >= 0;
    app_say(pane->app, "This line is %s times as likely under %s as under %s.",
            number_rounded(exp(fabs(work->advantage)), 3).text, own ? pane->name : rival,
            own ? rival : pane->name);
}

void work_rival(TextPane *pane, const char *path)
{
    const char *words = page_print(pane->page, page_current(pane->page))->text->str;
    start(pane, NULL,
          (Work){weigh_rival, show_rival, .path = g_strdup(path), .words = g_strdup(words)});
}

static bool save(Work *work, Progress *progress, GError **error)
{
    return text_source_save(work->model, &work->recipe.settings, work->path, false, progress,
                            error);
}

static void show_saved(Work *work, TextPane *pane)
{
    app_say(pane->app, "Saved the model as %s.", work->path);
}

void work_save(TextPane *pane, const char *path)
{
    start(pane, NULL, (Work){save, show_saved, .path = g_strdup(path)});
}

static bool make_graph(Work *work, Progress *progress, GError **error)
{
    const TextModel *model = work->model;
    const TextSettings *settings = &work->recipe.settings;
    if (model->ngrams->level[settings->order + 1] > GRAPH_MAX_STATES)
        return fail(error, ERROR_LIMIT, "That would be over %s states. Lower the order.",
                    number_grouped(GRAPH_MAX_STATES).text);
    g_autoptr(Vocabulary) spellings = vocabulary_new();
    for (Token token = TOKEN_FIRST; token < vocabulary_limit(model->vocabulary); token++) {
        Span word = source_spelling(model, ngrams_child(model->ngrams, GRAM_ROOT, token));
        g_autoptr(GString) name = g_string_new("");
        span_append(name, *word.begin == ' ' ? span_of("␣") : word);
        while (vocabulary_add(spellings, name->str, name->len) != token)
            g_string_append_c(name, '\'');
    }
    work->fit = fit_text_model(model->ngrams, spellings, settings->order,
                               settings->unit == UNIT_WORD ? " " : "", progress, error);
    return work->fit != NULL;
}

static void show_graph(Work *work, TextPane *pane)
{
    g_autofree char *name = g_strdup_printf("%s, order %u", pane->name, pane->settings.order);
    document_replace(app_document(pane->app), draft_copy(work->fit->draft), name);
    app_show_pane(pane->app, PANE_GRAPH);
    if (pane->settings.smoothing != SMOOTHING_NONE)
        app_say(pane->app,
                "These are the plain counts: smoothing would join every state to every word.");
}

void work_graph(TextPane *pane)
{
    start(pane, NULL, (Work){.run = make_graph, .show = show_graph});
}
