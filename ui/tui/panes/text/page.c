#include "tui/panes/text/page.h"

#include "text/balance.h"

enum {
    KEPT_LINES = 500,
    SCRIPT_LINES = 40,
    SHORTEST_COPIED_LETTERS = 12
};

/* With smoothing END is so unlikely that a line would fill the page. */
enum {
    MAX_WORDS = 120,
    MAX_LETTERS = 500
};

static void forget_print(PageLine *line)
{
    if (!line->print.text)
        return;
    g_string_free(line->print.text, true);
    g_free(line->print.ends);
    g_array_unref(line->print.copies);
    line->print = (Print){0};
}

static void free_line(void *data)
{
    PageLine *line = data;
    forget_print(line);
    line_free(line->line);
    g_free(line);
}

Page *page_new(Estimator *estimator, uint64_t seed, Controls controls)
{
    Page *page = g_new(Page, 1);
    *page = (Page){estimator, source_line_breaks(estimator->model), seed, controls,
                   g_ptr_array_new_with_free_func(free_line)};
    page_begin(page, "", ORIGIN_DRAWN);
    return page;
}

Page *page_copy(const Page *page)
{
    Page *copy = g_new(Page, 1);
    *copy = (Page){estimator_ref(page->estimator), g_array_ref(page->breaks), page->seed,
                   page->controls, g_ptr_array_new_with_free_func(free_line)};
    for (guint i = 0; i < page->lines->len; i++) {
        const PageLine *line = page->lines->pdata[i];
        PageLine twin = {
            .line = line_copy(line->line), .origin = line->origin, .number = line->number};
        g_ptr_array_add(copy->lines, g_memdup2(&twin, sizeof twin));
    }
    return copy;
}

void page_free(Page *page)
{
    if (!page)
        return;
    g_ptr_array_unref(page->lines);
    g_array_unref(page->breaks);
    estimator_unref(page->estimator);
    g_free(page);
}

PageLine *page_current(const Page *page)
{
    return page->lines->pdata[page->lines->len - 1];
}

static Random random_at(const Page *page, const PageLine *line, size_t index)
{
    return random_seeded(page->seed, line->number << 20 | index);
}

double page_point(const Page *page, const PageLine *line, size_t index)
{
    Random random = random_at(page, line, index);
    return random_unit(&random);
}

static void append(Page *page, Token token)
{
    PageLine *current = page_current(page);
    Line *line = current->line;
    Random random = random_at(page, current, line->length);
    random_bits(&random); /* the first number picked the token */
    line_append(line, estimator_gram(page->estimator, line_context(line, line->length), token),
                &random);
    forget_print(current);
}

void page_begin(Page *page, const char *typed, Origin origin)
{
    PageLine *line = g_new(PageLine, 1);
    *line = (PageLine){.line = line_new(page->estimator, typed), .origin = origin};
    if (page->lines->len > 0) {
        bool ended = line_is_ended(page_current(page)->line);
        line->number = page_current(page)->number + ended;
        if (!ended || page->lines->len == KEPT_LINES)
            g_ptr_array_remove_index(page->lines, ended ? 0 : page->lines->len - 1);
    }
    g_ptr_array_add(page->lines, line);
    if (origin == ORIGIN_SCORED)
        append(page, TOKEN_END);
}

void page_add(Page *page, const Line *line)
{
    page_begin(page, line->typed, ORIGIN_STEERED);
    for (size_t i = line->typed_length; i < line->length; i++)
        append(page, line->tokens[i]);
    if (!line_is_ended(line))
        append(page, TOKEN_END);
}

void page_step(Page *page)
{
    if (line_is_ended(page_current(page)->line))
        page_begin(page, "", ORIGIN_DRAWN);
    PageLine *current = page_current(page);
    size_t index = current->line->length;
    if (index >= (page->estimator->settings.unit == UNIT_WORD ? MAX_WORDS : MAX_LETTERS)) {
        current->origin = ORIGIN_STEERED;
        append(page, TOKEN_END);
        return;
    }
    Offer offer = offer_for_draw(current->line, index, &page->controls);
    append(page, offer_choice(&offer, offer_pick(&offer, page_point(page, current, index))).token);
    offer_clear(&offer);
}

bool page_write(Page *page, size_t tokens, size_t lines, Progress *progress, GError **error)
{
    progress_begin(progress, "Writing");
    for (size_t drawn = 0, ended = 0; drawn < tokens || ended < lines; drawn++) {
        if (!progress_update(progress, (double)(lines ? ended : drawn) / (double)MAX(lines, tokens),
                             error))
            return false;
        page_step(page);
        ended += line_is_ended(page_current(page)->line);
    }
    /* Finding the copied runs of a screenful would hold up the next frame. */
    for (guint i = page->lines->len - MIN(page->lines->len, SCRIPT_LINES); i < page->lines->len;
         i++)
        page_print(page, page->lines->pdata[i]);
    return true;
}

void page_back(Page *page)
{
    PageLine *current = page_current(page);
    Line *line = current->line;
    if (line->length > line->typed_length) {
        line->length--;
        current->origin = ORIGIN_DRAWN;
        forget_print(current);
        if (line->length > 0 || page->lines->len == 1)
            return;
    } else if (page->lines->len == 1) {
        page_begin(page, "", ORIGIN_DRAWN);
        return;
    }
    g_ptr_array_remove_index(page->lines, page->lines->len - 1);
}

static void add_copy(const Page *page, Print *print, CopiedRun run)
{
    const TextModel *model = page->estimator->model;
    Copy copy = {run, source_place(model, &run), 0};
    copy.line_number = source_line_number(model, page->breaks, &copy.place);
    g_array_append_val(print->copies, copy);
}

/* Any order + 1 tokens in a row are from the source, so only longer runs are worth a mark. */
static void find_copies(const Page *page, const Line *line, Print *print)
{
    const TextSettings *settings = &page->estimator->settings;
    size_t length = line->length - line_is_ended(line);
    uint32_t whole = line_is_ended(line) ? line_find_whole(line, length) : POSITION_NONE;
    print->whole = whole != POSITION_NONE;
    if (print->whole) {
        add_copy(page, print, (CopiedRun){0, length, whole});
        return;
    }
    size_t shortest =
        MAX(settings->order + 2, settings->unit == UNIT_LETTER ? SHORTEST_COPIED_LETTERS : 3);
    g_autoptr(GArray) runs =
        source_copied_runs(page->estimator->model, line->tokens, length, shortest);
    const CopiedRun *run = (const CopiedRun *)runs->data;
    for (size_t i = 0, covered = 0; i < runs->len; i++) {
        if (i > 0 && i + 1 < runs->len && run[i + 1].first <= covered)
            continue; /* its neighbours cover it */
        add_copy(page, print, run[i]);
        covered = run[i].first + run[i].length;
    }
}

const Print *page_print(const Page *page, PageLine *line)
{
    Print *print = &line->print;
    if (print->text)
        return print;
    *print = (Print){g_string_new(""), g_new(size_t, line->line->length + 1),
                     g_array_new(false, false, sizeof(Copy)), false};
    /* A scored line stands as it was typed, without the source's punctuation for END. */
    Line shown = *line->line;
    shown.length -= line->origin == ORIGIN_SCORED;
    line_write(&shown, print->text, print->ends);
    print->ends[shown.length] = print->text->len;
    if (line_is_ended(&shown))
        balance_quotes(print->text, print->ends, line->line->length);
    find_copies(page, line->line, print);
    return print;
}

typedef struct {
    char *typed;
    Origin origin;
    size_t drawn; /* SIZE_MAX for a finished line */
} Cue;

struct PageScript {
    uint64_t first_number;
    size_t count;
    Cue cues[SCRIPT_LINES];
};

PageScript *page_script(const Page *page)
{
    PageScript *script = g_new(PageScript, 1);
    script->count = MIN(page->lines->len, SCRIPT_LINES);
    PageLine **lines = (PageLine **)page->lines->pdata + page->lines->len - script->count;
    script->first_number = lines[0]->number;
    for (size_t i = 0; i < script->count; i++) {
        const Line *line = lines[i]->line;
        script->cues[i] = (Cue){g_strdup(line->typed),
                                lines[i]->origin == ORIGIN_SCORED ? ORIGIN_SCORED : ORIGIN_DRAWN,
                                line_is_ended(line) ? SIZE_MAX : line->length - line->typed_length};
    }
    return script;
}

void script_free(PageScript *script)
{
    for (size_t i = 0; script && i < script->count; i++)
        g_free(script->cues[i].typed);
    g_free(script);
}

bool page_follow(Page *page, const PageScript *script, Progress *progress, GError **error)
{
    progress_begin(progress, "Writing");
    page_current(page)->number = script->first_number;
    for (size_t i = 0; i < script->count; i++) {
        const Cue *cue = &script->cues[i];
        if (!progress_update(progress, (double)i / (double)script->count, error))
            return false;
        page_begin(page, cue->typed, cue->origin);
        for (size_t n = 0; n < cue->drawn && !line_is_ended(page_current(page)->line); n++)
            page_step(page);
        page_print(page, page_current(page));
    }
    return true;
}
