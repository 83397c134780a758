/* The search for a transposition. Where the letters are known, or their frequencies show an affine
 * key, the letter model prices each route. Otherwise repeats suggest a route, which lets the
 * substitution be found, and that settles the route. */
#include "cipher/kinds/plaintext.h"
#include "cipher/kinds/substitution.h"
#include "cipher/kinds/transposition.h"
#include "cipher/search/affine.h"

#define MOST_WIDTH 5000      /* of columns in their own order */
#define MOST_OFFSET_RAILS 12 /* a zigzag of more starts at the top */
#define LEAST_ROWS 4

/* The units that are priced at the start, in the middle and at the end. */
#define GLANCE 20
#define SPAN 300

#define GLANCED 40 /* keys that are kept from a glance */
#define SIFT_BREADTH 48
#define SIFT_PRICED 16
#define FOLLOW_WORK 200000  /* the wide beam's breadth times the units */
#define FOLLOW_PRICED 20000 /* keys times units */
#define FOLLOWED 6
#define FOLLOW_MARGIN NATS(50)
#define SECOND_TRY 8           /* times as broad */
#define SECOND_TRY_LETTERS 300 /* a longer message needs none */

#define AFFINE_LETTERS 40
#define AFFINE_LIKENESS 0.15 /* nats a letter */
#define AFFINE_COST NATS(7)
#define HIDDEN_LETTERS 100 /* the fewest in which a route shows through a substitution */
#define HIDDEN_UNEVENNESS 0.6

#define RARER_FORM NATS(1.5)

#define GROUP 5 /* letters; the last group is often filled up after the transposition */
#define FILLED NATS(3)

#define STOPS ".,;:!?"
#define ODD_MARK NATS(3)
#define MARKED_LENGTH 20000 /* the longest message whose marks are looked at */

void transposition_each_unkeyed(const GeneralKey *form, guint32 count, KeyVisitor *visit,
                                void *data)
{
    GeneralKey key = *form;
    for (key.period = 2; key.period < MIN(count - 1, MOST_WIDTH); key.period++) {
        key.variant = form->variant | PATTERN_COLUMNS | ROUTE_IN_ORDER;
        visit(&key, data);
        key.variant = form->variant | PATTERN_ROWS | ROUTE_IN_ORDER;
        if (count % key.period > 0 || count / key.period >= MOST_WIDTH)
            visit(&key, data);
    }
    key.variant = form->variant | PATTERN_RAILS;
    for (key.period = 2; key.period <= MIN(count / 2, KEY_MAX_PLACES); key.period++) {
        guint offsets = key.period <= MOST_OFFSET_RAILS ? 2 * (key.period - 1) : 1;
        for (key.places[0] = 0; key.places[0] < offsets; key.places[0]++)
            visit(&key, data);
    }
}

Cost transposition_cost(const GeneralKey *key)
{
    Pattern pattern = key->variant & PATTERN_MASK;
    double nats = log(key->period * 4);
    for (guint column = 2; route_is_keyed(key) && column <= key->period; column++)
        nats += log(column);
    if (pattern == PATTERN_RAILS && key->places[0] > 0)
        nats += log(key->period * 8);
    return NATS(nats) + (key->fillers > 0 ? FILLED : 0) +
           RARER_FORM * ((pattern == PATTERN_ROWS) + 2 * key->reversed +
                         !!(key->variant & ROUTE_TAIL_STAYS) - (pattern == PATTERN_RAILS));
}

typedef struct {
    Scramble scramble;
    Cost meaning_cost;
    GArray *priced;
    Cost glance_bar; /* that a key without an order must get under */
} Hunt;

static PricedKey price(const Hunt *hunt, const GeneralKey *key, guint32 span)
{
    const Scramble *scramble = &hunt->scramble;
    Route route = route_new(key, scramble->count);
    Cost cost = transposition_cost(key) + hunt->meaning_cost;
    PricedKey priced = {{*key, cost}, cost};
    guint32 count = scramble->count + key->fillers;
    guint32 parts = count > 3 * span ? 3 : 1, length = parts > 1 ? span : count;
    guint32 sources[3 * SPAN];
    guint8 digits[3 * SPAN];
    for (guint32 part = 0; part < parts; part++) {
        route_follow(&route, (count - length) * part / 2, length, sources);
        for (guint32 i = 0; i < length; i++)
            digits[i] = scramble->digits[sources[i]];
        Unpadded text = without_padding(digits, length);
        priced.total += grams_cost(scramble->grams, digits + text.from, text.length) + text.cost;
    }
    return priced;
}

static void keep(GArray *priced, PricedKey key)
{
    g_array_append_val(priced, key);
}

static void glance(const GeneralKey *key, void *data)
{
    Hunt *hunt = data;
    PricedKey priced = price(hunt, key, GLANCE);
    if (priced.total < hunt->glance_bar)
        keep(hunt->priced, priced);
    if (hunt->priced->len == 2 * GLANCED) {
        priced_keys_trim(hunt->priced, GLANCED, COST_INFINITE);
        hunt->glance_bar = g_array_index(hunt->priced, PricedKey, GLANCED - 1).total;
    }
}

static bool is_in_order(const GeneralKey *key)
{
    for (guint column = 0; column < key->period; column++)
        if (key->places[column] != column)
            return false;
    return true;
}

/* Appends the first `most` orders that a beam finds. */
static void order_columns(const Hunt *hunt, const GeneralKey *form, guint breadth, guint most,
                          guint32 span, GArray *priced)
{
    g_autoptr(GArray) keys = column_search(&hunt->scramble, form, breadth);
    bool has_tail =
        (form->variant & PATTERN_MASK) == PATTERN_BLOCKS && hunt->scramble.count % form->period > 1;
    for (guint i = 0; i < MIN(keys->len, most); i++) {
        GeneralKey *key = &g_array_index(keys, GeneralKey, i);
        if (is_in_order(key))
            continue;
        key->variant &= (guint8)~ROUTE_TAIL_STAYS;
        keep(priced, price(hunt, key, span));
        key->variant |= ROUTE_TAIL_STAYS;
        if (has_tail)
            keep(priced, price(hunt, key, span));
    }
}

/* Appends the best key of each pattern and width in the form's direction. */
static void sift(const Hunt *hunt, GeneralKey form, guint breadth, GArray *forms)
{
    guint32 count = hunt->scramble.count;
    guint8 flags = form.variant;
    for (form.period = 2; form.period <= MIN(COLUMNS_MAX_SOUGHT, count / LEAST_ROWS); form.period++)
        for (Pattern pattern = PATTERN_COLUMNS; pattern <= PATTERN_BLOCKS; pattern++) {
            if (form.from_end && count % form.period == 0)
                continue; /* a full grid reads alike from either end */
            form.variant = (guint8)(flags | pattern);
            g_autoptr(GArray) best = g_array_new(FALSE, FALSE, sizeof(PricedKey));
            order_columns(hunt, &form, breadth, SIFT_PRICED, SPAN / 4, best);
            priced_keys_trim(best, 1, 0);
            g_array_append_vals(forms, best->data, best->len);
        }
}

/* A mark is a blank, unless it is a space. */
static Scramble scramble_new(const GeneralKey *form, Ciphertext ciphertext)
{
    const Message *message = ciphertext.message;
    const Tables *tables = language_tables(ciphertext.language);
    bool spaced = message->spacing == SPACING_KEPT && form->variant & ROUTE_MOVES_MARKS;
    g_autoptr(GArray) units = transposition_units(form, message);
    Scramble scramble = {spaced ? &tables->spaced : &tables->unspaced, g_malloc(units->len),
                         units->len - form->fillers};
    for (guint i = 0; i < units->len; i++) {
        const Piece *piece = &message->pieces[g_array_index(units, guint32, i)];
        bool is_space = piece->role == PIECE_GAP || g_ascii_isspace(message->source[piece->start]);
        scramble.digits[i] = piece_is_symbol(piece) ? form->meaning[piece->symbol] + 1
                             : spaced && is_space   ? (guint8)(scramble.grams->radix - 1)
                                                    : GRAM_BLANK;
    }
    return scramble;
}

/* How often a space, a stop or a capital stands where none would. */
static guint count_odd_marks(const Message *plain)
{
    guint count = 0;
    char before = ' ';
    for (const Piece *piece = plain->pieces; piece < plain->pieces + plain->piece_count; piece++) {
        char here = plain->source[piece->start];
        if (piece_is_symbol(piece))
            here = piece->role == PIECE_CAPITAL ? 'A' : 'a';
        count += (before == ' ' && strchr(" " STOPS, here)) || (before == 'a' && here == 'A') ||
                 (strchr(STOPS, before) && g_ascii_isalpha(here));
        before = here;
    }
    return count;
}

/* The language's models know nothing of marks, but those tell a text from the same one with its
 * first word moved to the end. */
static void charge_odd_marks(Ciphertext ciphertext, GArray *found, guint first)
{
    if (ciphertext.message->spacing != SPACING_KEPT || ciphertext.message->length > MARKED_LENGTH)
        return;
    Cost least = COST_INFINITE;
    for (guint i = first; i < found->len; i++) {
        FoundKey *key = &g_array_index(found, FoundKey, i);
        g_autoptr(Message) plain = general_key_arrange(&key->key, ciphertext);
        Cost charge = ODD_MARK * (Cost)count_odd_marks(plain);
        key->cost += charge;
        least = MIN(least, charge);
    }
    for (guint i = first; i < found->len; i++)
        g_array_index(found, FoundKey, i).cost -= least;
}

/* Searches the routes for a form whose meaning is known, and cost `meaning_cost` to choose. */
static void find_routes(FoundKey form, Ciphertext ciphertext, guint widening,
                        const Progress *progress, GArray *found)
{
    g_autoptr(GArray) priced = g_array_new(FALSE, FALSE, sizeof(PricedKey));
    g_autoptr(GArray) forms = g_array_new(FALSE, FALSE, sizeof(PricedKey));
    Hunt hunt = {scramble_new(&form.key, ciphertext), form.cost, priced, COST_INFINITE};
    guint32 count = hunt.scramble.count, read = CLAMP(count, 1, 3 * SPAN);
    for (int direction = 0; direction < 3 && !progress_is_cancelled(progress); direction++) {
        form.key.reversed = direction > 0;
        form.key.from_end = direction > 1;
        transposition_each_unkeyed(&form.key, count, glance, &hunt);
        sift(&hunt, form.key, widening * SIFT_BREADTH, forms);
    }
    for (guint i = 0; i < priced->len; i++)
        g_array_index(priced, PricedKey, i) =
            price(&hunt, &g_array_index(priced, PricedKey, i).found.key, SPAN);
    priced_keys_trim(forms, FOLLOWED, FOLLOW_MARGIN);
    for (guint i = 0; i < forms->len; i++)
        order_columns(&hunt, &g_array_index(forms, PricedKey, i).found.key,
                      widening * FOLLOW_WORK / MAX(read, 100),
                      2 * COLUMNS_MAX_SOUGHT + FOLLOW_PRICED / read, SPAN, priced);
    priced_keys_trim(priced, G_MAXUINT, FOLLOW_MARGIN);
    if (priced->len > 0)
        seam_search(&hunt.scramble, g_array_index(priced, PricedKey, 0), priced);
    priced_keys_put_forward(priced, ciphertext, found);
    g_free(hunt.scramble.digits);
}

/* Gives the form the affine key that best fits the frequencies, if that fits well. */
static bool fit_affine(FoundKey *form, Ciphertext ciphertext)
{
    const Message *message = ciphertext.message;
    g_autoptr(GArray) keys = affine_keys(message, language_alphabet(ciphertext.language));
    double best = AFFINE_LIKENESS * (double)message->letter_count;
    for (guint i = 0; i < keys->len; i++) {
        const CipherKey *key = &g_array_index(keys, CipherKey, i);
        double likeness = ciphertext_likeness(ciphertext, key->plain);
        if (likeness > best) {
            best = likeness;
            memcpy(form->key.meaning, key->plain, key->size);
            form->key.variant |= ROUTE_SUBSTITUTES;
            form->cost = AFFINE_COST;
        }
    }
    return form->key.variant & ROUTE_SUBSTITUTES;
}

static void find_hidden_routes(FoundKey form, Ciphertext ciphertext, const Progress *progress,
                               GArray *found)
{
    form.key.variant |= ROUTE_SUBSTITUTES;
    g_autoptr(GArray) routes = repeat_search(&form.key, ciphertext, progress);
    g_autoptr(GArray) guesses = g_array_new(FALSE, FALSE, sizeof(PricedKey));
    for (guint i = 0; i < 2 * routes->len; i++) {
        FoundKey route = g_array_index(routes, PricedKey, i / 2).found;
        route.key.reversed ^= i % 2;
        substitution_search(route, ciphertext, 2, progress, guesses);
    }
    priced_keys_trim(guesses, 1, 0);
    if (guesses->len == 0)
        return;
    memcpy(form.key.meaning, g_array_index(guesses, PricedKey, 0).found.key.meaning,
           sizeof form.key.meaning);
    g_autoptr(GArray) settled = g_array_new(FALSE, FALSE, sizeof(FoundKey));
    find_routes(form, ciphertext, 1, progress, settled);
    for (guint i = 0; i < MIN(settled->len, 3); i++)
        substitution_search(g_array_index(settled, FoundKey, i), ciphertext, 2, progress, guesses);
    priced_keys_put_forward(guesses, ciphertext, found);
}

/* Tries the message without its last few letters: those that are all alike, or else the others. */
static void find_filled_routes(FoundKey form, Ciphertext ciphertext, bool alike,
                               const Progress *progress, GArray *found)
{
    const Message *message = ciphertext.message;
    if (message->spacing != SPACING_NONE || message->length % GROUP > 0 ||
        form.key.variant & ROUTE_MOVES_MARKS)
        return;
    const guint8 *end = message->text + message->length;
    bool is_run = true;
    for (form.key.fillers = 1; form.key.fillers < GROUP; form.key.fillers++) {
        is_run = is_run && end[-form.key.fillers] == end[-1];
        if (is_run == alike)
            find_routes(form, ciphertext, 1, progress, found);
    }
}

static void search_form(FoundKey form, Ciphertext ciphertext, guint effort,
                        const Progress *progress, GArray *found)
{
    size_t count = ciphertext.message->letter_count;
    bool is_plain = ciphertext_has_plain_letters(ciphertext, form.key.meaning);
    if (is_plain && effort < 2)
        find_filled_routes(form, ciphertext, effort == 0, progress, found);
    if (is_plain && (effort == 0 || (effort == 2 && count < SECOND_TRY_LETTERS)))
        find_routes(form, ciphertext, effort == 0 ? 1 : SECOND_TRY, progress, found);
    else if (effort == 1 && !is_plain && count >= AFFINE_LETTERS && fit_affine(&form, ciphertext))
        find_routes(form, ciphertext, 1, progress, found);
    else if (effort == 2 && count >= HIDDEN_LETTERS &&
             ciphertext_unevenness(ciphertext) > HIDDEN_UNEVENNESS)
        find_hidden_routes(form, ciphertext, progress, found);
}

void transposition_search(Ciphertext ciphertext, guint effort, const Progress *progress,
                          GArray *found)
{
    FoundKey form = {{.kind = &transposition_kind, .variant = ROUTE_MOVES_MARKS}, 0};
    guint first = found->len;
    g_autoptr(GArray) units = transposition_units(&form.key, ciphertext.message);
    if (units->len > ciphertext.message->letter_count)
        search_form(form, ciphertext, effort, progress, found);
    form.key.variant = 0;
    search_form(form, ciphertext, effort, progress, found);
    charge_odd_marks(ciphertext, found, first);
}
