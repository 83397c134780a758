#include "cipher/pairs.h"

#include <math.h>

/* How much less a pair scores, on average, in the text of an author unlike those counted. */
#define STYLE_MARGIN 0.15

PairCounts *pair_counts_of_text(const char *text, const Alphabet *alphabet, Spacing spacing)
{
    PairCounts *counts = g_new0(PairCounts, 1);
    counts->alphabet = *alphabet;
    counts->spacing = spacing;
    g_autoptr(GByteArray) letters = alphabet_spell(alphabet, text, spacing);
    for (guint i = 1; i < letters->len; i++)
        counts->count[letters->data[i - 1]][letters->data[i]]++;
    return counts;
}

guint64 pair_counts_row(const PairCounts *counts, guint letter)
{
    guint64 total = 0;
    for (guint next = 0; next < pair_counts_size(counts); next++)
        total += counts->count[letter][next];
    return total;
}

static int compare_pairs(gconstpointer a, gconstpointer b)
{
    guint64 first = ((const LetterPair *)a)->count, second = ((const LetterPair *)b)->count;
    return (first < second) - (first > second);
}

GArray *pair_counts_ranked(const PairCounts *counts)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(LetterPair));
    for (guint from = 0; from < pair_counts_size(counts); from++)
        for (guint to = 0; to < pair_counts_size(counts); to++) {
            LetterPair pair = {(guint8)from, (guint8)to, counts->count[from][to]};
            if (pair.count > 0)
                g_array_append_val(pairs, pair);
        }
    g_array_sort(pairs, compare_pairs);
    return pairs;
}

void pair_counts_fraction(const PairCounts *counts, const fmpq_t epsilon, guint from, guint to,
                          fmpq_t probability)
{
    fmpq_t total;
    fmpq_init(total);
    fmpq_mul_ui(total, epsilon, pair_counts_size(counts));
    fmpq_add_ui(total, total, pair_counts_row(counts, from));
    fmpq_add_ui(probability, epsilon, counts->count[from][to]);
    if (fmpq_is_zero(total))
        fmpq_set_si(probability, from == to, 1);
    else
        fmpq_div(probability, probability, total);
    fmpq_clear(total);
}

double pair_matrix_probability(const PairMatrix *matrix, guint from, guint to)
{
    const PairCounts *counts = &matrix->counts;
    double total =
        (double)pair_counts_row(counts, from) + matrix->epsilon * pair_counts_size(counts);
    return total > 0 ? ((double)counts->count[from][to] + matrix->epsilon) / total : from == to;
}

PairMatrix *pair_matrix_new(const PairCounts *counts, double epsilon)
{
    PairMatrix *matrix = g_new0(PairMatrix, 1);
    matrix->counts = *counts;
    matrix->epsilon = epsilon;
    for (guint from = 0; from < pair_counts_size(counts); from++)
        for (guint to = 0; to < pair_counts_size(counts); to++)
            matrix->log[from][to] = log(pair_matrix_probability(matrix, from, to));
    return matrix;
}

double pair_matrix_score(const PairMatrix *matrix, const Message *message, const CipherKey *key)
{
    double score = 0;
    for (size_t i = 1; i < message->length; i++)
        score += matrix->log[key->plain[message->text[i - 1]]][key->plain[message->text[i]]];
    return score;
}

bool pair_matrix_is_typical(const PairMatrix *matrix, size_t length, double score)
{
    const PairCounts *counts = &matrix->counts;
    double sum = 0, total = 0;
    for (guint from = 0; from < pair_counts_size(counts); from++)
        for (guint to = 0; to < pair_counts_size(counts); to++)
            if (counts->count[from][to] > 0) {
                sum += (double)counts->count[from][to] * matrix->log[from][to];
                total += (double)counts->count[from][to];
            }
    return total > 0 && score >= (sum / total - STYLE_MARGIN) * (double)(length - 1);
}

void frequency_attack(CipherKey *key, const Message *message, const PairCounts *counts)
{
    guint8 slots[ALPHABET_MAX];
    guint count = cipher_key_free_slots(key, slots);
    guint64 seen[ALPHABET_MAX], expected[ALPHABET_MAX];
    for (guint i = 0; i < count; i++) {
        seen[i] = message->frequency[slots[i]];
        expected[i] = pair_counts_row(counts, key->plain[slots[i]]);
    }
    guint8 letter_of_rank[ALPHABET_MAX], rank_of_slot[ALPHABET_MAX];
    for (guint i = 0; i < count; i++) {
        guint slot_rank = 0, letter_rank = 0;
        guint8 letter = key->plain[slots[i]];
        for (guint j = 0; j < count; j++) {
            slot_rank += seen[j] > seen[i] || (seen[j] == seen[i] && j < i);
            letter_rank += expected[j] > expected[i] ||
                           (expected[j] == expected[i] && key->plain[slots[j]] < letter);
        }
        rank_of_slot[i] = (guint8)slot_rank;
        letter_of_rank[letter_rank] = letter;
    }
    for (guint i = 0; i < count; i++)
        key->plain[slots[i]] = letter_of_rank[rank_of_slot[i]];
}
