#include "cipher/search/puzzle.h"

#define SAMPLE_WINDOWS 6
#define WINDOW 120
#define RARE_OCCURRENCES 6 /* the sample shows each symbol this often, if the message does */
#define RARE_REACH 10      /* with this much on either side */

#define SPACE_GUESSES 2
#define STOP_GUESSES 3
#define STOP_CHANCE 0.07 /* that a word ends a sentence */
#define ODD_GAP NATS(5)  /* two spaces, or a full stop without one */

void puzzle_free(Puzzle *puzzle)
{
    g_free(puzzle->whole.text);
    g_free(puzzle->sample.text);
    g_free(puzzle);
}

/* Marks the places around `middle`, out to whole words. */
static void choose_window(const Puzzle *puzzle, size_t middle, size_t reach, bool *chosen,
                          guint *seen)
{
    const Passage *whole = &puzzle->whole;
    size_t from = middle - MIN(middle, reach), to = MIN(middle + reach, whole->length - 1);
    for (int i = 0; puzzle->spaced && i < WORD_MAX_LETTERS; i++) {
        from -= from > 0 && whole->text[from - 1] != SYMBOL_BREAK;
        to += to + 1 < whole->length && whole->text[to] != SYMBOL_BREAK;
    }
    for (size_t i = from; i <= to; i++) {
        seen[whole->text[i]] += !chosen[i];
        chosen[i] = true;
    }
}

static void take_sample(Puzzle *puzzle)
{
    const Passage *whole = &puzzle->whole;
    Passage *sample = &puzzle->sample;
    *sample = *whole;
    sample->text = g_memdup2(whole->text, whole->length);
    if (whole->length <= (size_t)SAMPLE_WINDOWS * WINDOW)
        return;

    g_autofree bool *chosen = g_new0(bool, whole->length);
    guint seen[SYMBOL_BREAK + 1] = {0};
    for (size_t i = 0; i < SAMPLE_WINDOWS; i++)
        choose_window(puzzle, whole->length * (2 * i + 1) / SAMPLE_WINDOWS / 2, WINDOW / 2, chosen,
                      seen);
    for (size_t i = 0; i < whole->length; i++)
        if (!chosen[i] && seen[whole->text[i]] < RARE_OCCURRENCES)
            choose_window(puzzle, i, RARE_REACH, chosen, seen);
    sample->length = 0;
    for (size_t i = 0; i < whole->length; i++)
        if (chosen[i])
            sample->text[sample->length++] = whole->text[i];
    sample->length -= sample->text[sample->length - 1] == SYMBOL_BREAK;
    sample->open_end = true;
}

/* Turns the symbols for the space and the full stop into breaks, and gives the cost of the way in
 * which they stand. */
static double break_words(Passage *whole, const Message *message, int space, int stop)
{
    double cost = 0;
    whole->text = g_malloc(message->length);
    for (size_t i = 0; i < message->length; i++) {
        guint8 symbol = message->text[i];
        bool after_letter = whole->length > 0 && whole->text[whole->length - 1] != SYMBOL_BREAK;
        bool after_stop = i > 0 && message->text[i - 1] == stop;
        if (symbol != space && symbol != stop) {
            whole->text[whole->length++] = symbol;
            cost += after_stop ? ODD_GAP : 0;
        } else if (after_letter) {
            whole->text[whole->length++] = SYMBOL_BREAK;
            bool last = i + 1 == message->length;
            cost += cost_of(symbol == space ? 1 - STOP_CHANCE : last ? 0.5 : STOP_CHANCE);
        } else if (!after_stop || symbol == stop) {
            cost += ODD_GAP;
        }
    }
    whole->open_end = whole->length > 0 && whole->text[whole->length - 1] != SYMBOL_BREAK;
    whole->length -= whole->length > 0 && !whole->open_end;
    return cost;
}

static bool ends_in_symbol(const Message *message)
{
    for (size_t i = message->piece_count; i-- > 0;) {
        const Piece *piece = &message->pieces[i];
        if (piece->role == PIECE_SYMBOL || piece->role == PIECE_CAPITAL)
            return true;
        if (piece->role == PIECE_KEPT && !g_ascii_isspace(message->source[piece->start]))
            return false;
    }
    return true;
}

/* The mean cost of a place in the message, for one who knows only the symbols' frequencies. */
static double noise_rate(const Message *message, const guint *counts, size_t length)
{
    double cost = 0;
    for (guint symbol = 0; symbol <= SYMBOL_BREAK; symbol++)
        if (counts[symbol] > 0)
            cost -= counts[symbol] * log((double)counts[symbol] / (double)length);
    /* Learning each frequency costs about a nat and a half. */
    return (cost + 1.5 * message->symbol_count) * COST_PER_NAT / (double)length;
}

static void weigh_noise(Puzzle *puzzle)
{
    const Message *message = puzzle->message;
    guint in_sample[SYMBOL_BREAK + 1] = {0}, in_message[SYMBOL_BREAK + 1] = {0};
    for (size_t i = 0; i < puzzle->sample.length; i++)
        in_sample[puzzle->sample.text[i]]++;
    for (size_t i = 0; i < message->length; i++)
        in_message[message->text[i]]++;
    memcpy(puzzle->frequency, in_sample, sizeof puzzle->frequency);
    puzzle->letter_count = (guint)puzzle->sample.length - in_sample[SYMBOL_BREAK];
    double share = (double)puzzle->sample.length / (double)puzzle->whole.length;
    puzzle->noise = (Cost)(share < 1 && message->spacing != SPACING_SCRAMBLED
                               ? noise_rate(message, in_sample, puzzle->sample.length) *
                                     (double)puzzle->sample.length
                               : noise_rate(message, in_message, message->length) *
                                     (double)message->length * share);
}

static void add_puzzle(GPtrArray *puzzles, const Puzzle *draft, int space, int stop)
{
    Puzzle *puzzle = g_memdup2(draft, sizeof *draft);
    double gaps = break_words(&puzzle->whole, puzzle->message, space, stop);
    if (puzzle->whole.length == 0) {
        puzzle_free(puzzle);
        return;
    }
    puzzle->whole.open_end = puzzle->whole.open_end && ends_in_symbol(puzzle->message);
    take_sample(puzzle);
    weigh_noise(puzzle);
    puzzle->prior = (Cost)(gaps * (double)puzzle->sample.length / (double)puzzle->whole.length);
    g_ptr_array_add(puzzles, puzzle);
}

/* The symbol that is locked to the letter, or NO_SYMBOL. */
static int locked_to(const CipherKey *key, guint letter)
{
    guint slot = cipher_key_slot_of(key, letter);
    return cipher_key_is_locked(key, slot) ? (int)slot : NO_SYMBOL;
}

/* Writes the symbols of the highest positive merit, or else the one locked to the letter. */
static guint best_guesses(const CipherKey *key, guint letter, double *merit, guint most,
                          int *guesses)
{
    if ((guesses[0] = locked_to(key, letter)) != NO_SYMBOL)
        return 1;
    guint count = 0;
    for (; count < most; count++) {
        int best = NO_SYMBOL;
        for (int symbol = 0; symbol < key->symbols; symbol++)
            if (!cipher_key_is_locked(key, (guint)symbol) && merit[symbol] > 0 &&
                (best == NO_SYMBOL || merit[symbol] > merit[best]))
                best = symbol;
        if (best == NO_SYMBOL)
            break;
        guesses[count] = best;
        merit[best] = 0;
    }
    return count;
}

/* The space is common, seldom doubled, and never far off. */
static guint guess_spaces(const Puzzle *draft, int guesses[SPACE_GUESSES])
{
    const Message *message = draft->message;
    double merit[ALPHABET_MAX] = {0}, cost[ALPHABET_MAX] = {0};
    size_t after[ALPHABET_MAX] = {0};
    for (size_t i = 0; i < message->length + message->symbol_count; i++) {
        size_t symbol = i < message->length ? message->text[i] : i - message->length;
        double word = (double)(MIN(i, message->length) - after[symbol]);
        cost[symbol] += word == 0 && i < message->length ? 6 : 0.4 * MAX(word, 3) + 0.6;
        after[symbol] = i + 1;
        cost[symbol] += word > 14 ? word - 14 : 0;
        cost[symbol] -= 1.2;
    }
    for (guint symbol = 0; symbol < message->symbol_count; symbol++)
        merit[symbol] = 1 / (1 + cost[symbol]);
    return best_guesses(&draft->start, alphabet_space(draft->alphabet), merit, SPACE_GUESSES,
                        guesses);
}

/* The full stop mostly stands before a space. */
static guint guess_stops(const Puzzle *draft, int space, int guesses[STOP_GUESSES])
{
    const Message *message = draft->message;
    double merit[ALPHABET_MAX] = {0};
    for (size_t i = 0; i < message->length; i++) {
        guint8 symbol = message->text[i];
        bool last = i + 1 == message->length;
        bool closes = last || message->text[i + 1] == space || message->text[i + 1] == symbol;
        merit[symbol] += last ? 2 : closes ? 1 : -2;
    }
    for (guint symbol = 0; symbol < message->symbol_count; symbol++)
        merit[symbol] /= (double)message->frequency[symbol] + 1;
    return best_guesses(&draft->start, alphabet_stop(draft->alphabet), merit, STOP_GUESSES,
                        guesses);
}

static void lock_symbol(CipherKey *key, int symbol, guint letter)
{
    cipher_key_assign(key, (guint)symbol, letter);
    key->locked |= G_GUINT64_CONSTANT(1) << symbol;
}

static void add_prison_puzzles(GPtrArray *puzzles, const Puzzle *draft)
{
    const Alphabet *alphabet = draft->alphabet;
    int spaces[SPACE_GUESSES], stops[STOP_GUESSES];
    guint space_count = guess_spaces(draft, spaces);
    for (guint i = 0; i < space_count; i++) {
        Puzzle spaced = *draft;
        lock_symbol(&spaced.start, spaces[i], alphabet_space(alphabet));
        guint stop_count = guess_stops(&spaced, spaces[i], stops);
        for (guint j = 0; j < stop_count; j++) {
            Puzzle stopped = spaced;
            lock_symbol(&stopped.start, stops[j], alphabet_stop(alphabet));
            add_puzzle(puzzles, &stopped, spaces[i], stops[j]);
        }
        CipherKey *key = &spaced.start;
        if (key->symbols < key->size && locked_to(key, alphabet_stop(alphabet)) == NO_SYMBOL) {
            lock_symbol(key, key->size - 1, alphabet_stop(alphabet));
            add_puzzle(puzzles, &spaced, spaces[i], NO_SYMBOL);
        }
    }
}

bool puzzles_add(GPtrArray *puzzles, const Message *message, const Language *language,
                 const char *locks, GError **error)
{
    const Tables *tables = language_tables(language);
    const Alphabet *alphabet = language_alphabet(language);
    if (!message_fits(message, alphabet, error))
        return false;
    bool spaced = message->spacing != SPACING_NONE;
    Puzzle draft = {
        .language = language,
        .message = message,
        .alphabet = alphabet,
        .lexicon = &tables->lexicon,
        .grams = spaced ? &tables->spaced : &tables->unspaced,
        .spaced = spaced,
        .start = cipher_key_new(message, alphabet),
    };
    if (locks && !cipher_key_lock(&draft.start, message, alphabet, locks, error))
        return false;
    draft.user_locks = draft.start.locked;
    if (message->spacing == SPACING_SCRAMBLED)
        add_prison_puzzles(puzzles, &draft);
    else
        add_puzzle(puzzles, &draft, NO_SYMBOL, NO_SYMBOL);
    return true;
}

Cost puzzle_key_cost(const Puzzle *puzzle)
{
    double cost = 0;
    for (guint symbol = 0; symbol < puzzle->start.symbols; symbol++)
        cost += log(puzzle->start.size - symbol);
    return NATS(cost);
}
