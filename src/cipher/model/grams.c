#include "cipher/model/grams.h"

#include "base/random.h"

/* A gram that spans three words is not in the pairs, so a common pair is continued at random, once
 * for each few times that it occurs. */
#define OCCURRENCES_A_DRAW 3
#define MOST_DRAWS 3000

/* The word list counts as this share of the running text. */
#define LIST_SHARE 0.15

/* How much a context leans on a shorter one, for each letter that follows it. */
#define LEANING 4.0F

typedef struct {
    const WordCounts *counts;
    bool spaced;
    Grams shape;
    float *cells;     /* first counts, then probabilities */
    guint64 *running; /* the sum of the pair counts up to each pair */
    Random random;
} Builder;

static WordId draw_any(Builder *builder)
{
    guint32 pairs = word_counts_pairs(builder->counts);
    return pairs ? builder->counts->followers[random_below(&builder->random, pairs)] : 0;
}

static WordId draw_follower(Builder *builder, WordId id)
{
    const KnownWord *word = &builder->counts->words[id];
    guint32 low = word->first_pair, high = word[1].first_pair;
    if (low == high)
        return draw_any(builder);
    const guint64 *running = builder->running;
    guint64 draw =
        running[low] + random_below(&builder->random, (guint32)(running[high] - running[low]));
    for (guint32 left = high - low; left > 1; left -= left / 2)
        low += running[low + left / 2] <= draw ? left / 2 : 0;
    return builder->counts->followers[low];
}

static guint span_of(const Builder *builder, WordId word)
{
    return word_length(builder->counts, word) + builder->spaced;
}

static guint append_word(const Builder *builder, WordId word, guint8 *digits, guint length)
{
    const guint8 *letters = word_letters(builder->counts, word);
    for (guint i = 0; i < word_length(builder->counts, word); i++)
        digits[length++] = letters[i] + 1;
    if (builder->spaced)
        digits[length++] = (guint8)(builder->shape.radix - 1);
    return length;
}

static void count_grams(Builder *builder, const guint8 *digits, guint from, guint to, float weight)
{
    for (guint start = from; start < to; start++) {
        guint32 index = 0;
        for (guint i = 0; i < builder->shape.order; i++)
            index = index * builder->shape.radix + digits[start + i];
        builder->cells[index] += weight;
    }
}

/* Counts the grams that start in the word that `digits` holds and run on into `next`, which is
 * NO_WORD for any word. */
static void count_crossing(Builder *builder, guint8 *digits, guint span, WordId next, double weight)
{
    guint reach = builder->shape.order - 1;
    bool settled = next != NO_WORD && span_of(builder, next) >= reach;
    guint draws = settled ? 1 : (guint)MIN(weight / OCCURRENCES_A_DRAW + 1, MOST_DRAWS);
    for (guint draw = 0; draw < draws; draw++) {
        WordId word = next != NO_WORD ? next : draw_any(builder);
        guint length = append_word(builder, word, digits, span);
        while (length < span + reach) {
            word = draw_follower(builder, word);
            length = append_word(builder, word, digits, length);
        }
        count_grams(builder, digits, span - MIN(span, reach), span, (float)(weight / draws));
    }
}

static void count_word(Builder *builder, WordId id, double listed_weight)
{
    const WordCounts *counts = builder->counts;
    const KnownWord *word = &counts->words[id];
    guint8 digits[2 * (WORD_MAX_LETTERS + GRAM_MAX_ORDER)];
    guint span = append_word(builder, id, digits, 0);
    double paired = 0;
    for (guint32 i = word->first_pair; i < word[1].first_pair; i++) {
        double weight = discounted(counts->pair_counts[i]);
        count_crossing(builder, digits, span, counts->followers[i], weight);
        paired += weight;
    }
    double lone = MAX(word->count - paired, 0) + word->listed * listed_weight;
    count_crossing(builder, digits, span, NO_WORD, lone);
    count_grams(builder, digits, 0, span - MIN(span, builder->shape.order - 1),
                (float)(paired + lone));
}

/* A blank's count is the sum over the letters, but not the space, in its place. */
static void count_blanks(Builder *builder)
{
    const Grams *shape = &builder->shape;
    for (guint32 stride = 1; stride < shape->size; stride *= shape->radix)
        for (guint32 block = 0; block < shape->size; block += stride * shape->radix)
            for (guint digit = 1; digit <= builder->counts->alphabet.count; digit++) {
                float *restrict blank = builder->cells + block;
                const float *restrict letter = blank + (size_t)digit * stride;
                for (guint32 i = 0; i < stride; i++)
                    blank[i] += letter[i];
            }
}

/* Turns a row of counts into probabilities and costs. `shorter` is the row of the context with its
 * first known place blanked. */
static void smooth_row(const Builder *builder, guint8 *costs, guint32 row, guint32 shorter)
{
    guint radix = builder->shape.radix;
    float *cells = builder->cells + row;
    const float *lower = builder->cells + shorter;
    float total = cells[GRAM_BLANK] + (builder->spaced ? cells[radix - 1] : 0);
    if (total == 0 && row > 0) {
        memcpy(cells, lower, radix * sizeof *cells);
        memcpy(costs + row, costs + shorter, radix);
        return;
    }
    float leaning = LEANING;
    for (guint digit = 1; digit < radix; digit++)
        leaning += LEANING * MIN(cells[digit], 1);
    for (guint digit = 0; digit < radix; digit++) {
        float even = (float)(digit ? 1 : builder->counts->alphabet.count) / (float)(radix - 1);
        cells[digit] = (cells[digit] + leaning * (row ? lower[digit] : even)) / (total + leaning);
        costs[row + digit] = byte_cost_of(MIN(cells[digit], 1));
    }
}

Grams grams_build(const WordCounts *counts, bool spaced, guint32 max_size)
{
    Grams grams = {.radix = counts->alphabet.count + 1 + spaced, .size = 1};
    for (; grams.order < GRAM_MAX_ORDER && grams.size <= max_size / grams.radix; grams.order++)
        grams.size *= grams.radix;

    g_autofree float *cells = g_new0(float, grams.size);
    g_autofree guint64 *running = g_new0(guint64, word_counts_pairs(counts) + 1);
    for (guint32 i = 0; i < word_counts_pairs(counts); i++)
        running[i + 1] = running[i] + counts->pair_counts[i];
    Builder builder = {counts, spaced, grams, cells, running, random_seeded(0, 0)};
    double listed_weight = LIST_SHARE * (double)running[word_counts_pairs(counts)] / 1e9;
    for (WordId word = 0; word < counts->word_count; word++)
        count_word(&builder, word, listed_weight);
    count_blanks(&builder);

    guint8 *costs = g_malloc(grams.size);
    smooth_row(&builder, costs, 0, 0);
    for (guint32 known = grams.radix; known < grams.size; known *= grams.radix)
        for (guint32 row = known; row < known * grams.radix; row += grams.radix)
            smooth_row(&builder, costs, row, row % known);
    grams.costs = costs;
    return grams;
}
