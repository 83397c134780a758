#include "cipher/search/affine.h"

#include "cipher/search/score.h"

#define LATIN_LETTERS 26
#define YO 0x451  /* ё */
#define ENYE 0xF1 /* ñ */

/* The share of all messages that have a key of each kind. */
#define SHIFT_SHARE 0.15
#define ATBASH_SHARE 0.03
#define OTHER_SHARE 0.03

/* Words are scored only for keys that the letter model finds at most this much worse than noise. */
#define AFFINE_MARGIN NATS(20)

/* Only `modulus` letters move: Danes and Germans often shift a to z alone, Russians all but ё,
 * and Spaniards all but ñ. */
typedef struct {
    guint modulus, factor, shift;
    guint skipped; /* a letter among the first that stays, or ALPHABET_MAX */
} Affine;

bool affine_places(const Message *message, const Alphabet *alphabet, guint8 *places)
{
    guint64 taken = 0;
    guint first = strspn(message->name[0], "0") < strlen(message->name[0]);
    for (guint symbol = 0; symbol < message->symbol_count; symbol++) {
        const char *name = message->name[symbol];
        guint64 place = G_MAXUINT64;
        if (message->kind == SYMBOLS_LETTERS)
            place = (guint64)alphabet_find(alphabet, g_utf8_get_char(name));
        else if (message->kind == SYMBOLS_TOKENS &&
                 g_ascii_string_to_unsigned(name, 10, first, alphabet->count, &place, NULL))
            place -= first;
        if (place >= alphabet->count || taken >> place & 1)
            return false;
        taken |= G_GUINT64_CONSTANT(1) << place;
        places[symbol] = (guint8)place;
    }
    return message->spacing != SPACING_SCRAMBLED;
}

static bool is_coprime(guint a, guint b)
{
    while (b > 0) {
        guint rest = a % b;
        a = b;
        b = rest;
    }
    return a == 1;
}

static bool is_atbash(Affine affine)
{
    return affine.factor == affine.modulus - 1 && affine.shift == affine.modulus - 1;
}

/* Every Affine of the alphabet, shifts first. */
static GArray *list_affines(const Alphabet *alphabet)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Affine));
    bool extends_latin = alphabet->count > LATIN_LETTERS && alphabet->character[0] == 'a' &&
                         alphabet->character[LATIN_LETTERS - 1] == 'z';
    guint inserted = ALPHABET_MAX;
    for (guint letter = 0; letter + 1 < alphabet->count; letter++)
        if (alphabet->character[letter] == YO || alphabet->character[letter] == ENYE)
            inserted = letter;
    guint moduli[] = {alphabet->count, extends_latin ? LATIN_LETTERS : 0,
                      inserted < ALPHABET_MAX ? alphabet->count - 1 : 0};
    guint skipped[] = {ALPHABET_MAX, ALPHABET_MAX, inserted};
    for (guint factor = 1; factor < alphabet->count; factor++)
        for (size_t i = 0; i < G_N_ELEMENTS(moduli); i++)
            for (guint shift = 0; shift < moduli[i]; shift++)
                if (factor < moduli[i] && is_coprime(factor, moduli[i]))
                    g_array_append_vals(all, &(Affine){moduli[i], factor, shift, skipped[i]}, 1);
    return all;
}

/* Writes the letter that each place of the alphabet stands for. */
static void invert(Affine affine, guint8 letters[ALPHABET_MAX])
{
    for (guint8 letter = 0; letter < ALPHABET_MAX; letter++)
        letters[letter] = letter;
    for (guint from = 0; from < affine.modulus; from++) {
        guint to = (affine.factor * from + affine.shift) % affine.modulus;
        letters[to + (to >= affine.skipped)] = (guint8)(from + (from >= affine.skipped));
    }
}

/* Makes `key` the affine one; false if that breaks a lock. */
static bool apply(Affine affine, const guint8 *places, CipherKey *key)
{
    guint8 letters[ALPHABET_MAX];
    invert(affine, letters);
    for (guint symbol = 0; symbol < key->symbols; symbol++) {
        guint slot = cipher_key_slot_of(key, letters[places[symbol]]);
        if (slot != symbol &&
            (cipher_key_is_locked(key, slot) || cipher_key_is_locked(key, symbol)))
            return false;
        cipher_key_swap(key, symbol, slot);
    }
    return true;
}

void affine_try(Shortlist *shortlist, const CipherKey *start)
{
    const Puzzle *puzzle = shortlist->puzzle;
    guint8 places[ALPHABET_MAX] = {0};
    if (!affine_places(puzzle->message, puzzle->alphabet, places))
        return;
    g_autoptr(GArray) all = list_affines(puzzle->alphabet);
    g_autoptr(GArray) one = g_array_new(FALSE, FALSE, sizeof(Candidate));

    for (guint i = 0; i < all->len; i++) {
        Affine affine = g_array_index(all, Affine, i);
        Candidate candidate = {*start, 0};
        if (!apply(affine, places, &candidate.key))
            continue;
        candidate.letters = score_letters(puzzle, &puzzle->sample, &candidate.key, G_MAXUINT64);
        shortlist->evaluations++;
        if (candidate.letters > puzzle->noise + AFFINE_MARGIN)
            continue;
        double chance = affine.factor == 1  ? SHIFT_SHARE / affine.modulus
                        : is_atbash(affine) ? ATBASH_SHARE
                                            : OTHER_SHARE / all->len;
        g_array_append_val(one, candidate);
        shortlist_add(shortlist, one, MIN(cost_of(chance), puzzle_key_cost(puzzle)));
        g_array_set_size(one, 0);
    }
}

GArray *affine_keys(const Message *message, const Alphabet *alphabet)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(CipherKey));
    guint8 places[ALPHABET_MAX] = {0};
    if (!affine_places(message, alphabet, places))
        return keys;
    g_autoptr(GArray) all = list_affines(alphabet);
    for (guint i = 0; i < all->len; i++) {
        CipherKey key = cipher_key_new(message, alphabet);
        apply(g_array_index(all, Affine, i), places, &key);
        g_array_append_val(keys, key);
    }
    return keys;
}

static char *describe(Affine affine)
{
    if (is_atbash(affine))
        return g_strdup("Atbash, the alphabet reversed");
    if (affine.factor != 1)
        return g_strdup_printf("the affine key %ux + %u (mod %u)", affine.factor, affine.shift,
                               affine.modulus);
    if (affine.shift == 0)
        return g_strdup("a shift of 0: the letters are in their own places");
    bool is_rot13 = affine.modulus == LATIN_LETTERS && affine.shift == LATIN_LETTERS / 2;
    return g_strdup_printf("a shift of %u (%s)", affine.shift, is_rot13 ? "ROT13" : "Caesar");
}

char *affine_name(const Message *message, const Alphabet *alphabet, const CipherKey *key)
{
    guint8 places[ALPHABET_MAX] = {0};
    if (!affine_places(message, alphabet, places))
        return NULL;
    g_autoptr(GArray) all = list_affines(alphabet);
    for (guint i = 0; i < all->len; i++) {
        CipherKey same = *key;
        same.locked = G_MAXUINT64;
        if (apply(g_array_index(all, Affine, i), places, &same))
            return describe(g_array_index(all, Affine, i));
    }
    return NULL;
}
