#include "cipher/kinds/letters.h"

#include "cipher/search/affine.h"

/* Nats a letter: plain text has about 0.35, and a substitution -0.5. */
#define PLAIN_LIKENESS 0.12

#define PADDING NATS(5)
#define PADDING_LETTER NATS(0.7)

#define FORWARD_MARGIN NATS(22)
#define FORWARD_LETTERS 6000 /* that the word model reads for one search */
#define FORWARD_LEAST 6

const Grams *ciphertext_grams(Ciphertext ciphertext)
{
    const Tables *tables = language_tables(ciphertext.language);
    return ciphertext.message->spacing == SPACING_NONE ? &tables->unspaced : &tables->spaced;
}

Puzzle ciphertext_puzzle(Ciphertext ciphertext, Passage sample)
{
    return (Puzzle){.language = ciphertext.language,
                    .message = ciphertext.message,
                    .alphabet = language_alphabet(ciphertext.language),
                    .lexicon = &language_tables(ciphertext.language)->lexicon,
                    .grams = ciphertext_grams(ciphertext),
                    .spaced = ciphertext.message->spacing != SPACING_NONE,
                    .sample = sample};
}

Cost grams_cost(const Grams *grams, const guint8 *digits, size_t length)
{
    Cost cost = 0;
    guint32 index = 0;
    for (size_t i = 0; i < length; i++) {
        guint32 leaving = i >= grams->order ? digits[i - grams->order] : GRAM_BLANK;
        index = index * grams->radix + digits[i] - leaving * grams->size;
        cost += grams->costs[index];
    }
    return cost;
}

double ciphertext_unevenness(Ciphertext ciphertext)
{
    const Message *message = ciphertext.message;
    const Tables *tables = language_tables(ciphertext.language);
    guint size = language_alphabet(ciphertext.language)->count;
    double count = (double)message->letter_count, alike = 0, usual = 0;
    for (guint symbol = 0; symbol < message->symbol_count; symbol++)
        alike += (double)message->frequency[symbol] * ((double)message->frequency[symbol] - 1);
    for (guint letter = 0; letter < size; letter++)
        usual += cost_probability(2 * tables->unspaced.costs[letter + 1]);
    double even = 1.0 / MAX(size, message->symbol_count);
    return (alike / MAX(count * (count - 1), 1) - even) / MAX(usual - even, 1e-9);
}

double ciphertext_likeness(Ciphertext ciphertext, const guint8 *meaning)
{
    const Message *message = ciphertext.message;
    const guint8 *costs = language_tables(ciphertext.language)->unspaced.costs;
    double cost = 0;
    for (guint symbol = 0; symbol < message->symbol_count; symbol++)
        cost += (double)message->frequency[symbol] * costs[meaning[symbol] + 1];
    return (double)message->letter_count * log(language_alphabet(ciphertext.language)->count) -
           cost / COST_PER_NAT;
}

bool ciphertext_has_plain_letters(Ciphertext ciphertext, guint8 *meaning)
{
    const Message *message = ciphertext.message;
    return affine_places(message, language_alphabet(ciphertext.language), meaning) &&
           ciphertext_likeness(ciphertext, meaning) >
               PLAIN_LIKENESS * (double)message->letter_count;
}

Unpadded without_padding(const guint8 *text, size_t length)
{
    size_t head = 1, tail = 1;
    while (head < length / 3 && text[head] == text[0])
        head++;
    while (tail < length / 3 && text[length - 1 - tail] == text[length - 1])
        tail++;
    size_t run = MAX(head, tail);
    if (run < 2)
        return (Unpadded){0, length, 0};
    return (Unpadded){head > tail ? head : 0, length - run, PADDING + (Cost)run * PADDING_LETTER};
}

Podium podium_new(guint room)
{
    return (Podium){g_new(guint64, room), 0, room};
}

void podium_clear(Podium *podium)
{
    g_free(podium->heap);
}

/* Puts the entry in place of the dearest of the first `count`. */
static void sift_down(guint64 *heap, guint count, guint64 entry)
{
    guint at = 0;
    for (guint child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= entry)
            break;
        heap[at] = heap[child];
    }
    heap[at] = entry;
}

void podium_insert(Podium *podium, guint64 entry)
{
    guint64 *heap = podium->heap;
    if (podium->count == podium->room) {
        sift_down(heap, podium->count, entry);
        return;
    }
    guint at = podium->count++;
    for (; at > 0 && heap[(at - 1) / 2] < entry; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

void podium_sort(Podium *podium)
{
    for (guint left = podium->count; left-- > 1;) {
        guint64 dearest = podium->heap[0];
        sift_down(podium->heap, left, podium->heap[left]);
        podium->heap[left] = dearest;
    }
}

static int compare_totals(const void *a, const void *b)
{
    return ((const PricedKey *)a)->total - ((const PricedKey *)b)->total;
}

void priced_keys_trim(GArray *priced, guint most, Cost margin)
{
    g_array_sort(priced, compare_totals);
    const PricedKey *keys = (const PricedKey *)priced->data;
    guint count = 0;
    while (count < MIN(priced->len, most) && keys[count].total <= keys[0].total + margin)
        count++;
    g_array_set_size(priced, count);
}

void priced_keys_put_forward(GArray *priced, Ciphertext ciphertext, GArray *found)
{
    priced_keys_trim(priced, FORWARD_LEAST + (guint)(FORWARD_LETTERS / ciphertext.message->length),
                     FORWARD_MARGIN);
    for (guint i = 0; i < priced->len; i++)
        g_array_append_val(found, g_array_index(priced, PricedKey, i).found);
}
