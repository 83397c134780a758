#include "cipher/search/trial.h"

#include "cipher/kinds/letters.h"
#include "cipher/kinds/plaintext.h"
#include "cipher/search/attempt.h"
#include "cipher/search/score.h"
#include "cipher/search/verdict.h"

#define JUDGED_END 1200 /* letters at each end of a long plaintext */

#define OTHER_KIND NATS(2) /* against any but a simple substitution */

#define CLEAR_EVIDENCE 25 /* nats */
#define CLEAR_FLUENCY 0.72
#define CONFIDENT_EVIDENCE 12

static void trial_free(void *data)
{
    Trial *trial = data;
    g_array_unref(trial->characters);
    g_free(trial);
}

Trials trials_new(const SearchOptions *options, Progress *progress)
{
    return (Trials){options, progress, g_ptr_array_new_with_free_func(trial_free), NULL};
}

void trials_clear(Trials *trials)
{
    g_ptr_array_unref(trials->all);
}

/* A puzzle whose sample is the key's plaintext, so that its start reads it. The caller clears the
 * sample. */
static Puzzle read_out(const GeneralKey *key, Ciphertext ciphertext)
{
    const Message *message = ciphertext.message;
    const Alphabet *alphabet = language_alphabet(ciphertext.language);
    Passage plain = {g_malloc(message->piece_count), 0, true};
    plain.length = key->kind->read(key, ciphertext, plain.text);
    passage_break_words(&plain, alphabet_space(alphabet), alphabet_stop(alphabet));
    return (Puzzle){.language = ciphertext.language,
                    .message = message,
                    .alphabet = alphabet,
                    .lexicon = &language_tables(ciphertext.language)->lexicon,
                    .grams = ciphertext_grams(ciphertext),
                    .spaced = message->spacing != SPACING_NONE,
                    .start = cipher_key_identity(alphabet),
                    .sample = plain};
}

static bool holds_phrases(const Puzzle *plain, const char *const *phrases)
{
    for (const char *const *phrase = phrases; phrase && *phrase; phrase++) {
        g_autoptr(GByteArray) wanted = alphabet_spell(plain->alphabet, *phrase, SPACING_NONE);
        g_autoptr(GByteArray) letters = g_byte_array_new();
        for (size_t i = 0; i < plain->sample.length; i++)
            if (plain->sample.text[i] != SYMBOL_BREAK)
                g_byte_array_append(letters, &plain->sample.text[i], 1);
        if (wanted->len == 0 || !memmem(letters->data, letters->len, wanted->data, wanted->len))
            return false;
    }
    return true;
}

static Cost price_text(const Puzzle *plain, const Passage *passage)
{
    return score_blend(score_letters(plain, passage, &plain->start, G_MAXUINT64),
                       score_words(plain, passage, &plain->start, NULL));
}

/* `noise` is that of the whole message, in nats. NULL if the reading cannot be right. */
static Trial *judge(const Trials *trials, const FoundKey *found, Ciphertext ciphertext,
                    double noise)
{
    const GeneralKey *key = &found->key;
    Puzzle plain = read_out(key, ciphertext);
    g_auto(Passage) whole = plain.sample;
    Passage *sample = &plain.sample;
    if (whole.length == 0 || !holds_phrases(&plain, trials->options->known))
        return NULL;
    if (whole.length > 2 * JUDGED_END) {
        memmove(sample->text + JUDGED_END, whole.text + whole.length - JUDGED_END, JUDGED_END);
        sample->length = 2 * JUDGED_END;
    }
    Cost text = price_text(&plain, sample);
    Unpadded bare = without_padding(sample->text, sample->length);
    if (bare.cost > 0 && key->kind->arrange)
        text = MIN(text, bare.cost + price_text(&plain, &(Passage){sample->text + bare.from,
                                                                   bare.length, true}));
    plain.noise = NATS(passage_noise(sample, plain.alphabet->count + plain.spaced));

    Trial *trial = g_new(Trial, 1);
    double log_score = -(double)text / COST_PER_NAT * (double)whole.length / (double)sample->length;
    double weight = key->kind->log_weight ? key->kind->log_weight(key, ciphertext) : 0;
    double saved = noise + log_score + weight, spent = (double)found->cost / COST_PER_NAT;
    *trial = (Trial){.key = *key,
                     .ciphertext = ciphertext,
                     .gain = saved - spent,
                     .evidence = saved * passage_freshness(sample) - spent,
                     .fluency = reading_fluency(&plain, &plain.start, text),
                     .log_score = log_score,
                     .characters = g_array_new(FALSE, FALSE, sizeof(gunichar))};
    for (size_t i = 0; i < sample->length; i++)
        if (sample->text[i] != SYMBOL_BREAK)
            g_array_append_val(trial->characters, plain.alphabet->character[sample->text[i]]);
    return trial;
}

void trials_run(Trials *trials, const KeyKind *kind, Ciphertext ciphertext, guint effort,
                Cost prior)
{
    if (effort >= kind->efforts || !kind->suspect(ciphertext))
        return;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(FoundKey));
    kind->solve(ciphertext, effort, trials->progress, found);
    const Message *message = ciphertext.message;
    Passage symbols = {message->text, message->length, true};
    double noise = found->len ? passage_noise(&symbols, puzzle_noise_kinds(message)) : 0;
    for (guint i = 0; i < found->len && !progress_is_cancelled(trials->progress); i++) {
        FoundKey *key = &g_array_index(found, FoundKey, i);
        key->cost += prior + OTHER_KIND;
        Trial *trial = judge(trials, key, ciphertext, noise);
        if (!trial)
            continue;
        g_ptr_array_add(trials->all, trial);
        if (!trials->best || trial->gain > trials->best->gain)
            trials->best = trial;
    }
}

bool trials_are_clear(const Trials *trials)
{
    const Trial *best = trials->best;
    return best && best->evidence >= CLEAR_EVIDENCE && best->fluency >= CLEAR_FLUENCY;
}

static size_t count_differences(const Trial *a, const Trial *b)
{
    size_t count = MAX(a->characters->len, b->characters->len);
    for (guint i = 0; i < MIN(a->characters->len, b->characters->len); i++)
        count -=
            g_array_index(a->characters, gunichar, i) == g_array_index(b->characters, gunichar, i);
    return count;
}

/* NULL unless the message has no spaces. The caller frees the flags. */
static bool *find_word_starts(const Trial *trial)
{
    if (trial->ciphertext.message->spacing != SPACING_NONE)
        return NULL;
    Puzzle plain = read_out(&trial->key, trial->ciphertext);
    g_auto(Passage) whole = plain.sample;
    bool *word_starts = g_new0(bool, whole.length);
    score_words(&plain, &whole, &plain.start, word_starts);
    return word_starts;
}

static char *write_out(const Trial *trial)
{
    g_autofree bool *word_starts = find_word_starts(trial);
    return general_key_plaintext(&trial->key, trial->ciphertext, word_starts);
}

static int compare_gains(const void *a, const void *b)
{
    double first = (*(const Trial *const *)a)->gain, second = (*(const Trial *const *)b)->gain;
    return (first < second) - (first > second);
}

static bool is_repeat(const GPtrArray *ranked, guint rank)
{
    for (guint i = 0; i < rank; i++)
        if (count_differences(ranked->pdata[i], ranked->pdata[rank]) == 0)
            return true;
    return false;
}

/* Sets the solution's probability and rivals. */
static void weigh_rivals(Decipherment *solution, const Trials *trials, double rival_gain)
{
    const Trial *best = trials->best;
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    g_ptr_array_extend(ranked, trials->all, NULL, NULL);
    g_ptr_array_sort(ranked, compare_gains);
    double right = 0, total = exp(fmin(rival_gain - best->gain, 0) / VERDICT_TEMPERATURE);
    for (guint rank = 0; rank < ranked->len; rank++) {
        const Trial *trial = ranked->pdata[rank];
        double weight = exp((trial->gain - best->gain) / VERDICT_TEMPERATURE);
        if (weight < 1e-5 || is_repeat(ranked, rank))
            continue;
        total += weight;
        right += count_differences(best, trial) * 10 <= best->characters->len ? weight : 0;
        if (rank > 0 && weight >= RIVAL_CHANCE && solution->rival_count < RIVALS_MAX &&
            solution->message->length <= RIVAL_MAX_LENGTH)
            solution->rivals[solution->rival_count++] =
                (Rival){solution->key, write_out(trial), weight};
    }
    for (guint i = 0; i < solution->rival_count; i++)
        solution->rivals[i].probability /= total;
    solution->probability = right / total;
}

Decipherment *trials_verdict(const Trials *trials, double rival_gain)
{
    const Trial *best = trials->best;
    const Message *message = best->ciphertext.message;
    const Language *language = best->ciphertext.language;
    Decipherment *solution = g_new(Decipherment, 1);
    *solution = (Decipherment){.language = language_ref(language),
                               .message = message_ref(message),
                               .general = best->key,
                               .word_starts = find_word_starts(best),
                               .log_score = best->log_score,
                               .key_name = best->key.kind->describe(&best->key, best->ciphertext)};
    solution->plaintext =
        general_key_plaintext(&best->key, best->ciphertext, solution->word_starts);
    if (message_fits(message, language_alphabet(language), NULL))
        solution->key = cipher_key_new(message, language_alphabet(language));
    weigh_rivals(solution, trials, rival_gain);
    if (best->fluency < CONFIDENT_FLUENCY) {
        solution->doubt = DOUBT_FOREIGN;
        solution->reason = g_strdup_printf("the result does not read like %s; it may be in another "
                                           "language, or another kind of cipher",
                                           language_name(language));
    } else if (best->evidence < CONFIDENT_EVIDENCE || solution->probability < CONFIDENT_CHANCE) {
        solution->doubt = DOUBT_TOO_SHORT;
        solution->reason = g_strdup("the message is too short to rule out other readings");
    }
    return solution;
}
