#include "cipher/model/tally.h"

#include "cipher/model/cluster.h"
#include "text/ngrams.h"

#include <math.h>

/* Smoothing will take about this much from each count. A weight scales only what is left, or a pair
 * seen once in each of two texts would look as sure as one seen often. */
#define DISCOUNT 0.75F
#define LEAST_PAIR 0.09F
#define LEAST_TRIPLE 0.45F

typedef struct {
    float count, starts, stops;
    guint32 listed;
} WordUses;

typedef struct {
    guint32 first, second;
    float weight;
} Pair;

typedef struct {
    GArray *tokens;
    float weight;
} Text;

struct WordTally {
    Alphabet alphabet;
    Vocabulary *vocabulary; /* each letter is one more than its index, so that none is NUL */
    GArray *entries;        /* by token */
    GArray *pairs;
    GArray *texts;
};

WordTally *tally_new(const Alphabet *alphabet)
{
    WordTally *tally = g_new(WordTally, 1);
    *tally = (WordTally){*alphabet, vocabulary_new(), g_array_new(FALSE, TRUE, sizeof(WordUses)),
                         g_array_new(FALSE, FALSE, sizeof(Pair)),
                         g_array_new(FALSE, FALSE, sizeof(Text))};
    return tally;
}

void tally_free(WordTally *tally)
{
    vocabulary_free(tally->vocabulary);
    g_array_unref(tally->entries);
    g_array_unref(tally->pairs);
    for (guint i = 0; i < tally->texts->len; i++)
        g_array_unref(g_array_index(tally->texts, Text, i).tokens);
    g_array_unref(tally->texts);
    g_free(tally);
}

static WordUses *entry_of(WordTally *tally, Token token)
{
    if (token >= tally->entries->len)
        g_array_set_size(tally->entries, token + 1);
    return &g_array_index(tally->entries, WordUses, token);
}

/* The token of the letters from *at up to a space or a full stop, past which it moves *at. */
static Token read_word(WordTally *tally, const GByteArray *spelled, guint *at)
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

static GArray *count_words(WordTally *tally, const char *text, float weight)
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
        WordUses *entry = entry_of(tally, token);
        entry->count += weight;
        entry->starts += starts ? weight : 0;
        entry->stops += stops ? weight : 0;
        starts = stops;
        g_array_append_val(tokens, token);
    }
    return tokens;
}

typedef struct {
    GArray *pairs;
    const Ngrams *ngrams;
    float weight;
    guint length, class_count;
} Collector;

/* A triple of classes is kept as a pair whose first half is two classes. */
static void collect(const Token *tokens, GramId gram, void *data)
{
    const Collector *collector = data;
    if (tokens[0] == TOKEN_START)
        return;
    Pair pair = {tokens[0] - TOKEN_FIRST, tokens[collector->length - 1] - TOKEN_FIRST,
                 collector->weight * ((float)collector->ngrams->grams[gram].count - DISCOUNT)};
    if (collector->length == 3)
        pair.first = pair.first * collector->class_count + tokens[1] - TOKEN_FIRST;
    g_array_append_val(collector->pairs, pair);
}

static bool count_runs(const Text *text, Collector collector, Progress *progress, GError **error)
{
    g_autoptr(Ngrams) ngrams = ngrams_count((const Token *)text->tokens->data, text->tokens->len,
                                            collector.length - 1, progress, error);
    collector.ngrams = ngrams;
    collector.weight = text->weight;
    if (ngrams)
        ngrams_visit(ngrams, collector.length, collect, &collector);
    return ngrams != NULL;
}

bool tally_add_text(WordTally *tally, const char *text, double weight, Progress *progress,
                    GError **error)
{
    Text counted = {count_words(tally, text, (float)weight), (float)weight};
    g_array_append_val(tally->texts, counted);
    return count_runs(&counted, (Collector){.pairs = tally->pairs, .length = 2}, progress, error);
}

void tally_add_listed(WordTally *tally, const char *word, guint32 per_billion)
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

/* Sorts the pairs, adds up those that are the same, and drops the ones below `least`. */
static void merge_pairs(GArray *array, float least)
{
    g_array_sort(array, compare_pairs);
    Pair *pairs = (Pair *)array->data;
    guint kept = 0;
    for (guint at = 0; at < array->len;) {
        Pair sum = pairs[at++];
        while (at < array->len && compare_pairs(&sum, &pairs[at]) == 0)
            sum.weight += pairs[at++].weight;
        if (sum.weight >= least)
            pairs[kept++] = sum;
    }
    g_array_set_size(array, kept);
}

static guint32 rounded(float count)
{
    return count > 0 ? MAX(1, (guint32)lroundf(count)) : 0;
}

static void write_word(CountsWriter *writer, WordTally *tally, Token token)
{
    const char *text = vocabulary_text(tally->vocabulary, token);
    guint8 letters[WORD_MAX_LETTERS];
    guint length = 0;
    for (; text[length]; length++)
        letters[length] = (guint8)(text[length] - 1);
    const WordUses *entry = entry_of(tally, token);
    counts_writer_add_word(writer, letters, length,
                           (KnownWord){.count = rounded(entry->count),
                                       .starts = rounded(entry->starts) % MAX_SENTENCES,
                                       .stops = rounded(entry->stops) % MAX_SENTENCES,
                                       .listed = entry->listed});
}

/* `ids` has the WordId of each token from TOKEN_FIRST on. */
static void add_classes(WordTally *tally, WordCounts *counts, const WordId *ids, guint class_count)
{
    g_autofree WordClass *classes = cluster_words(counts, class_count);
    for (WordId id = 0; id < counts->word_count; id++)
        ((KnownWord *)counts->words)[id].class = classes[id] % MAX_CLASSES;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < tally->texts->len; i++) {
        Text *text = &g_array_index(tally->texts, Text, i);
        Token *tokens = (Token *)text->tokens->data;
        for (guint at = 0; at < text->tokens->len; at++)
            if (tokens[at] != TOKEN_START)
                tokens[at] = TOKEN_FIRST + classes[ids[tokens[at] - TOKEN_FIRST]];
        count_runs(text, (Collector){.pairs = runs, .length = 3, .class_count = class_count}, NULL,
                   NULL);
    }
    merge_pairs(runs, LEAST_TRIPLE);
    Triple *triples = g_new(Triple, runs->len);
    for (guint i = 0; i < runs->len; i++) {
        Pair run = g_array_index(runs, Pair, i);
        triples[i] = (Triple){run.first, (WordClass)run.second, rounded(run.weight + DISCOUNT)};
    }
    counts->class_count = class_count;
    counts->triple_count = runs->len;
    counts->triples = triples;
}

WordCounts *tally_finish(WordTally *tally, guint class_count)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Token));
    for (Token token = TOKEN_FIRST; token < vocabulary_limit(tally->vocabulary); token++)
        g_array_append_val(sorted, token);
    g_array_sort_with_data(sorted, compare_spellings, tally->vocabulary);
    g_autofree WordId *ids = g_new0(WordId, sorted->len + 1);
    for (WordId id = 0; id < sorted->len; id++)
        ids[g_array_index(sorted, Token, id) - TOKEN_FIRST] = id;
    Pair *pairs = (Pair *)tally->pairs->data;
    for (guint i = 0; i < tally->pairs->len; i++)
        pairs[i] = (Pair){ids[pairs[i].first], ids[pairs[i].second], pairs[i].weight};
    merge_pairs(tally->pairs, LEAST_PAIR);

    CountsWriter writer = counts_writer_new();
    for (WordId id = 0, at = 0; id < sorted->len; id++) {
        write_word(&writer, tally, g_array_index(sorted, Token, id));
        for (; at < tally->pairs->len && pairs[at].first == id; at++)
            counts_writer_add_pair(&writer, pairs[at].second, rounded(pairs[at].weight + DISCOUNT));
    }
    WordCounts *counts = counts_writer_finish(&writer, &tally->alphabet);
    if (class_count > 1)
        add_classes(tally, counts, ids, class_count);
    return counts;
}
