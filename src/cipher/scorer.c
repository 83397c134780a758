#include "cipher/scorer.h"

#include "cipher/kinds/letters.h"
#include "cipher/kinds/substitution.h"

#define DEAREST_LETTER NATS(-LEAST_LOG_FACTOR)
#define STOP_COST NATS(3) /* about one word in twenty ends a sentence */

/* An extract is the opening, and each later block that holds a symbol seldom seen so far. */
#define EXTRACT_OPENING 768
#define EXTRACT_BLOCK 32
#define EXTRACT_OCCURRENCES 6

struct Scorer {
    Ciphertext ciphertext;
    Message extract; /* owns only its text, if there is one */
    const PairMatrix *matrix;
    Textbook *textbook;
    const Grams *grams;
    guint memory;
    guint8 *letters; /* room for a reading */
};

guint longest_memory(Ciphertext ciphertext)
{
    return MIN(ciphertext_grams(ciphertext)->order, MEMORY_LONGEST);
}

static Message extract_of(const Message *message)
{
    size_t seen[G_MAXUINT8 + 1] = {0};
    GByteArray *text = g_byte_array_new();
    for (size_t start = 0; start < message->length; start += EXTRACT_BLOCK) {
        const guint8 *block = message->text + start;
        guint length = (guint)MIN(EXTRACT_BLOCK, message->length - start);
        bool is_needed = start < EXTRACT_OPENING;
        for (guint i = 0; i < length; i++)
            is_needed |= seen[block[i]] < EXTRACT_OCCURRENCES;
        if (!is_needed)
            continue;
        g_byte_array_append(text, block, length);
        for (guint i = 0; i < length; i++)
            seen[block[i]]++;
    }
    Message extract = *message;
    extract.length = extract.piece_count = text->len;
    extract.pieces = NULL;
    extract.letter_count = text->len - seen[SYMBOL_BREAK];
    memcpy(extract.frequency, seen, sizeof extract.frequency);
    extract.text = g_byte_array_free(text, FALSE);
    return extract;
}

Scorer *scorer_new(Ciphertext ciphertext, const GeneralKey *form, const PairMatrix *matrix,
                   guint memory)
{
    Scorer *scorer = g_new0(Scorer, 1);
    scorer->ciphertext = ciphertext;
    scorer->matrix = matrix;
    scorer->grams = ciphertext_grams(ciphertext);
    scorer->memory = CLAMP(memory, MEMORY_PAIRS, longest_memory(ciphertext));
    if (form->kind == &substitution_kind && !form->reversed && memory == MEMORY_PAIRS) {
        scorer->textbook = textbook_new(ciphertext.message, matrix);
    } else if (form->period == 0) {
        scorer->extract = extract_of(ciphertext.message);
        scorer->ciphertext.message = &scorer->extract;
    }
    scorer->letters = g_malloc(scorer->ciphertext.message->piece_count);
    return scorer;
}

void scorer_free(Scorer *scorer)
{
    g_free(scorer->extract.text);
    g_free(scorer->textbook);
    g_free(scorer->letters);
    g_free(scorer);
}

Ciphertext scorer_ciphertext(const Scorer *scorer)
{
    return scorer->ciphertext;
}

guint scorer_memory(const Scorer *scorer)
{
    return scorer->memory;
}

const Textbook *scorer_textbook(const Scorer *scorer)
{
    return scorer->textbook;
}

static double score_pairs(const Scorer *scorer, size_t length, double *logs)
{
    double sum = 0;
    for (size_t i = 1; i < length; i++) {
        double factor = scorer->matrix->log[scorer->letters[i - 1]][scorer->letters[i]];
        sum += factor;
        if (logs)
            logs[i] = factor;
    }
    return sum;
}

/* A letter that has passed out of the memory becomes a blank. The grams have no blank for a space,
 * so that is remembered; nor have they a full stop, so it counts with its space as one gap. */
static inline double score_runs(const Scorer *scorer, size_t length, double *logs)
{
    const Grams grams = *scorer->grams;
    const guint8 *letters = scorer->letters;
    const guint8 space = alphabet_space(&scorer->matrix->counts.alphabet), stop = space + 1;
    const guint32 gap = space + 1U;
    const guint fades_at = 8 * scorer->memory, leaves_at = 8 * grams.order;
    guint32 faded_place = 1;
    for (guint i = 0; i < scorer->memory; i++)
        faded_place *= grams.radix;

    guint32 index = scorer->ciphertext.message->spacing == SPACING_NONE ? GRAM_BLANK : gap;
    guint64 digits = index; /* a byte each, the latest lowest */
    gint64 sum = 0;
    for (size_t i = 0; i < length; i++) {
        bool follows_stop = i > 0 && letters[i - 1] == stop;
        Cost cost = 0;
        if (!follows_stop || letters[i] != space) {
            guint32 digit = MIN(letters[i], space) + 1U;
            digits = digits << 8 | digit;
            guint32 fading = digits >> fades_at & 0xff, leaving = digits >> leaves_at & 0xff;
            index = index * grams.radix + digit - (fading == gap ? 0 : fading * faded_place) -
                    (leaving == gap ? gap * grams.size : 0);
            cost = grams.costs[index] + (letters[i] == stop ? STOP_COST : 0);
            cost = follows_stop ? DEAREST_LETTER : MIN(cost, DEAREST_LETTER);
        }
        sum += cost;
        if (logs)
            logs[i] = -(double)cost / COST_PER_NAT;
    }
    return -(double)sum / COST_PER_NAT;
}

static double score_reading(const Scorer *scorer, const GeneralKey *key)
{
    if (scorer->textbook) {
        CipherKey simple = cipher_key_of(key, scorer->ciphertext);
        PairScore score = textbook_score(scorer->textbook, &simple);
        return score.impossible > 0 ? -(double)INFINITY : score.possible;
    }
    size_t length = key->kind->read(key, scorer->ciphertext, scorer->letters);
    return scorer->memory == MEMORY_PAIRS ? score_pairs(scorer, length, NULL)
                                          : score_runs(scorer, length, NULL);
}

double scorer_score(const Scorer *scorer, const GeneralKey *key)
{
    return score_reading(scorer, key) +
           (key->kind->log_weight ? key->kind->log_weight(key, scorer->ciphertext) : 0);
}

bool scorer_is_typical(const Scorer *scorer, const GeneralKey *key, double margin)
{
    return pair_matrix_is_typical(scorer->matrix, scorer->ciphertext.message->length,
                                  score_reading(scorer, key) - margin);
}

GArray *scorer_factors(const Scorer *scorer, const GeneralKey *key, size_t most)
{
    bool has_pairs = scorer->memory == MEMORY_PAIRS;
    size_t length = key->kind->read(key, scorer->ciphertext, scorer->letters);
    length = MIN(length, most + has_pairs);
    g_autofree double *logs = g_new(double, length);
    if (has_pairs)
        score_pairs(scorer, length, logs);
    else
        score_runs(scorer, length, logs);
    GArray *factors = g_array_new(FALSE, FALSE, sizeof(GramFactor));
    for (size_t i = has_pairs; i < length; i++) {
        GramFactor factor = {.count = (guint8)MIN(i + 1, scorer->memory), .log = logs[i]};
        memcpy(factor.letters, scorer->letters + i + 1 - factor.count, factor.count);
        g_array_append_val(factors, factor);
    }
    return factors;
}

static bool are_alike(const GramFactor *a, const GramFactor *b)
{
    return a->log == b->log && a->count == b->count &&
           memcmp(a->letters, b->letters, a->count) == 0;
}

static guint hash_change(gconstpointer data)
{
    const FactorChange *change = data;
    guint hash = 0;
    for (guint i = 0; i < change->before.count; i++)
        hash = (hash * 67 + change->before.letters[i]) * 67 + change->after.letters[i];
    return hash;
}

static gboolean changes_are_alike(gconstpointer a, gconstpointer b)
{
    const FactorChange *first = a, *second = b;
    return are_alike(&first->before, &second->before) && are_alike(&first->after, &second->after);
}

static int compare_changes(gconstpointer a, gconstpointer b)
{
    double first = fabs(((const FactorChange *)a)->change);
    double second = fabs(((const FactorChange *)b)->change);
    return (first < second) - (first > second);
}

static void count_change(FactorChange *change, size_t count)
{
    change->count += count;
    if (change->after.log != change->before.log)
        change->change += (double)count * (change->after.log - change->before.log);
}

/* From the message's own pairs, which is quick however long it is. */
static GArray *pair_changes(const Scorer *scorer, const GeneralKey *before, const GeneralKey *after)
{
    CipherKey old = cipher_key_of(before, scorer->ciphertext);
    CipherKey new = cipher_key_of(after, scorer->ciphertext);
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(FactorChange));
    for (guint a = 0; a < G_N_ELEMENTS(old.plain); a++)
        for (guint b = 0; b < G_N_ELEMENTS(old.plain); b++) {
            size_t count =
                (a < old.symbols || a == SYMBOL_BREAK) && (b < old.symbols || b == SYMBOL_BREAK)
                    ? textbook_count(scorer->textbook, a, b)
                    : 0;
            FactorChange pair = {.before = {{old.plain[a], old.plain[b]}, MEMORY_PAIRS, 0},
                                 .after = {{new.plain[a], new.plain[b]}, MEMORY_PAIRS, 0}};
            if (count == 0 || are_alike(&pair.before, &pair.after))
                continue;
            pair.before.log = scorer->matrix->log[old.plain[a]][old.plain[b]];
            pair.after.log = scorer->matrix->log[new.plain[a]][new.plain[b]];
            count_change(&pair, count);
            g_array_append_val(changes, pair);
        }
    return changes;
}

static GArray *factor_changes(const Scorer *scorer, const GeneralKey *before,
                              const GeneralKey *after)
{
    size_t length = scorer->ciphertext.message->piece_count;
    g_autoptr(GArray) old = scorer_factors(scorer, before, length);
    g_autoptr(GArray) new = scorer_factors(scorer, after, length);
    guint count = MIN(old->len, new->len);
    /* It has all its room at once, so that its elements stay where the table has them. */
    GArray *changes = g_array_sized_new(FALSE, FALSE, sizeof(FactorChange), count);
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_change, changes_are_alike);
    for (guint i = 0; i < count; i++) {
        FactorChange one = {.before = g_array_index(old, GramFactor, i),
                            .after = g_array_index(new, GramFactor, i)};
        if (are_alike(&one.before, &one.after))
            continue;
        FactorChange *all = g_hash_table_lookup(seen, &one);
        if (!all) {
            g_array_append_val(changes, one);
            all = &g_array_index(changes, FactorChange, changes->len - 1);
            g_hash_table_add(seen, all);
        }
        count_change(all, 1);
    }
    return changes;
}

GArray *scorer_changes(const Scorer *scorer, const GeneralKey *before, const GeneralKey *after)
{
    GArray *changes = (scorer->textbook ? pair_changes : factor_changes)(scorer, before, after);
    g_array_sort(changes, compare_changes);
    return changes;
}

bool general_keys_are_equal(const GeneralKey *a, const GeneralKey *b)
{
    return memcmp(a->meaning, b->meaning, sizeof a->meaning) == 0 &&
           memcmp(a->places, b->places, sizeof a->places) == 0 && a->kind == b->kind &&
           a->period == b->period && a->variant == b->variant && a->reversed == b->reversed;
}

size_t readings_differ(const GeneralKey *a, const GeneralKey *b, Ciphertext ciphertext)
{
    g_autofree guint8 *first = g_malloc0(ciphertext.message->piece_count);
    g_autofree guint8 *second = g_malloc0(ciphertext.message->piece_count);
    size_t length = a->kind->read(a, ciphertext, first), count = 0;
    b->kind->read(b, ciphertext, second);
    for (size_t i = 0; i < length; i++)
        count += first[i] != second[i];
    return count;
}
