/* From the best trial to an answer, and how far to trust it. */
#include "cipher/kinds/plaintext.h"
#include "cipher/kinds/transposition.h"
#include "cipher/kinds/vigenere.h"
#include "cipher/search/flaws.h"
#include "cipher/search/score.h"
#include "cipher/search/trial.h"
#include "cipher/search/verdict.h"

#define CONFIDENT_EVIDENCE 12

/* A key that cannot choose each letter freely may be trusted on a long text of names and jargon. */
#define AMPLE_EVIDENCE 200
#define AMPLE_FLUENCY 0.52

#define TURNED_LENGTH 2000 /* of the text whose words are tried from last to first */
#define CLEARLY_BACKWARDS NATS(8)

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
    Puzzle plain = plain_puzzle(&trial->key, trial->ciphertext);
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
static void weigh_rivals(Decipherment *solution, const Trials *trials)
{
    const Trial *best = trials->best;
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    g_ptr_array_extend(ranked, trials->all, NULL, NULL);
    g_ptr_array_sort(ranked, compare_gains);
    double right = 0, total = exp(fmin(trials->rival_gain - best->gain, 0) / VERDICT_TEMPERATURE);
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

static bool is_fluent(const Trial *trial)
{
    const GeneralKey *key = &trial->key;
    bool is_rigid = key->kind == &vigenere_kind ||
                    (key->kind == &transposition_kind && !(key->variant & ROUTE_SUBSTITUTES));
    return trial->fluency >=
           (is_rigid && trial->evidence >= AMPLE_EVIDENCE ? AMPLE_FLUENCY : CONFIDENT_FLUENCY);
}

/* Whether the words read better from last to first, as when each was reversed on its own. */
static bool runs_backwards(const Puzzle *plain)
{
    Passage head = {plain->sample.text, MIN(plain->sample.length, TURNED_LENGTH), false};
    g_auto(Passage) turned = {g_memdup2(head.text, head.length), head.length, false};
    letters_reverse(turned.text, turned.length);
    for (size_t from = 0, to = 0; from < turned.length; from = ++to) {
        while (to < turned.length && turned.text[to] != SYMBOL_BREAK)
            to++;
        letters_reverse(turned.text + from, to - from);
    }
    return plain_cost(plain, &turned) + CLEARLY_BACKWARDS < plain_cost(plain, &head);
}

static void find_doubt(Decipherment *solution, const Trial *best)
{
    const GeneralKey *key = &best->key;
    Puzzle plain = plain_puzzle(key, best->ciphertext);
    g_auto(Passage) whole = plain.sample;
    const char *flaw = reading_flaw(&plain, &whole, &plain.start, 0);
    solution->doubt = DOUBT_FOREIGN;
    if (key->reversed && plain.spaced && best->evidence > 0 && runs_backwards(&plain)) {
        solution->reason = g_strdup("the words read better from last to first, as if each was "
                                    "reversed on its own");
    } else if (!is_fluent(best)) {
        solution->reason = g_strdup_printf("the result does not read like %s; it may be in another "
                                           "language, or another kind of cipher",
                                           language_name(plain.language));
    } else if (flaw) {
        solution->reason = g_strdup(flaw);
    } else if (key->kind == &transposition_kind && route_is_keyed(key) &&
               (key->variant & PATTERN_MASK) == PATTERN_ROWS) {
        solution->reason = g_strdup("only a few letters at each seam show the order of its parts");
    } else if (best->evidence < CONFIDENT_EVIDENCE || solution->probability < CONFIDENT_CHANCE) {
        solution->doubt = DOUBT_TOO_SHORT;
        solution->reason = g_strdup("the message is too short to rule out other readings");
    } else {
        solution->doubt = DOUBT_NONE;
    }
}

Decipherment *trials_verdict(const Trials *trials)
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
    weigh_rivals(solution, trials);
    find_doubt(solution, best);
    return solution;
}
