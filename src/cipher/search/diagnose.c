#include "cipher/search/diagnose.h"

#define ENOUGH_LETTERS 40
#define MOST_LETTERS 20000 /* that are looked at */
#define LONGEST_PERIOD 20

typedef struct {
    guint8 symbols[MOST_LETTERS];
    size_t length;
} Letters;

typedef struct {
    double rate;  /* the share of the pairs that are alike */
    double pairs; /* of places that are a whole number of periods apart */
} Coincidence;

static Coincidence coincidence(const Letters *letters, size_t period)
{
    double alike = 0, pairs = 0;
    for (size_t column = 0; column < period; column++) {
        size_t seen[ALPHABET_MAX] = {0}, count = 0;
        for (size_t i = column; i < letters->length; i += period) {
            alike += (double)seen[letters->symbols[i]]++;
            pairs += (double)count++;
        }
    }
    return (Coincidence){alike / MAX(pairs, 1), pairs};
}

/* The period at which symbols are alike far more often than elsewhere, or 0. */
static size_t find_period(const Letters *letters)
{
    double usual = coincidence(letters, 1).rate, clearest = 3.2;
    size_t found = 0;
    for (size_t period = 2; period <= LONGEST_PERIOD; period++) {
        Coincidence at = coincidence(letters, period);
        double deviations = (at.rate - usual) * sqrt(at.pairs / usual);
        if (deviations > clearest && at.rate > 1.15 * usual) {
            clearest = deviations;
            found = period;
        }
    }
    return found;
}

static double letter_chance(const Puzzle *puzzle, guint letter)
{
    return cost_probability(language_tables(puzzle->language)->unspaced.costs[letter + 1]);
}

/* Whether the symbols, read as themselves, have the language's frequencies. */
static bool has_plain_frequencies(const Puzzle *puzzle)
{
    const Message *message = puzzle->message;
    double evidence = 0;
    for (guint symbol = 0; symbol < message->symbol_count; symbol++) {
        int letter = alphabet_find(puzzle->alphabet, g_utf8_get_char(message->name[symbol]));
        if (message->kind != SYMBOLS_LETTERS || letter == NO_LETTER)
            return false;
        if ((guint)letter < puzzle->alphabet->count)
            evidence += (double)message->frequency[symbol] *
                        log(letter_chance(puzzle, (guint)letter) * puzzle->alphabet->count);
    }
    return evidence > 0.15 * (double)message->letter_count;
}

/* How much more often neighbouring pairs repeat than pairs that are far apart. Any language has
 * favourite pairs, and shuffling its letters breaks them up. */
static double pair_excess(const Letters *letters)
{
    enum {
        NEAR = 1,
        FAR = 7,
        SPREAD = 12
    };
    double near = 0, far = 1;
    for (size_t gap = NEAR; gap < FAR + SPREAD; gap += gap == NEAR ? FAR - NEAR : 1) {
        guint32 seen[ALPHABET_MAX][ALPHABET_MAX] = {0};
        for (size_t i = 0; i < letters->length; i++) {
            guint8 other = letters->symbols[(i + gap) % letters->length];
            *(gap == NEAR ? &near : &far) += seen[letters->symbols[i]][other]++;
        }
    }
    return near * SPREAD / far;
}

static Doubt because(Doubt doubt, char *text, char **reason)
{
    *reason = text;
    return doubt;
}

Doubt diagnose(const Puzzle *puzzle, char **reason)
{
    const Message *message = puzzle->message;
    g_autofree Letters *letters = g_new0(Letters, 1);
    for (size_t i = 0; i < message->length && letters->length < MOST_LETTERS; i++)
        if (message->text[i] != SYMBOL_BREAK)
            letters->symbols[letters->length++] = message->text[i];
    if (puzzle->letter_count * puzzle->freshness < ENOUGH_LETTERS)
        return because(DOUBT_TOO_SHORT, g_strdup("the message is too short to settle a key"),
                       reason);

    double even = 1.0 / MAX(puzzle->alphabet->count, message->symbol_count), usual = 0;
    for (guint letter = 0; letter < puzzle->alphabet->count; letter++)
        usual += pow(letter_chance(puzzle, letter), 2);
    double unevenness = (coincidence(letters, 1).rate - even) / MAX(usual - even, 1e-9);
    size_t period = unevenness < 0.85 ? find_period(letters) : 0;
    if (period > 0)
        return because(DOUBT_VIGENERE,
                       g_strdup_printf("it looks like a Vigenère cipher, with a keyword of %zu "
                                       "letters",
                                       period),
                       reason);
    if (has_plain_frequencies(puzzle) && pair_excess(letters) < 1.25)
        return because(DOUBT_TRANSPOSITION,
                       g_strdup("the letters have their usual frequencies but not their order, as "
                                "in a transposition cipher"),
                       reason);
    if (unevenness < 0.5)
        return because(DOUBT_RANDOM,
                       g_strdup("the symbols are about equally common, as in random letters or a "
                                "Vigenère cipher with a long keyword"),
                       reason);
    return because(DOUBT_FOREIGN,
                   g_strdup_printf("the result does not read like %s; it may be in another "
                                   "language, or transposed as well",
                                   language_name(puzzle->language)),
                   reason);
}
