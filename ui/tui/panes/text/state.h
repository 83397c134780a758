/* The Text pane's state, and what its files offer each other. */
#pragma once

#include "text/compare.h"
#include "tui/app.h"
#include "tui/job.h"
#include "tui/panes/text/page.h"
#include "tui/widgets/text_field.h"

#define NOT_DRAWN SIZE_MAX

/* The token that the right-hand box is about: the one just drawn, else the one to come. */
typedef struct {
    Line *line; /* the page's current line, or `typed` */
    size_t index;
    Offer offer;
    size_t drawn; /* among the choices, or NOT_DRAWN */
    double point; /* the number that picked it, or NAN if none did */
    size_t selected;
    char *product; /* the line's probability, factor by factor */
    char *result;  /* what that comes to */
} Focus;

typedef bool TextAction(void *self, const char *argument, GError **error);

typedef struct {
    App *app;
    Page *page;
    char *name;
    char *column;          /* asked for with the latest file, or NULL */
    TextSettings settings; /* those of the page's estimator, as they were chosen */
    Focus focus;

    Job *job;
    bool saving;    /* the job writes a file */
    GQueue waiting; /* commands given while the job runs */

    TextField *field; /* while the user types */
    Line *typed;      /* its whole words */
    size_t prefix;    /* where in the field the half-typed word begins */

    bool playing, why, hidden;
    unsigned speed;
    size_t first_choice; /* the scroll position */
    Area list;           /* where the choices were painted, within the pane */
} TextPane;

/* focus.c */

/* Works the focus out again after any change to the page or the field. */
void focus_update(TextPane *pane);
void focus_clear(Focus *focus);

/* The drawn number, cut to as few digits as still tell its slice. */
NumberText focus_point(const Focus *focus);

/* A token as it is shown after the focus's context: END, ␣ or its spelling. The caller frees it. */
char *focus_name(const Focus *focus, Token token);

/* The last `count` tokens before the one numbered `index`, with START where the line has fewer. The
 * caller frees it. */
char *line_memory(const Line *line, size_t index, unsigned count);

/* explain.c: the caller frees each text. */

void explain_line(const Line *line, char **product, char **result);
char *explain_choice(const Focus *focus, const Controls *controls);
char *explain_smoothing(const Estimator *estimator);

/* typing.c */

void typing_open(TextPane *pane, const char *text);
void typing_close(TextPane *pane);
void typing_key(TextPane *pane, Key key);

/* Reads the field into pane->typed, and gives the predictions for it. */
Offer typing_predict(TextPane *pane);

/* work.c and model_jobs.c: each starts the pane's one job. */

typedef struct {
    TextSettings settings;
    uint64_t seed;
    Controls controls;
} PageRecipe;

PageRecipe work_recipe(const TextPane *pane);

/* If a job runs, keeps the command until it has ended and returns true. */
bool work_defer(TextPane *pane, TextAction *action, const char *argument);
bool work_is_waiting(const TextPane *pane, TextAction *action);
void work_drop(TextPane *pane);

/* Gives the pane its first page, without a job. */
void work_open_first(TextPane *pane, const char *path);

/* One of `path` and `language` is NULL. */
void work_open(TextPane *pane, const char *path, const char *language);
void work_rewrite(TextPane *pane, const PageRecipe *recipe, bool from_empty);
void work_write(TextPane *pane, size_t tokens, size_t lines);
void work_search(TextPane *pane, const char *contain, size_t min_length, size_t max_length);
void work_compare(TextPane *pane);
void work_rival(TextPane *pane, const char *path);
void work_save(TextPane *pane, const char *path);
void work_graph(TextPane *pane);

/* commands.c */

extern const Command text_commands[];

/* Starts a line with typed words, once any job has ended. */
void commands_put_line(TextPane *pane, const char *words, Origin origin);

bool commands_open(void *self, const char *path, const char *column, GError **error);

/* Whether a save is running or waits its turn. */
bool commands_is_saving(const TextPane *pane);

/* Milliseconds a token. */
guint commands_interval(const TextPane *pane);

/* The painters. */

/* The first series is the accent's colour, which is for the token being drawn. */
static inline Style copy_style(size_t index)
{
    return style_series(1 + index % (SERIES_COUNT - 1));
}

void paint_page(TextPane *pane, Area area);
void paint_offer(TextPane *pane, Area area);
void paint_origin(TextPane *pane, Area area);
void comparison_show(TextPane *pane, const Comparison *comparison);
