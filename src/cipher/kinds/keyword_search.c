/* A beam gives the keyword its letters from left to right, and prices each plain letter after those
 * that are known. A narrow one sifts the tableaux and lengths, and a wide one follows the best. */
#include "cipher/kinds/letters.h"
#include "cipher/kinds/vigenere.h"

#define SAMPLE 480   /* places of the text that are read */
#define SIFT_ROWS 12 /* repeats of the keyword that the narrow beam reads */
#define SIFT_WIDTH 10
#define FOLLOW_WORK 15000 /* the wide beam's width times the places */
#define FOLLOWED 5
#define FOLLOW_MARGIN NATS(30)
#define SECOND_TRY 5 /* times as wide */

/* Letters that are at most so uneven are tried before a simple substitution is. */
#define EARLY_UNEVENNESS 0.65
#define EARLY_LETTERS 40
#define SURE_LETTERS 300    /* from which the unevenness is known well */
#define MOST_UNEVENNESS 0.9 /* that a keyword then leaves */

#define STRAY_ABSENCE 7 /* nats, against a ring some of whose letters never occur */

#define WORD_LETTERS 30 /* in a shorter message, each word is tried as the keyword */
#define WORD_MARGIN NATS(12)

/* A Beaufort or a Vigenère of one letter is an affine key, and is better known as that. */
#define ONE_LETTER NATS(10)

#define NO_COLUMN G_MAXUINT8

/* The start of the plaintext under one variant and direction. */
typedef struct {
    const Grams *grams;
    GeneralKey key;
    Ring ring;
    guint choices; /* of a key letter that read differently; they are evenly spaced on the ring */
    guint length;
    guint8 places[SAMPLE]; /* on the ring, or its size for a break */
    guint32 turns[SAMPLE];
    guint8 digit[ALPHABET_MAX][ALPHABET_MAX]; /* by place and choice */
} Stream;

typedef struct {
    guint8 choice[KEYWORD_MAX_SOUGHT];
    Cost cost;
} Keyword;

static void stream_open(Stream *stream, const GeneralKey *key, Ciphertext ciphertext)
{
    const Message *message = ciphertext.message;
    Tableau tableau = key->variant & TABLEAU_MASK;
    Ring ring = vigenere_ring(key, language_alphabet(ciphertext.language));
    guint step = tableau == TABLEAU_PORTA ? 2 : 1;
    *stream = (Stream){.grams = ciphertext_grams(ciphertext),
                       .key = *key,
                       .ring = ring,
                       .choices = ring.size / step,
                       .length = (guint)MIN(message->length, SAMPLE)};
    g_autofree guint32 *turns = vigenere_turns(key, message);
    for (guint i = 0; i < stream->length; i++) {
        size_t at = key->reversed ? message->length - 1 - i : i;
        guint8 symbol = message->text[at];
        stream->places[i] = symbol == SYMBOL_BREAK ? (guint8)ring.size : key->meaning[symbol];
        stream->turns[i] = turns[at];
    }
    for (guint choice = 0; choice < stream->choices; choice++) {
        for (guint place = 0; place < ring.size; place++)
            stream->digit[place][choice] =
                ring.letter[tableau_plain(tableau, ring.size, place, choice * step)] + 1;
        stream->digit[ring.size][choice] = (guint8)(stream->grams->radix - 1);
    }
}

/* Adds the cost of each choice for the letter at `at`, after the earlier columns' letters. */
static void price_letter(const Stream *stream, const guint8 *columns, guint at,
                         const Keyword *keyword, Cost *costs)
{
    const Grams *grams = stream->grams;
    guint32 index = 0;
    for (guint i = at - MIN(at, grams->order - 1); i < at; i++) {
        const guint8 *digits = stream->digit[stream->places[i]];
        guint digit = columns[i] == NO_COLUMN    ? digits[0]
                      : columns[i] < columns[at] ? digits[keyword->choice[columns[i]]]
                                                 : GRAM_BLANK;
        index = (index + digit) * grams->radix;
    }
    const guint8 *row = grams->costs + index, *digits = stream->digit[stream->places[at]];
    for (guint choice = 0; choice < stream->choices; choice++)
        costs[choice] += row[digits[choice]];
}

/* The best keywords for the first `reach` places, with the costs of the whole stream. The caller
 * unrefs the array. */
static GArray *run_beam(const Stream *stream, guint period, guint width, guint reach)
{
    guint8 columns[SAMPLE], digits[SAMPLE];
    for (guint i = 0; i < stream->length; i++)
        columns[i] = (guint8)(stream->places[i] == stream->ring.size ? NO_COLUMN
                                                                     : stream->turns[i] % period);
    GArray *beam = g_array_new(FALSE, TRUE, sizeof(Keyword));
    g_array_set_size(beam, 1);
    g_auto(Podium) podium = podium_new(width);
    g_autofree Keyword *before = g_new(Keyword, width);
    for (guint column = 0; column < period; column++) {
        guint rows[SAMPLE], row_count = 0;
        for (guint i = 0; i < MIN(reach, stream->length); i++)
            if (columns[i] == column)
                rows[row_count++] = i;
        memcpy(before, beam->data, beam->len * sizeof *before);
        podium.count = 0;
        for (guint parent = 0; parent < beam->len; parent++) {
            Cost costs[ALPHABET_MAX] = {0};
            for (guint row = 0; row < row_count; row++)
                price_letter(stream, columns, rows[row], &before[parent], costs);
            for (guint choice = 0; choice < stream->choices; choice++)
                podium_offer(&podium, before[parent].cost + costs[choice],
                             parent * ALPHABET_MAX + choice);
        }
        podium_sort(&podium);
        g_array_set_size(beam, podium.count);
        for (guint i = 0; i < podium.count; i++) {
            Keyword *keyword = &g_array_index(beam, Keyword, i);
            *keyword = before[podium_item(&podium, i) / ALPHABET_MAX];
            keyword->choice[column] = podium_item(&podium, i) % ALPHABET_MAX;
            keyword->cost = podium_cost(&podium, i);
        }
    }
    for (guint rank = 0; rank < beam->len; rank++) {
        Keyword *keyword = &g_array_index(beam, Keyword, rank);
        for (guint i = 0; i < stream->length; i++)
            digits[i] = stream->digit[stream->places[i]]
                                     [columns[i] == NO_COLUMN ? 0 : keyword->choice[columns[i]]];
        keyword->cost = grams_cost(stream->grams, digits, stream->length);
    }
    return beam;
}

static bool repeats_itself(const guint8 *choices, guint period)
{
    for (guint part = 1; part < period; part++)
        if (period % part == 0 && memcmp(choices, choices + part, period - part) == 0)
            return true;
    return false;
}

static void sift(const Stream *stream, guint longest, guint width, GArray *forms)
{
    for (guint period = 1; period <= longest; period++) {
        g_autoptr(GArray) beam = run_beam(stream, period, width, SIFT_ROWS * MAX(period, 5));
        PricedKey form = {{stream->key, 0}, COST_INFINITE};
        form.found.key.period = period;
        for (guint i = 0; i < beam->len; i++)
            form.total = MIN(form.total, g_array_index(beam, Keyword, i).cost);
        form.total += keyword_form_cost(&form.found.key) + NATS(period * log(stream->choices));
        g_array_append_val(forms, form);
    }
}

static void follow(const GeneralKey *form, Ciphertext ciphertext, guint widening, GArray *priced)
{
    Stream stream;
    stream_open(&stream, form, ciphertext);
    GeneralKey key = *form;
    key.from_end = false;
    g_autofree guint32 *forwards = vigenere_turns(&key, ciphertext.message);
    guint32 last_turn = forwards[ciphertext.message->length - 1] + stream.turns[0];
    g_autoptr(GArray) beam =
        run_beam(&stream, key.period, widening * FOLLOW_WORK / MAX(stream.length, 50), SAMPLE);
    for (guint rank = 0; rank < beam->len; rank++) {
        const Keyword *keyword = &g_array_index(beam, Keyword, rank);
        if (repeats_itself(keyword->choice, key.period))
            continue;
        for (guint i = 0; i < key.period; i++)
            key.places[i] = (guint8)(keyword->choice[i] * (stream.ring.size / stream.choices));
        FoundKey named = keyword_name(&key, ciphertext.language, last_turn);
        if (key.period == 1 && (key.variant & TABLEAU_MASK) != TABLEAU_PORTA)
            named.cost += ONE_LETTER;
        g_array_append_vals(priced, &(PricedKey){named, keyword->cost + named.cost}, 1);
    }
}

typedef struct {
    Stream stream;
    const Language *language;
    GArray *priced;
    Cost least; /* of a text so far */
} WordTrial;

static void try_word(const GeneralKey *key, void *data)
{
    WordTrial *trial = data;
    const Stream *stream = &trial->stream;
    guint8 digits[SAMPLE];
    for (guint i = 0; i < stream->length; i++)
        digits[i] = stream->digit[stream->places[i]][key->places[stream->turns[i] % key->period]];
    Cost text = grams_cost(stream->grams, digits, stream->length);
    trial->least = MIN(trial->least, text);
    if (text > trial->least + WORD_MARGIN || repeats_itself(key->places, key->period))
        return;
    FoundKey named = keyword_name(key, trial->language, 0);
    g_array_append_vals(trial->priced, &(PricedKey){named, text + named.cost}, 1);
}

static void try_words(const GeneralKey *form, Ciphertext ciphertext, GArray *priced)
{
    WordTrial trial = {.language = ciphertext.language, .priced = priced, .least = COST_INFINITE};
    stream_open(&trial.stream, form, ciphertext);
    keyword_each_word(form, ciphertext.language, (guint)ciphertext.message->letter_count / 2,
                      try_word, &trial);
}

/* Whether the message can have the key's variant, and no simpler one reads it alike. Sets the key's
 * meaning. */
static bool suits(GeneralKey *key, Ciphertext ciphertext)
{
    const Message *message = ciphertext.message;
    const Alphabet *alphabet = language_alphabet(ciphertext.language);
    bool has_spaces = false, has_marks = false;
    for (const Piece *piece = message->pieces;
         piece < message->pieces + MIN(message->piece_count, 2 * SAMPLE); piece++) {
        bool is_kept = piece->role == PIECE_KEPT, is_blank = message->source[piece->start] == ' ';
        has_spaces |= piece->role == PIECE_GAP || (is_kept && is_blank);
        has_marks |= is_kept && !is_blank;
    }
    if (key->variant & KEYWORD_OVER_MARKS ? !has_marks || !(key->variant & KEYWORD_OVER_SPACES)
                                          : key->variant & KEYWORD_OVER_SPACES && !has_spaces)
        return false;
    GeneralKey basic = {.variant = KEYWORD_BASIC_RING};
    guint size = vigenere_ring(key, alphabet).size, least = vigenere_ring(&basic, alphabet).size;
    if (key->variant & KEYWORD_BASIC_RING
            ? least == alphabet->count || least < 2
            : (double)message->letter_count * log((double)size / MAX(least, 1)) > STRAY_ABSENCE &&
                  vigenere_place_symbols(&basic, ciphertext))
        return false;
    Tableau tableau = key->variant & TABLEAU_MASK;
    return tableau != TABLEAU_VARIANT && (tableau != TABLEAU_PORTA || size % 2 == 0) &&
           vigenere_place_symbols(key, ciphertext);
}

static bool is_due(Ciphertext ciphertext, guint effort)
{
    size_t count = ciphertext.message->letter_count;
    double unevenness = ciphertext_unevenness(ciphertext);
    bool early = count >= EARLY_LETTERS && unevenness < EARLY_UNEVENNESS;
    if (count >= SURE_LETTERS && (effort == 2 || unevenness > MOST_UNEVENNESS))
        return false;
    return effort == 2 ? count >= EARLY_LETTERS : early == (effort == 0);
}

void keyword_search(Ciphertext ciphertext, guint effort, const Progress *progress, GArray *found)
{
    bool due = is_due(ciphertext, effort);
    if (!due && effort != 1)
        return;
    guint widening = effort == 2 ? SECOND_TRY : 1;
    /* A keyword of one letter leaves the frequencies as uneven as they were. */
    guint longest =
        due ? (guint)MIN(KEYWORD_MAX_SOUGHT, ciphertext.message->letter_count * 5 / 12) : 1;
    g_autoptr(GArray) forms = g_array_new(FALSE, FALSE, sizeof(PricedKey));
    g_autoptr(GArray) priced = g_array_new(FALSE, FALSE, sizeof(PricedKey));
    for (guint variant = 0; variant < 2 * KEYWORD_BASIC_RING; variant++) {
        GeneralKey key = {.kind = &vigenere_kind, .variant = (guint8)variant};
        if (!suits(&key, ciphertext) || progress_is_cancelled(progress))
            continue;
        if ((key.variant & ~KEYWORD_BASIC_RING) == 0 &&
            ciphertext.message->letter_count < WORD_LETTERS)
            try_words(&key, ciphertext, priced);
        for (int reversed = 0; reversed <= 1; reversed++) {
            Stream stream;
            key.reversed = key.from_end = reversed;
            stream_open(&stream, &key, ciphertext);
            sift(&stream, longest, widening * SIFT_WIDTH, forms);
        }
    }
    priced_keys_trim(forms, FOLLOWED, FOLLOW_MARGIN);
    for (guint i = 0; i < forms->len; i++)
        follow(&g_array_index(forms, PricedKey, i).found.key, ciphertext, widening, priced);
    priced_keys_put_forward(priced, ciphertext, found);
}
