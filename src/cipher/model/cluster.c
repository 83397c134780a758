/* The exchange algorithm of Kneser and Ney: each word in turn moves to the class that most raises
 * the likelihood of the pairs of classes. */
#include "cipher/model/cluster.h"

#include <math.h>

#define LEAST_COUNT 4
#define PASSES 8
#define TABULATED 65536

enum {
    BEFORE,
    AFTER,
    SIDES
};

typedef struct {
    WordId word;
    guint32 count;
} Neighbour;

typedef struct {
    guint size;
    WordClass *classes;
    GArray **neighbours[SIDES]; /* by word */
    guint32 *pairs[SIDES];      /* a row for the neighbour's class, a column for the word's */
    guint32 *totals[SIDES];     /* the sums of those columns */
    double *x_log_x;
} Exchange;

/* A word's neighbours on each side, by class. */
typedef struct {
    guint32 count[SIDES][MAX_CLASSES];
    guint32 total[SIDES];
} Company;

static inline double growth(const Exchange *exchange, guint32 from, guint32 by)
{
    if (from + by < TABULATED)
        return exchange->x_log_x[from + by] - exchange->x_log_x[from];
    return (from + by) * log(from + by) - from * log(MAX(from, 1));
}

static void find_company(const Exchange *exchange, WordId word, Company *company)
{
    *company = (Company){0};
    for (int side = 0; side < SIDES; side++)
        for (guint i = 0; i < exchange->neighbours[side][word]->len; i++) {
            Neighbour neighbour = g_array_index(exchange->neighbours[side][word], Neighbour, i);
            company->count[side][exchange->classes[neighbour.word]] += neighbour.count;
            company->total[side] += neighbour.count;
        }
}

/* Adds a word's pairs to a class, or with a sign of -1 takes them out. */
static void enrol(Exchange *exchange, const Company *company, WordClass class, int sign)
{
    for (int side = 0; side < SIDES; side++) {
        for (guint other = 0; other < exchange->size; other++) {
            guint32 change = (guint32)sign * company->count[side][other];
            exchange->pairs[side][other * exchange->size + class] += change;
            exchange->pairs[!side][class * exchange->size + other] += change;
        }
        exchange->totals[side][class] += (guint32)sign * company->total[side];
    }
}

static WordClass best_class(const Exchange *exchange, const Company *company)
{
    double gain[MAX_CLASSES] = {0};
    for (int side = 0; side < SIDES; side++) {
        for (guint other = 0; other < exchange->size; other++) {
            const guint32 *row = exchange->pairs[side] + (size_t)other * exchange->size;
            guint32 count = company->count[side][other];
            for (guint class = 0; count > 0 && class < exchange->size; class ++)
                gain[class] += growth(exchange, row[class], count);
        }
        for (guint class = 0; class < exchange->size; class ++)
            gain[class] -= growth(exchange, exchange->totals[side][class], company->total[side]);
    }
    WordClass best = RARE_CLASS + 1;
    for (WordClass class = best; class < exchange->size; class ++)
        best = gain[class] > gain[best] ? class : best;
    return best;
}

static void add_pair(Exchange *exchange, WordId first, WordId second, guint32 count)
{
    const WordId word[SIDES] = {[BEFORE] = second, [AFTER] = first};
    for (int side = 0; side < SIDES; side++) {
        WordClass class = exchange->classes[word[side]], other = exchange->classes[word[!side]];
        g_array_append_vals(exchange->neighbours[side][word[side]],
                            &(Neighbour){word[!side], count}, 1);
        exchange->pairs[side][other * exchange->size + class] += count;
        exchange->totals[side][class] += count;
    }
}

static void exchange_fill(Exchange *exchange, const WordCounts *counts)
{
    for (int side = 0; side < SIDES; side++) {
        exchange->neighbours[side] = g_new(GArray *, counts->word_count);
        for (WordId word = 0; word < counts->word_count; word++)
            exchange->neighbours[side][word] = g_array_new(FALSE, FALSE, sizeof(Neighbour));
        exchange->pairs[side] = g_new0(guint32, (size_t)exchange->size * exchange->size);
        exchange->totals[side] = g_new0(guint32, exchange->size);
    }
    for (WordId word = 0; word < counts->word_count; word++)
        for (guint32 i = counts->words[word].first_pair; i < counts->words[word + 1].first_pair;
             i++)
            if (counts->followers[i] != word)
                add_pair(exchange, word, counts->followers[i], counts->pair_counts[i]);
}

static void exchange_clear(Exchange *exchange, guint32 word_count)
{
    for (int side = 0; side < SIDES; side++) {
        for (WordId word = 0; word < word_count; word++)
            g_array_unref(exchange->neighbours[side][word]);
        g_free((void *)exchange->neighbours[side]);
        g_free(exchange->pairs[side]);
        g_free(exchange->totals[side]);
    }
}

static int commoner_first(const void *a, const void *b, void *words)
{
    guint32 x = ((const KnownWord *)words)[*(const WordId *)a].count;
    guint32 y = ((const KnownWord *)words)[*(const WordId *)b].count;
    return (x < y) - (x > y);
}

WordClass *cluster_words(const WordCounts *counts, guint class_count)
{
    WordClass *classes = g_new0(WordClass, counts->word_count);
    g_autoptr(GArray) common = g_array_new(FALSE, FALSE, sizeof(WordId));
    for (WordId word = 0; word < counts->word_count; word++)
        if (counts->words[word].count >= LEAST_COUNT)
            g_array_append_val(common, word);
    g_array_sort_with_data(common, commoner_first, (void *)counts->words);
    for (guint i = 0; i < common->len; i++)
        classes[g_array_index(common, WordId, i)] = (WordClass)MIN(i + 1, class_count - 1);

    g_autofree double *x_log_x = g_new0(double, TABULATED);
    for (int x = 1; x < TABULATED; x++)
        x_log_x[x] = x * log(x);
    Exchange exchange = {.size = class_count, .classes = classes, .x_log_x = x_log_x};
    exchange_fill(&exchange, counts);
    for (int pass = 0; pass < PASSES; pass++)
        for (guint i = 0; i < common->len; i++) {
            WordId word = g_array_index(common, WordId, i);
            Company company;
            find_company(&exchange, word, &company);
            enrol(&exchange, &company, classes[word], -1);
            classes[word] = best_class(&exchange, &company);
            enrol(&exchange, &company, classes[word], 1);
        }
    exchange_clear(&exchange, counts->word_count);
    return classes;
}
