#include "tui/panes/cipher/workbench.h"

#include "base/file.h"
#include "base/shipped.h"
#include "tui/panes/cipher/panels.h"

#define USUAL_SEED 1

/* With fewer letters than these, one run in five or more ends on a wrong reading. */
#define FEWEST_SPACED_LETTERS 45
#define FEWEST_UNSPACED_LETTERS 80

/* To highlight more symbols than this would point at nothing. */
#define MOST_HIGHLIGHTED 6

/* The shipped messages, with the keys that made them. The first opens the pane. */
static const struct {
    const char *path, *key;
    Spacing spacing;
} demonstrations[] = {
    {SHIPPED_PREFIX "examples/lighthouse.cipher", "xfgnuqetiayrmosbvpwcjdhlzk", SPACING_KEPT},
    {SHIPPED_PREFIX "examples/prison.cipher", "r.hvkzc_uebymqtaigolxdpfsnwj", SPACING_SCRAMBLED},
};

static void forget_lines(Workbench *self)
{
    g_clear_pointer(&self->lines.starts, g_array_unref);
}

static void leave_stage(Workbench *self, Stage next)
{
    g_clear_pointer(&self->race, race_free);
    g_clear_pointer(&self->solution, decipherment_free);
    forget_lines(self);
    self->owed = 0;
    self->stage = next;
}

/* So that the pane has something to show even where the language tables are missing. */
static void open_without_tables(Workbench *self)
{
    g_autoptr(GBytes) verse = shipped_read(SHIPPED_PREFIX "examples/lyrics.txt");
    self->language = language_learn("lyrics.txt", g_bytes_get_data(verse, NULL), NULL, NULL);
    self->language_chosen = true;
    workbench_open(self, demonstrations[0].path, NULL);
}

Workbench *workbench_new(App *app)
{
    const Settings *settings = app_settings(app);
    Workbench *self = g_new(Workbench, 1);
    *self = (Workbench){
        .app = app,
        .epsilon = PAIRS_DEFAULT_EPSILON,
        .chain = {.temperature = TEMPERATURE_LADDER,
                  .runners = 1,
                  .seed = settings->seed_given ? settings->seed : USUAL_SEED},
        .memory = MEMORY_LONGEST,
        .known = g_ptr_array_new_with_free_func(g_free),
        .selected = NO_SYMBOL,
        .shows_cipher = true,
        .marks_wrong = true,
        .targets = g_array_new(FALSE, FALSE, sizeof(SymbolTarget)),
    };
    g_autoptr(GError) error = NULL;
    if (!workbench_open(self, demonstrations[0].path, &error)) {
        open_without_tables(self);
    } else if (settings->language) {
        g_autoptr(Language) language = language_open(settings->language, &error);
        if (language)
            workbench_set_language(self, language, &error);
    }
    if (error)
        app_complain(app, error);
    if (settings->corpus)
        workbench_count_corpus(self, settings->corpus);
    return self;
}

void workbench_free(Workbench *self)
{
    workbench_stop_search(self);
    job_drop(&self->corpus_job);
    leave_stage(self, STAGE_FREQUENCY);
    g_clear_pointer(&self->message, message_unref);
    g_clear_pointer(&self->language, language_unref);
    g_ptr_array_unref(self->known);
    g_array_unref(self->targets);
    g_free(self->name);
    g_free(self->text);
    g_free(self->matrix);
    g_free(self->path_after_corpus);
    g_free(self->substitution);
    g_free(self);
}

guint workbench_speed(const Workbench *self)
{
    return self->speed != SPEED_ADAPTIVE ? self->speed : self->race ? race_pace(self->race) : 1;
}

guint workbench_frame_proposals(const Workbench *self)
{
    const Scorer *scorer = race_scorer(self->race);
    size_t length = scorer_ciphertext(scorer).message->length;
    /* On pairs an accepted swap takes the longest; else each proposal reads every letter. */
    bool accepts_often = self->chain.rule == RULE_FAIR_COIN || self->chain.temperature > 1;
    size_t proposals = !scorer_textbook(scorer)             ? 500000 / (length + 30)
                       : workbench_sampler(self)->rungs > 1 ? 3000
                       : accepts_often                      ? 7000
                                                            : 24000;
    return (guint)MAX(1, proposals / self->chain.runners);
}

bool workbench_is_too_short(const Workbench *self)
{
    return !self->guess.locked &&
           self->message->letter_count < (self->message->spacing == SPACING_KEPT
                                              ? FEWEST_SPACED_LETTERS
                                              : FEWEST_UNSPACED_LETTERS);
}

GeneralKey workbench_key(const Workbench *self)
{
    if (self->race)
        return workbench_sampler(self)->rung[0].key;
    if (self->solution)
        return general_key_of(self->rival ? &self->solution->rivals[self->rival - 1].key
                                          : &self->solution->key);
    return general_key_of(&self->guess);
}

CipherKey workbench_simple_key(const Workbench *self)
{
    GeneralKey key = workbench_key(self);
    key.locked = self->guess.locked;
    return cipher_key_of(&key, workbench_ciphertext(self));
}

const bool *workbench_word_starts(const Workbench *self)
{
    return self->solution ? self->solution->word_starts : NULL;
}

static void find_truth(Workbench *self)
{
    const Substitution *made = self->substitution;
    CipherKey truth;
    self->knows_truth = made &&
                        memcmp(&made->alphabet, workbench_alphabet(self), sizeof(Alphabet)) == 0 &&
                        substitution_key(made, self->message, &truth);
    if (self->knows_truth)
        self->truth = general_key_of(&truth);
}

void workbench_set_substitution(Workbench *self, const Substitution *substitution)
{
    g_free(self->substitution);
    self->substitution = g_memdup2(substitution, sizeof *substitution);
    find_truth(self);
}

static void make_matrix(Workbench *self)
{
    g_free(self->matrix);
    self->matrix =
        pair_matrix_new(language_pairs(self->language, self->message->spacing), self->epsilon);
}

void workbench_adopt(Workbench *self, const Message *message, const Language *language)
{
    g_autoptr(Message) old_message = self->message;
    g_autoptr(Language) old_language = self->language;
    g_autofree char *locks = self->guess.locked ? cipher_key_format_locks(&self->guess, old_message,
                                                                          workbench_alphabet(self))
                                                : g_strdup("");
    self->message = message_ref(message);
    self->language = language_ref(language);
    leave_stage(self, STAGE_FREQUENCY);
    make_matrix(self);
    find_truth(self);
    self->selected = NO_SYMBOL;
    self->guess = cipher_key_new(message, workbench_alphabet(self));
    cipher_key_lock(&self->guess, message, workbench_alphabet(self), locks, NULL);
    workbench_attack_frequencies(self);
}

/* The likeliest layout, in the language of the text's own letters or else in any that it fits. */
static Language *guess_language(const char *text, Message **message, GError **error)
{
    const ShippedLanguage *likeliest = language_by_letters(text);
    g_autoptr(GError) first_error = NULL;
    for (size_t i = 0; i <= SHIPPED_LANGUAGE_COUNT; i++) {
        const ShippedLanguage *shipped = i == 0 ? likeliest : &shipped_languages[i - 1];
        Alphabet alphabet;
        if (shipped && alphabet_from_letters(shipped->letters, &alphabet, NULL) &&
            (*message = message_parse(text, &alphabet, first_error ? NULL : &first_error)))
            return language_open(shipped->code, error);
    }
    g_propagate_error(error, g_steal_pointer(&first_error));
    return NULL;
}

bool workbench_load(Workbench *self, const char *name, const char *text,
                    const Substitution *substitution, GError **error)
{
    g_autoptr(Message) message = NULL;
    g_autoptr(Language) language = self->language_chosen ? language_ref(self->language)
                                                         : guess_language(text, &message, error);
    if (!language)
        return false;
    if (substitution || !message) {
        g_clear_pointer(&message, message_unref);
        message = substitution ? message_parse_as(text, substitution->spacing, error)
                               : message_parse(text, language_alphabet(language), error);
    }
    if (!message || !message_fits(message, language_alphabet(language), error))
        return false;

    workbench_stop_search(self);
    g_clear_pointer(&self->path_after_corpus, g_free);
    g_free(self->name);
    g_free(self->text);
    g_free(self->substitution);
    self->name = g_strdup(name);
    self->text = g_strdup(text);
    self->substitution = substitution ? g_memdup2(substitution, sizeof *substitution) : NULL;
    self->layout_chosen = substitution != NULL;
    self->playing = false;
    self->guess.locked = 0;
    self->lines.first = 0;
    g_ptr_array_set_size(self->known, 0);
    g_ptr_array_add(self->known, NULL);
    workbench_adopt(self, message, language);
    return true;
}

bool workbench_open(Workbench *self, const char *path, GError **error)
{
    Substitution substitution;
    Alphabet english;
    bool is_known = false;
    for (size_t i = 0; i < G_N_ELEMENTS(demonstrations); i++)
        is_known |= g_str_equal(path, demonstrations[i].path) &&
                    alphabet_from_letters(shipped_languages[0].letters, &english, NULL) &&
                    substitution_parse(demonstrations[i].key, &english, demonstrations[i].spacing,
                                       &substitution, NULL);
    g_autoptr(GBytes) bytes =
        file_read_text(path, is_known ? NULL : app_settings(self->app)->encoding, error);
    if (!bytes)
        return false;
    g_autofree char *name = g_path_get_basename(file_display_name(path));
    if (workbench_load(self, name, g_bytes_get_data(bytes, NULL), is_known ? &substitution : NULL,
                       self->corpus_job ? NULL : error))
        return true;
    /* The book that is being counted may have a larger alphabet. */
    if (self->corpus_job) {
        g_free(self->path_after_corpus);
        self->path_after_corpus = g_strdup(path);
        return true;
    }
    g_prefix_error(error, "%s: ", name);
    return false;
}

bool workbench_set_language(Workbench *self, const Language *language, GError **error)
{
    const Alphabet *alphabet = language_alphabet(language);
    g_autoptr(Message) message = message_fits(self->message, alphabet, NULL)
                                     ? message_ref(self->message)
                                     : message_parse(self->text, alphabet, error);
    if (!message)
        return false;
    workbench_stop_search(self);
    self->language_chosen = true;
    workbench_adopt(self, message, language);
    return true;
}

void workbench_set_epsilon(Workbench *self, double epsilon)
{
    workbench_stop_search(self);
    leave_stage(self, STAGE_CHAIN);
    self->epsilon = epsilon;
    make_matrix(self);
    workbench_start_chain(self);
}

void workbench_attack_frequencies(Workbench *self)
{
    leave_stage(self, STAGE_FREQUENCY);
    frequency_attack(&self->guess, self->message, &self->matrix->counts);
    self->guessed_by_hand = false;
    self->previous = workbench_key(self);
}

void workbench_start_chain(Workbench *self)
{
    workbench_stop_search(self);
    leave_stage(self, STAGE_CHAIN);
    GeneralKey key = general_key_of(&self->guess);
    Scorer *scorer = scorer_new(workbench_ciphertext(self), key.kind, self->matrix, self->memory);
    self->race = race_new(scorer, &key, &self->chain);
    self->previous = workbench_key(self);
}

void workbench_advance(Workbench *self, guint64 proposals)
{
    if (!self->race)
        workbench_start_chain(self);
    const Standing *standing = race_standing(self->race);
    bool had_ended = standing->ending != ENDING_NONE;
    GeneralKey before[RACE_MAX_RUNNERS];
    for (guint i = 0; i < standing->count; i++)
        before[i] = standing->runner[i].rung[0].key;
    race_advance(self->race, proposals);
    self->previous = before[race_leader(self->race)];
    bool ends = standing->ending && !had_ended;
    self->playing &= !ends;
    self->owed = ends ? 0 : self->owed;
    guint changed = 0;
    const GeneralKey *key = &workbench_sampler(self)->rung[0].key;
    for (guint symbol = 0; symbol < self->message->symbol_count; symbol++)
        changed += self->previous.meaning[symbol] != key->meaning[symbol];
    if (ends || changed > MOST_HIGHLIGHTED)
        self->previous = workbench_key(self);
}

void workbench_hurry(Workbench *self, guint64 proposals)
{
    if (!self->race)
        workbench_start_chain(self);
    self->owed += proposals;
    guint64 now = MIN(self->owed, workbench_frame_proposals(self));
    self->owed -= now;
    workbench_advance(self, now);
}

void workbench_edit_key(Workbench *self, const CipherKey *key)
{
    CipherKey edited = *key;
    GeneralKey before = workbench_key(self), after = general_key_of(key);
    workbench_stop_search(self);
    if (self->stage == STAGE_SEARCH)
        leave_stage(self, STAGE_FREQUENCY);
    self->owed = 0;
    self->guess = edited;
    self->guessed_by_hand = true;
    if (self->race && self->chain.runners > 1)
        race_set_locks(self->race, &edited);
    else if (self->race)
        race_set_key(self->race, &after);
    self->previous = before;
}
