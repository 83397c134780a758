#include "cipher/alphabet.h"

#define MAX_LETTERS (ALPHABET_MAX - 2)
#define OPEN_BOX 0x2423 /* ␣ */
#define JOINER 0x200D   /* inside an emoji */
#define NO_BREAK_SPACE 0xA0
#define OE 0x153 /* œ */
#define SHARP_S 0xDF
#define CAPITAL_SHARP_S 0x1E9E

/* A letter is a stray if it, or its script, is rarer than one in this many. A rare accented letter
 * can count as its base letter, so less is lost by leaving it out. */
#define STRAY_LETTER 10000
#define STRAY_ACCENT 600
#define STRAY_SCRIPT 5

/* A text with this many of a to z lacks the others by chance. */
#define MOST_OF_ASCII 21

gunichar letter_lower(gunichar character)
{
    return character < 0x80 ? (gunichar)g_ascii_tolower((char)character)
                            : g_unichar_tolower(character);
}

gunichar letter_upper(gunichar character)
{
    return character == SHARP_S ? CAPITAL_SHARP_S : g_unichar_toupper(character);
}

bool is_apostrophe(gunichar character)
{
    return character == '\'' || character == 0x2018 || character == 0x2019 || character == 0x2BC ||
           character == JOINER || (character >= 0x300 && character <= 0x36F);
}

bool is_letter(gunichar character)
{
    if (character < 0x80)
        return g_ascii_isalpha((char)character);
    return (g_unichar_isalpha(character) || g_unichar_ismark(character)) &&
           !is_apostrophe(character);
}

static bool is_invisible(gunichar character)
{
    bool selects_variant = character >= 0xFE00 && character <= 0xFE0F;
    return selects_variant ||
           (g_unichar_type(character) == G_UNICODE_FORMAT && character != JOINER);
}

/* Appends a character, or merges an accent into the one before. */
static void append_composed(GString *out, gunichar character)
{
    const char *last =
        character >= 0x300 ? g_utf8_find_prev_char(out->str, out->str + out->len) : NULL;
    gunichar composed;
    if (last && g_unichar_compose(g_utf8_get_char(last), character, &composed)) {
        g_string_truncate(out, (gsize)(last - out->str));
        character = composed;
    }
    g_string_append_unichar(out, character == NO_BREAK_SPACE ? ' ' : character);
}

char *compose_text(const char *text)
{
    GString *out = g_string_sized_new(strlen(text));
    for (const char *at = text; *at;) {
        const char *start = at;
        while (*at && (guchar)*at < 0x80 && *at != '\r')
            at++;
        g_string_append_len(out, start, at - start);
        if (!*at)
            break;
        gunichar character = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
        if (character == '\r' ? *at != '\n' : !is_invisible(character))
            append_composed(out, character == '\r' ? '\n' : character);
    }
    return g_string_free(out, FALSE);
}

static int find_exactly(const Alphabet *alphabet, gunichar character)
{
    guint usual = character - alphabet->character[0];
    if (usual < alphabet->count && alphabet->character[usual] == character)
        return (int)usual;
    for (guint i = 0; i < alphabet->count + 2; i++)
        if (alphabet->character[i] == character)
            return (int)i;
    return NO_LETTER;
}

static gunichar base_letter(gunichar character)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    g_unichar_fully_decompose(character, FALSE, parts, G_N_ELEMENTS(parts));
    return parts[0];
}

int alphabet_find(const Alphabet *alphabet, gunichar character)
{
    if (character == '_' || character == OPEN_BOX)
        return alphabet_space(alphabet);
    gunichar lower = letter_lower(character);
    int letter = find_exactly(alphabet, lower);
    return letter != NO_LETTER || lower < 0x80 ? letter
                                               : find_exactly(alphabet, base_letter(lower));
}

LetterName alphabet_name(const Alphabet *alphabet, guint letter)
{
    LetterName name = {0};
    gunichar character = alphabet->character[letter];
    g_unichar_to_utf8(character == ' ' ? OPEN_BOX : character, name.text);
    return name;
}

static bool finish(Alphabet *alphabet, GError **error)
{
    if (alphabet->count < 2)
        return fail(error, ERROR_INPUT, "An alphabet needs at least two letters; give more text.");
    alphabet->character[alphabet_space(alphabet)] = ' ';
    alphabet->character[alphabet_stop(alphabet)] = '.';
    return true;
}

static bool add_letter(Alphabet *alphabet, gunichar character, GError **error)
{
    if (alphabet->count == MAX_LETTERS)
        return fail(error, ERROR_LIMIT,
                    "More than %d different letters are in use, which is the limit for a cipher's "
                    "alphabet.",
                    MAX_LETTERS);
    alphabet->character[alphabet->count++] = character;
    return true;
}

bool alphabet_from_letters(const char *letters, Alphabet *alphabet, GError **error)
{
    *alphabet = (Alphabet){0};
    g_autofree char *composed = compose_text(letters);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar character = letter_lower(g_utf8_get_char(at));
        if (!is_letter(character) || find_exactly(alphabet, character) != NO_LETTER)
            return fail(error, ERROR_INPUT,
                        "An alphabet is letters, each once, but \"%.*s\" is %s.",
                        (int)(g_utf8_next_char(at) - at), at,
                        is_letter(character) ? "repeated" : "no letter");
        if (!add_letter(alphabet, character, error))
            return false;
    }
    return finish(alphabet, error);
}

bool alphabet_from_text(const char *text, Alphabet *alphabet, GError **error)
{
    enum {
        CHARACTERS = 0x20000,
        SCRIPTS = 256
    };
    g_autofree guint32 *seen = g_new0(guint32, CHARACTERS);
    g_autofree char *composed = compose_text(text);
    gunichar highest = 0;
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar character = letter_lower(g_utf8_get_char(at));
        if (character < CHARACTERS && is_letter(character)) {
            seen[character]++;
            highest = MAX(highest, character);
        }
    }
    guint64 total = 0, in_script[SCRIPTS] = {0};
    for (gunichar character = 0; character <= highest; character++)
        if (seen[character]) {
            total += seen[character];
            in_script[(guint8)g_unichar_get_script(character)] += seen[character];
        }

    guint ascii_letters = 0;
    for (gunichar character = 'a'; character <= 'z'; character++)
        ascii_letters += seen[character] > 0;

    *alphabet = (Alphabet){0};
    for (gunichar character = 'a'; character <= MAX(highest, 'z'); character++) {
        guint64 count = seen[character];
        if (!count && !(character <= 'z' && ascii_letters >= MOST_OF_ASCII))
            continue;
        bool foreign = in_script[(guint8)g_unichar_get_script(character)] * STRAY_SCRIPT < total;
        bool rare =
            character > 'z' &&
            count * (base_letter(character) != character ? STRAY_ACCENT : STRAY_LETTER) < total;
        if (!foreign && !rare && !add_letter(alphabet, character, error))
            return false;
    }
    return finish(alphabet, error);
}

static bool ends_sentence(gunichar character)
{
    return character == '.' || character == '!' || character == '?' || character == 0x2026;
}

char *alphabet_compose(const Alphabet *alphabet, const char *text)
{
    char *composed = compose_text(text);
    bool unties = alphabet_find(alphabet, OE) == NO_LETTER && alphabet_find(alphabet, 'o') >= 0;
    /* Both spellings take two bytes. */
    for (char *at = composed; unties && (at = strchr(at, "œ"[0])); at++)
        if (letter_lower(g_utf8_get_char(at)) == OE) {
            at[0] = g_utf8_get_char(at) == OE ? 'o' : 'O';
            at[1] = at[0] == 'O' && g_ascii_isupper(at[2]) ? 'E' : 'e';
        }
    return composed;
}

GByteArray *alphabet_spell(const Alphabet *alphabet, const char *text, Spacing spacing)
{
    g_autofree char *composed = alphabet_compose(alphabet, text);
    guint8 *letters = g_malloc(strlen(composed) + 1);
    size_t length = 0;
    bool in_gap = false;
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        int letter = is_letter(character) ? alphabet_find(alphabet, character) : NO_LETTER;
        if (letter != NO_LETTER) {
            if (in_gap && length > 0 && spacing != SPACING_NONE)
                letters[length++] = alphabet_space(alphabet);
            letters[length++] = (guint8)letter;
            in_gap = false;
        } else if (spacing == SPACING_SCRAMBLED && ends_sentence(character)) {
            if (length > 0 && letters[length - 1] != alphabet_stop(alphabet))
                letters[length++] = alphabet_stop(alphabet);
        } else if (!is_apostrophe(character)) {
            in_gap = true;
        }
    }
    return g_byte_array_new_take(letters, length);
}
