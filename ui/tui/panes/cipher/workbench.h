/* The state of the Cipher pane: a message, a language, and three ways to attack the one with the
 * other. */
#pragma once

#include "base/number.h"
#include "cipher/encipher.h"
#include "cipher/kinds/substitution.h"
#include "cipher/race.h"
#include "cipher/search/search.h"
#include "tui/app.h"
#include "tui/job.h"

#define SPEED_ADAPTIVE 0
#define SPEED_FLAT_OUT G_MAXUINT

typedef enum {
    STAGE_FREQUENCY,
    STAGE_CHAIN,
    STAGE_SEARCH,
} Stage;

typedef struct SearchTask SearchTask;

/* Where the message's lines start on the screen. */
typedef struct {
    GArray *starts; /* NULL when they must be found anew */
    int width, rows;
    bool reflowed; /* its own line breaks gave way, to show more of it */
    bool has_small_letters;
    int space;    /* the symbol after which lines may end, or NO_SYMBOL */
    size_t first; /* in sight */
} LineBreaks;

typedef struct {
    App *app;

    char *name, *text;
    Message *message;
    Language *language;
    bool layout_chosen, language_chosen; /* else the search may change them */
    double epsilon;
    PairMatrix *matrix;

    Substitution *substitution; /* what made the message, if that is known */
    GeneralKey truth;
    bool knows_truth;

    Stage stage;
    CipherKey guess; /* of the frequency attack, and by hand; its locks hold in every stage */
    bool guessed_by_hand;

    Race *race; /* in STAGE_CHAIN */
    RaceSettings chain;
    guint memory;
    bool playing;
    guint64 owed; /* proposals that were asked for and are still to be made */
    guint speed;  /* proposals a second, or SPEED_ADAPTIVE */

    GPtrArray *known; /* words, and a final NULL */
    Job *search_job, *corpus_job;
    SearchTask *search;       /* while search_job runs */
    bool solves_after_corpus; /* S came while the book was being counted */
    char *path_after_corpus;  /* a message that waits for its alphabet */
    Decipherment *solution;   /* in STAGE_SEARCH */
    bool solved;              /* the search has ended */
    guint rival;              /* 0 shows the solution itself */

    GeneralKey previous; /* what was shown before the last change */
    int selected;        /* the symbol whose letter is being typed, or NO_SYMBOL */
    bool shows_why, shows_cipher, marks_wrong;
    LineBreaks lines;
    GArray *targets; /* of SymbolTarget, for the mouse */
    Area corner;     /* of the pane, when those were noted */
} Workbench;

Workbench *workbench_new(App *app);
void workbench_free(Workbench *self);

static inline const Alphabet *workbench_alphabet(const Workbench *self)
{
    return language_alphabet(self->language);
}

static inline Ciphertext workbench_ciphertext(const Workbench *self)
{
    return (Ciphertext){self->message, self->language};
}

/* Proposals a second just now. */
guint workbench_speed(const Workbench *self);

/* Whether the chain plays too fast to show each proposal. */
static inline bool workbench_is_rushing(const Workbench *self)
{
    return self->playing && workbench_speed(self) > 10;
}

/* What each runner of the race can do in about 5 ms. */
guint workbench_frame_proposals(const Workbench *self);

/* Whether the message is so short that the chain's best key is often not the true one. */
bool workbench_is_too_short(const Workbench *self);

/* The leading runner of the race. */
static inline const Sampler *workbench_sampler(const Workbench *self)
{
    return &race_standing(self->race)->runner[race_leader(self->race)];
}

/* The key on show. */
GeneralKey workbench_key(const Workbench *self);

/* The same as a simple substitution, with the user's locks. */
CipherKey workbench_simple_key(const Workbench *self);

/* The word starts of the reading on show, or NULL. */
const bool *workbench_word_starts(const Workbench *self);

/* Each of these leaves everything as it was if it fails. */

/* Loads a ciphertext. `substitution` is what made it, or NULL. */
bool workbench_load(Workbench *self, const char *name, const char *text,
                    const Substitution *substitution, GError **error);
bool workbench_open(Workbench *self, const char *path, GError **error);
bool workbench_set_language(Workbench *self, const Language *language, GError **error);

/* Takes a layout of the text and a language that it fits, keeps what locks it can, and goes back to
 * the frequency attack. */
void workbench_adopt(Workbench *self, const Message *message, const Language *language);

void workbench_set_substitution(Workbench *self, const Substitution *substitution);
void workbench_set_epsilon(Workbench *self, double epsilon);

void workbench_attack_frequencies(Workbench *self);

/* Starts the chains from random keys. */
void workbench_start_chain(Workbench *self);

/* Starts them if need be, and makes that many proposals unless they end first. */
void workbench_advance(Workbench *self, guint64 proposals);

/* The same, but what is too much for one frame is owed, and made by later calls. */
void workbench_hurry(Workbench *self, guint64 proposals);

/* Shows this key in place of the one on show, and takes its locks. */
void workbench_edit_key(Workbench *self, const CipherKey *key);

/* Background work, in jobs.c. */

void workbench_solve(Workbench *self);
void workbench_stop_search(Workbench *self);

/* Shows the search's best reading so far, if it has a new one. */
void workbench_poll_search(Workbench *self);

void workbench_count_corpus(Workbench *self, const char *path);
