#include "tui/panes/cipher/workbench.h"

#include "base/file.h"
#include "base/shipped.h"
#include "tui/panes/cipher/panels.h"

/* With this seed the opening demonstration takes about twenty seconds at the default speed. */
#define DEFAULT_SEED 94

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
        .runners = 1,
        .temperature = 1,
        .seed = settings->seed_given ? settings->seed : DEFAULT_SEED,
        .speed = SPEED_DEFAULT,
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

const CipherKey *workbench_key(const Workbench *self)
{
    if (self->race)
        return &race_standing(self->race)->runner[race_leader(self->race)].key;
    if (self->solution)
        return self->rival ? &self->solution->rivals[self->rival - 1].key : &self->solution->key;
    return &self->guess;
}

const bool *workbench_word_starts(const Workbench *self)
{
    return self->solution ? self->solution->word_starts : NULL;
}

static void find_truth(Workbench *self)
{
    const Substitution *made = self->substitution;
    self->knows_truth = made &&
                        memcmp(&made->alphabet, workbench_alphabet(self), sizeof(Alphabet)) == 0 &&
                        substitution_key(made, self->message, &self->truth);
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
    self->previous = self->guess;
}

void workbench_start_chain(Workbench *self)
{
    workbench_stop_search(self);
    leave_stage(self, STAGE_CHAIN);
    /* The seed alone decides the start, not the frequency attack's guess. */
    CipherKey key = cipher_key_new(self->message, workbench_alphabet(self));
    cipher_key_take_locks(&key, &self->guess);
    self->race = race_new(self->message, self->matrix, &key, self->runners, self->seed);
    race_set_rule(self->race, self->rule, self->temperature);
    self->previous = *workbench_key(self);
}

void workbench_advance(Workbench *self, guint64 proposals)
{
    if (!self->race)
        workbench_start_chain(self);
    const Standing *standing = race_standing(self->race);
    bool had_ended = standing->ending != ENDING_NONE;
    Standing before = *standing;
    race_advance(self->race, proposals);
    self->previous = before.runner[race_leader(self->race)].key;
    bool ends = standing->ending && !had_ended;
    self->playing &= !ends;
    self->owed = ends ? 0 : self->owed;
    guint changed = 0;
    for (guint symbol = 0; symbol < self->previous.symbols; symbol++)
        changed += self->previous.plain[symbol] != workbench_key(self)->plain[symbol];
    if (ends || changed > MOST_HIGHLIGHTED)
        self->previous = *workbench_key(self);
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
    CipherKey edited = *key, before = *workbench_key(self);
    workbench_stop_search(self);
    if (self->stage == STAGE_SEARCH)
        leave_stage(self, STAGE_FREQUENCY);
    self->owed = 0;
    self->guess = edited;
    self->guessed_by_hand = true;
    if (self->race && self->runners > 1)
        race_set_locks(self->race, &edited);
    else if (self->race)
        race_set_key(self->race, &edited);
    self->previous = before;
}
