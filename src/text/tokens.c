#include "text/tokens.h"

enum {
    SOFT_HYPHEN = 0xAD,
    FIRST_MARK = 0x300,
    FIRST_UNSPACED = 0xE00,
    NON_JOINER = 0x200C,
    JOINER = 0x200D,
    MAX_CHARACTER_BYTES = 4,
};

#define APOSTROPHES "'’ʼ`´"
#define HYPHENS "-‐‑"

typedef enum {
    KIND_GAP,    /* spaces and punctuation */
    KIND_LETTER, /* and digits */
    KIND_MARK,   /* belongs to the character before it */
    KIND_SINGLE, /* a word by itself: an ideograph or an emoji */
} Kind;

bool character_is_unspaced(gunichar character)
{
    if (character < FIRST_UNSPACED)
        return false;
    switch (g_unichar_get_script(character)) {
    case G_UNICODE_SCRIPT_HAN:
    case G_UNICODE_SCRIPT_HIRAGANA:
    case G_UNICODE_SCRIPT_KATAKANA:
    case G_UNICODE_SCRIPT_THAI:
    case G_UNICODE_SCRIPT_LAO:
    case G_UNICODE_SCRIPT_KHMER:
    case G_UNICODE_SCRIPT_MYANMAR:
        return true;
    default:
        return false;
    }
}

static Kind kind_beyond_ascii(gunichar character)
{
    if (g_unichar_isalnum(character))
        return character_is_unspaced(character) ? KIND_SINGLE : KIND_LETTER;
    bool skin_tone = character >= 0x1F3FB && character <= 0x1F3FF;
    if (g_unichar_ismark(character) || character == SOFT_HYPHEN || character == JOINER ||
        character == NON_JOINER || skin_tone)
        return KIND_MARK;
    bool picture = character >= 0x2600 && g_unichar_type(character) == G_UNICODE_OTHER_SYMBOL;
    return picture ? KIND_SINGLE : KIND_GAP;
}

static inline Kind kind_of(gunichar character)
{
    if (character >= 0x80)
        return kind_beyond_ascii(character);
    return g_ascii_isalnum(character) ? KIND_LETTER : KIND_GAP;
}

/* Whether punctuation at `at` holds one word together: don't, well-known, 3.14, e.g, U.S.A. */
static bool joins(const char *word, const char *at, const char *end)
{
    gunichar character = character_at(at, end), next = character_at(g_utf8_next_char(at), end);
    if (kind_of(next) != KIND_LETTER)
        return false;
    if (character_in(character, APOSTROPHES HYPHENS "_&@#"))
        return true;
    if (g_ascii_isdigit(at[-1]) && g_unichar_isdigit(next))
        return character_in(character, ".,:/");
    gunichar before_last = character_before(word, g_utf8_prev_char(at));
    return character == '.' && (g_unichar_islower(next) || before_last == 0 || before_last == '.');
}

static const char *word_end(const char *word, const char *end)
{
    const char *at = word,
               *limit = word + MIN((size_t)(end - word), TOKEN_MAX_BYTES - MAX_CHARACTER_BYTES);
    while (at < limit) {
        if (g_ascii_isalnum(*at)) {
            at++;
            continue;
        }
        if (*at == ' ')
            break;
        Kind kind = kind_of(character_at(at, end));
        bool suffix = *at == '#' || (*at == '+' && !g_ascii_isalnum(at[1])); /* C#, C++ */
        if (kind == KIND_SINGLE || (kind == KIND_GAP && !suffix && !joins(word, at, end)))
            break;
        at = g_utf8_next_char(at);
    }
    return at;
}

static bool is_flag_half(gunichar character)
{
    return character >= 0x1F1E6 && character <= 0x1F1FF;
}

/* The end of one character as a reader sees it, with its accents and joined pictures. */
static const char *cluster_end(const char *begin, const char *end)
{
    gunichar previous = character_at(begin, end);
    const char *at = g_utf8_next_char(begin);
    if (is_flag_half(previous) && is_flag_half(character_at(at, end)))
        return g_utf8_next_char(at);
    for (; at < end && at - begin < TOKEN_MAX_BYTES - MAX_CHARACTER_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar character = character_at(at, end);
        Kind kind = kind_of(character);
        bool syllable_goes_on = character >= 0x1160 && character <= 0x11FF; /* Korean jamo */
        if (kind != KIND_MARK && !syllable_goes_on && !(previous == JOINER && kind == KIND_SINGLE))
            break;
        previous = character;
    }
    return at;
}

bool token_next(Span *rest, Unit unit, Span *token)
{
    for (const char *at = rest->begin, *end = rest->end; at < end; at = g_utf8_next_char(at)) {
        gunichar character = character_at(at, end);
        Kind kind = kind_of(character);
        if (unit == UNIT_LETTER && character_is_space(character))
            *token = (Span){at, skip_spaces(at, end)};
        else if (unit == UNIT_LETTER || kind == KIND_SINGLE)
            *token = (Span){at, cluster_end(at, end)};
        else if (kind == KIND_LETTER)
            *token = (Span){at, word_end(at, end)};
        else
            continue;
        rest->begin = token->end;
        return true;
    }
    return false;
}

static gunichar fold(gunichar character)
{
    switch (character) {
    case U'’':
    case U'ʼ':
    case U'´':
    case '`':
        return '\'';
    case U'‐':
    case U'‑':
        return '-';
    case U'ς':
        return U'σ';
    default:
        return g_unichar_tolower(character);
    }
}

static void fold_all(Span token, TokenKey *key)
{
    key->length = 0;
    for (const char *at = token.begin; at < token.end; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character != SOFT_HYPHEN || at == token.begin)
            key->length += (size_t)g_unichar_to_utf8(fold(character), key->text + key->length);
    }
    key->text[key->length] = '\0';
}

/* Latin, Cyrillic and typographic punctuation without separate accents need no composing. */
static bool is_composed(Span token)
{
    for (const char *at = token.begin; at < token.end; at = g_utf8_next_char(at)) {
        gunichar character = character_at(at, token.end);
        bool cyrillic = character >= 0x400 && character < 0x480;
        if (character >= FIRST_MARK && !cyrillic && character != U'’')
            return false;
    }
    return true;
}

void token_key(Span token, TokenKey *key)
{
    if (character_is_space(character_at(token.begin, token.end))) {
        fold_all(span_of(" "), key);
        return;
    }
    size_t size = span_size(token), plain = 0;
    for (; plain < size && (guchar)token.begin[plain] < 0x80 && token.begin[plain] != '`';
         plain++) {
        char byte = token.begin[plain];
        key->text[plain] = (char)(g_ascii_isupper(byte) ? byte - 'A' + 'a' : byte);
    }
    key->length = plain;
    key->text[plain] = '\0';
    if (plain == size)
        return;
    g_autofree char *composed =
        is_composed(token) ? NULL : g_utf8_normalize(token.begin, (gssize)size, G_NORMALIZE_NFC);
    fold_all(composed ? span_of(composed) : token, key);
}

size_t text_copy_plain(char *to, Span text)
{
    size_t size = 0;
    for (const char *code; text.begin < text.end; text.begin = code) {
        code = memchr(text.begin + 1, '\033', span_size(text) - 1);
        code = code ? code : text.end;
        if (text.begin[0] == '\033' && text.begin[1] == '[') {
            const char *last = text.begin + 2 + strspn(text.begin + 2, "0123456789;");
            text.begin = *last == 'm' ? last + 1 : text.begin;
        }
        memcpy(to + size, text.begin, (size_t)(code - text.begin));
        size += (size_t)(code - text.begin);
    }
    return size;
}
