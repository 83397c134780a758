#include "tui/views/view.h"

#include "tui/document.h"
#include "tui/views/cursor.h"
#include "tui/views/sum.h"
#include "tui/widgets/paragraph.h"

#include <string.h>

#define PLAY_MILLISECONDS 500

static void answer_free(void *data)
{
    Answer *answer = data;
    if (!answer)
        return;
    if (answer->result)
        answer->analysis->free_result(answer->result);
    g_clear_pointer(&answer->chain, chain_unref);
    g_clear_pointer(&answer->draft, draft_free);
    g_free(answer->argument);
    g_free(answer);
}

static bool work(void *data, Progress *progress, GError **error)
{
    Answer *answer = data;
    Needs needs = answer->analysis->needs;
    if (needs != NEEDS_NOTHING) {
        const fmpq *fractions = NULL;
        const Chain *chain = answer->chain =
            (needs == NEEDS_LINKS ? draft_build_links : draft_build)(answer->draft, NULL, error);
        if (!chain || !chain_choose_fractions(chain, ARITHMETIC_AUTO, &fractions, error))
            return false;
        answer->edges =
            (Values){chain_edge_count(chain), (double *)chain->probability, (fmpq *)fractions};
    }
    return answer->analysis->compute(answer, progress, error);
}

GError *error_as_sentence(App *app, const GError *error)
{
    const char *text = error->message;
    bool ended = *text && strchr(".?", text[strlen(text) - 1]);
    GError *sentence = g_error_new(error->domain, error->code, "%s%s", text, ended ? "" : ".");
    g_autofree char *word = g_strndup(text, strspn(text, "abcdefghijklmnopqrstuvwxyz"));
    if (text[strlen(word)] == ' ' && draft_lookup(app_document(app)->draft, word) == NO_STATE)
        *sentence->message = g_ascii_toupper(*text);
    return sentence;
}

static void finish(void *owner, void *data, const GError *error)
{
    View *view = owner;
    g_clear_pointer(&view->answer, answer_free);
    g_clear_pointer(&view->explanation, g_free);
    g_clear_error(&view->problem);
    if (error) {
        view->problem = error_as_sentence(view->app, error);
        view->playing = false;
        return;
    }
    Answer *answer = data;
    view->answer = g_memdup2(answer, sizeof *answer);
    *answer = (Answer){0};
    view_settle(view);
}

void view_ask(View *view)
{
    static const JobType asking = {LANE_CHAIN, work, finish, answer_free};
    const Document *document = app_document(view->app);
    Answer *answer = g_new(Answer, 1);
    *answer = (Answer){.analysis = view->analysis,
                       .argument = g_strdup(view->argument),
                       .time = view->time,
                       .draft = draft_copy(document->draft),
                       .encoding = app_settings(view->app)->encoding};
    view->revision = document->revision;
    job_start(view->app, &view->job, &asking, view, answer);
}

View *view_open(App *app, const Analysis *analysis, const char *argument, guint64 time)
{
    View *view = app_view(app, &analysis->pane);
    if (!view) {
        view = g_new(View, 1);
        *view = (View){.app = app, .analysis = analysis, .hidden = app_document(app)->hidden};
        app_show_view(app, &analysis->pane, view);
    }
    char *copy = g_strdup(argument);
    g_free(view->argument);
    view->argument = copy;
    view->time = time;
    view_ask(view);
    return view;
}

void view_destroy(void *self)
{
    View *view = self;
    job_drop(&view->job);
    answer_free(view->answer);
    g_clear_error(&view->problem);
    g_strfreev(view->wanted);
    g_free(view->explanation);
    g_free(view->argument);
    g_free(view);
}

void view_document_changed(void *self)
{
    View *view = self;
    if (view->revision != app_document(view->app)->revision)
        view_ask(view);
}

guint view_interval(void *self)
{
    return ((View *)self)->playing ? PLAY_MILLISECONDS : 0;
}

void view_tick(void *self)
{
    View *view = self;
    if (view->job)
        return;
    view->time++;
    view_ask(view);
}

void view_state_name(const Answer *answer, size_t row, GString *out, Style *style G_GNUC_UNUSED)
{
    g_string_append(out, answer->chain->names[row]);
}

static void paint_why(View *view, Area *area)
{
    if (!view->explanation) {
        GString *text = g_string_new(NULL);
        view->analysis->explain(view, text);
        view->explanation = g_string_free(text, FALSE);
    }
    g_autofree char *folded = sum_fold(view->explanation, area->width - 4);
    /* Three lines at least, so that the box keeps its size as the cursor moves. */
    int lines = MAX(paragraph_height(area->width - 4, folded), 3);
    Area box = area_cut_bottom(area, MIN(lines + 2, area->height - 6));
    paragraph_paint(area_box(box, "why"), 0, STYLE_PLAIN, folded);
}

void view_paint(void *self, Area area)
{
    View *view = self;
    view->area = area;
    view->geometry.rows = 0;
    if (!view->answer) {
        Area inside = area_box(area, view->analysis->pane.name);
        if (view->problem)
            paragraph_paint(inside, 1, STYLE_BAD, view->problem->message);
        return;
    }
    if (view->why && !view->hidden && view->answer->rows > 0 && view->analysis->explain)
        paint_why(view, &area);
    view->analysis->paint(view, area);
}

void view_paint_note(const View *view, Area *area, int rows, const char *note)
{
    int lines = paragraph_height(area->width, note);
    if (view->hidden || area->height < rows + lines + 1)
        return;
    paragraph_paint(area_cut_bottom(area, lines + 1), 1, STYLE_PLAIN, note);
}

void view_status(void *self, GString *out)
{
    const View *view = self;
    if (view->answer && view->hidden)
        g_string_append(out, "The numbers are hidden. Make a guess, then press h.");
    else if (view->answer && view->answer->rows > 0)
        view->analysis->status(view, out);
}
