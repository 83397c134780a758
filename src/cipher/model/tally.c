#include "cipher/model/tally.h"

#include "text/ngrams.h"

#include <math.h>

/* Smoothing will take about this much from each count. A weight scales only what is left, or a pair
 * seen once in each of two texts would look as sure as one seen often. */
#define DISCOUNT 0.75F
#define LEAST_PAIR 0.09F

typedef struct {
    float count, starts, stops;
    guint32 listed;
} Entry;

typedef struct {
    guint32 first, second;
    float weight;
} Pair;

struct Tally {
    Alphabet alphabet;
    Vocabulary *vocabulary; /* each letter is one more than its index, so that none is NUL */
    GArray *entries;        /* by token */
    GArray *pairs;
};

Tally *tally_new(const Alphabet *alphabet)
{
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){*alphabet, vocabulary_new(), g_array_new(FALSE, TRUE, sizeof(Entry)),
                     g_array_new(FALSE, FALSE, sizeof(Pair))};
    return tally;
}

void tally_free(Tally *tally)
{
    vocabulary_free(tally->vocabulary);
    g_array_unref(tally->entries);
    g_array_unref(tally->pairs);
    g_free(tally);
}

static Entry *entry_of(Tally *tally, Token token)
{
    if (token >= tally->entries->len)
        g_array_set_size(tally->entries, token + 1);
    return &g_array_index(tally->entries, Entry, token);
}

/* The token of the letters from *at up to a space or a full stop, past which it moves *at. */
static Token read_word(Tally *tally, const GByteArray *spelled, guint *at)
{
    char word[WORD_MAX_LETTERS];
    size_t length = 0;
    for (; *at < spelled->len && spelled->data[*at] < tally->alphabet.count; (*at)++, length++)
        if (length < WORD_MAX_LETTERS)
            word[length] = (char)(spelled->data[*at] + 1);
    if (length == 0 || length > WORD_MAX_LETTERS)
        return TOKEN_START;
    return vocabulary_add(tally->vocabulary, word, length);
}

static GArray *count_words(Tally *tally, const char *text, float weight)
{
    g_autoptr(GByteArray) spelled = alphabet_spell(&tally->alphabet, text, SPACING_SCRAMBLED);
    GArray *tokens = g_array_new(FALSE, TRUE, sizeof(Token));
    g_array_set_size(tokens, 1);
    bool starts = true;
    for (guint at = 0; at < spelled->len; at++) {
        guint from = at;
        Token token = read_word(tally, spelled, &at);
        if (at == from)
            continue;
        bool stops = at < spelled->len && spelled->data[at] == alphabet_stop(&tally->alphabet);
        Entry *entry = entry_of(tally, token);
        entry->count += weight;
        entry->starts += starts ? weight : 0;
        entry->stops += stops ? weight : 0;
        starts = stops;
        g_array_append_val(tokens, token);
    }
    return tokens;
}

bool tally_add_text(Tally *tally, const char *text, double weight, Progress *progress,
                    GError **error)
{
    g_autoptr(GArray) tokens = count_words(tally, text, (float)weight);
    g_autoptr(Ngrams) ngrams = ngrams_count((Token *)tokens->data, tokens->len, 1, progress, error);
    if (!ngrams)
        return false;
    const Gram *grams = ngrams->grams;
    for (GramId word = ngrams_begin(ngrams, GRAM_ROOT); word < ngrams_end(ngrams, GRAM_ROOT);
         word++)
        for (GramId next = ngrams_begin(ngrams, word); next < ngrams_end(ngrams, word); next++) {
            Pair pair = {grams[word].token, grams[next].token,
                         (float)weight * ((float)grams[next].count - DISCOUNT)};
            g_array_append_val(tally->pairs, pair);
        }
    return true;
}

void tally_add_listed(Tally *tally, const char *word, guint32 per_billion)
{
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!is_apostrophe(character) &&
            (guint)alphabet_find(&tally->alphabet, character) >= tally->alphabet.count)
            return;
    }
    g_autoptr(GByteArray) spelled = alphabet_spell(&tally->alphabet, word, SPACING_NONE);
    guint at = 0;
    entry_of(tally, read_word(tally, spelled, &at))->listed += per_billion;
}

static int compare_spellings(const void *a, const void *b, void *vocabulary)
{
    return strcmp(vocabulary_text(vocabulary, *(const Token *)a),
                  vocabulary_text(vocabulary, *(const Token *)b));
}

static int compare_pairs(const void *a, const void *b)
{
    const Pair *x = a, *y = b;
    return x->first != y->first ? (x->first > y->first) - (x->first < y->first)
                                : (x->second > y->second) - (x->second < y->second);
}

/* Renumbers the pairs by `sorted`, the tokens in alphabetical order, and sorts them. */
static void sort_pairs(Tally *tally, const GArray *sorted)
{
    g_autofree WordId *id = g_new(WordId, vocabulary_limit(tally->vocabulary));
    for (WordId i = 0; i < sorted->len; i++)
        id[g_array_index(sorted, Token, i)] = i;
    for (guint i = 0; i < tally->pairs->len; i++) {
        Pair *pair = &g_array_index(tally->pairs, Pair, i);
        *pair = (Pair){id[pair->first], id[pair->second], pair->weight};
    }
    g_array_sort(tally->pairs, compare_pairs);
}

static guint32 rounded(float count)
{
    return count > 0 ? MAX(1, (guint32)lroundf(count)) : 0;
}

static void write_word(CountsWriter *writer, Tally *tally, Token token)
{
    const char *text = vocabulary_text(tally->vocabulary, token);
    guint8 letters[WORD_MAX_LETTERS];
    guint length = 0;
    for (; text[length]; length++)
        letters[length] = (guint8)(text[length] - 1);
    const Entry *entry = entry_of(tally, token);
    counts_writer_add_word(writer, letters, length,
                           (Word){.count = rounded(entry->count),
                                  .starts = rounded(entry->starts),
                                  .stops = rounded(entry->stops),
                                  .listed = entry->listed});
}

WordCounts *tally_finish(Tally *tally)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Token));
    for (Token token = TOKEN_FIRST; token < vocabulary_limit(tally->vocabulary); token++)
        g_array_append_val(sorted, token);
    g_array_sort_with_data(sorted, compare_spellings, tally->vocabulary);
    sort_pairs(tally, sorted);

    CountsWriter writer = counts_writer_new();
    const Pair *pairs = (const Pair *)tally->pairs->data;
    guint at = 0;
    for (WordId id = 0; id < sorted->len; id++) {
        write_word(&writer, tally, g_array_index(sorted, Token, id));
        while (at < tally->pairs->len && pairs[at].first == id) {
            Pair sum = pairs[at++];
            while (at < tally->pairs->len && compare_pairs(&sum, &pairs[at]) == 0)
                sum.weight += pairs[at++].weight;
            if (sum.weight >= LEAST_PAIR)
                counts_writer_add_pair(&writer, sum.second, rounded(sum.weight + DISCOUNT));
        }
    }
    return counts_writer_finish(&writer, &tally->alphabet);
}
