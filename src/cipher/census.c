#include "cipher/census.h"

#define LONGEST_NUMBER 4
#define LONGEST_GROUP 16
#define LONG_WORD 18
#define LONGEST_LETTER_CODE 3
#define FEWEST_CODES 10
#define MOST_CODES 40

static bool lines_are_cut(const char *source)
{
    bool same_width = true, after_spaces = true;
    glong width = -1;
    const char *line = source;
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        glong length = g_utf8_strlen(line, end - line);
        same_width &= width < 0 || length == width;
        after_spaces &= end > line && end[-1] == ' ';
        width = length;
    }
    /* One line of a round width and a shorter rest may be a cut too, but a poem is likelier. */
    bool has_evidence = line - source > width + 1 || width % 10 == 0;
    return after_spaces || (same_width && has_evidence && g_utf8_strlen(line, -1) <= width);
}

CharacterCensus character_census(const char *source)
{
    CharacterCensus census = {.lines_are_cut = lines_are_cut(source)};
    gunichar previous = ' ';
    for (const char *at = source; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (is_letter(character)) {
            bool is_capital = letter_lower(character) != character;
            census.letters++;
            census.accented += character >= 0x80;
            census.foreign +=
                character >= 0x80 && !g_utf8_strchr("æøåäöüß", -1, letter_lower(character));
            census.capitals += is_capital;
            census.inner_capitals += is_capital && g_unichar_toupper(previous) != previous;
        } else if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
            census.spaces += character == ' ';
            census.line_breaks += character == '\n';
            census.has_trailing_space |= character == ' ' && (at[1] == '\n' || !at[1]);
        } else if (is_punctuation(character)) {
            gunichar next = g_utf8_get_char(g_utf8_next_char(at));
            bool is_inner = character < 0x80 && strchr(".,;:!?)", (int)character) && next &&
                            !g_unichar_isspace(next) && !is_punctuation(next) &&
                            !(strchr(".,:", (int)character) && g_unichar_isdigit(previous) &&
                              g_unichar_isdigit(next));
            census.punctuation++;
            census.inner_punctuation += is_inner;
            census.stops += character == '.';
            census.inner_stops += character == '.' && is_inner;
        } else {
            census.signs++;
            census.digits += character < 0x80 && g_ascii_isdigit((char)character);
            census.inner_signs +=
                is_letter(previous) || is_letter(g_utf8_get_char(g_utf8_next_char(at)));
        }
        previous = character;
    }
    return census;
}

typedef struct {
    size_t count, single, odd; /* tokens, those of one character, those of an odd length */
    size_t shortest, longest;
} TokenCensus;

static TokenCensus token_census(const char *source, TokenShape shape)
{
    TokenCensus census = {.shortest = G_MAXSIZE};
    for (const char *end, *at = token_find(shape, source, &end); *at;
         at = token_find(shape, end, &end)) {
        size_t length = (size_t)g_utf8_strlen(at, end - at);
        census.count++;
        census.single += length == 1;
        census.odd += length % 2;
        census.shortest = MIN(census.shortest, length);
        census.longest = MAX(census.longest, length);
    }
    return census;
}

/* Whether the tokens are as few, and recur as often, as the letters of an alphabet. */
static bool recur_as_letters(const char *source, TokenShape shape)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t count = 0;
    for (const char *end, *at = token_find(shape, source, &end); *at;
         at = token_find(shape, end, &end), count++) {
        g_hash_table_add(seen, g_strndup(at, (size_t)(end - at)));
        if (g_hash_table_size(seen) > MOST_CODES)
            return false;
    }
    size_t distinct = g_hash_table_size(seen);
    return distinct >= FEWEST_CODES && count >= 2 * distinct;
}

/* As Morse and Bacon's cipher are. */
static bool is_two_signs(const char *source)
{
    gunichar seen[2] = {0};
    for (const char *at = source; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (strchr(" \n,/|", *at) || character == seen[0] || character == seen[1])
            continue;
        if (seen[1])
            return false;
        seen[seen[0] != 0] = character;
    }
    return true;
}

/* Takes the commonest separator out of the table. Ties go to the shorter. */
static const char *take_commonest(GHashTable *counts, size_t *best_count)
{
    const char *best = NULL;
    *best_count = 0;
    GHashTableIter iter;
    gpointer text, value;
    for (g_hash_table_iter_init(&iter, counts); g_hash_table_iter_next(&iter, &text, &value);) {
        size_t count = GPOINTER_TO_SIZE(value);
        if (!best || count > *best_count || (count == *best_count && name_precedes(text, best))) {
            best = text;
            *best_count = count;
        }
    }
    g_hash_table_remove(counts, best);
    return best;
}

/* False unless two separators do most of the separating. */
static bool find_separators(const char *source, TokenShape shape, GStringChunk *strings,
                            Recipe *recipe)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) separator = g_string_new(NULL);
    size_t total = 0;
    const char *gap, *end;
    token_find(shape, source, &gap);
    for (const char *at; *(at = token_find(shape, gap, &end)); gap = end) {
        g_string_append_len(g_string_truncate(separator, 0), gap, at - gap);
        if (strchr(separator->str, '\n') || is_apostrophe(g_utf8_get_char(separator->str)))
            continue;
        total++;
        if (separator->len > LONGEST_GROUP)
            continue;
        char *text = g_string_chunk_insert_const(strings, separator->str);
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, text));
        g_hash_table_insert(counts, text, GSIZE_TO_POINTER(count + 1));
    }
    size_t first_count, second_count;
    const char *first = take_commonest(counts, &first_count);
    const char *second = take_commonest(counts, &second_count);
    *recipe = (Recipe){.kind = SYMBOLS_TOKENS,
                       .shape = shape,
                       .between_symbols = first ? first : "\n",
                       .between_words = second_count >= total / LONG_WORD ? second : NULL};
    return (first_count + second_count) * 4 >= total * 3;
}

static bool find_numbers(const char *source, GStringChunk *strings, Recipe *recipe)
{
    TokenCensus numbers = token_census(source, TOKEN_NUMBER);
    bool is_binary = numbers.longest <= LONGEST_GROUP && is_two_signs(source);
    bool are_numbers =
        numbers.longest <= LONGEST_NUMBER || is_binary ||
        (numbers.shortest == numbers.longest && recur_as_letters(source, TOKEN_NUMBER));
    bool are_pairs = numbers.odd == 0 && numbers.longest > 2 && !is_binary &&
                     (!are_numbers || numbers.shortest < numbers.longest);
    return (are_pairs || (are_numbers && numbers.count > 1)) &&
           find_separators(source, are_pairs ? TOKEN_DIGIT_PAIR : TOKEN_NUMBER, strings, recipe);
}

bool find_tokens(const char *source, const CharacterCensus *census, GStringChunk *strings,
                 Recipe *recipe)
{
    if (census->digits > 4 * census->letters && find_numbers(source, strings, recipe))
        return true;
    TokenCensus groups = token_census(source, TOKEN_GROUP);
    bool are_hexadecimal = groups.shortest == 2 && groups.longest == 2 && census->digits > 0;
    bool are_alike = census->digits >= groups.count ? groups.longest <= groups.shortest + 1
                                                    : groups.longest == groups.shortest &&
                                                          groups.longest <= LONGEST_LETTER_CODE;
    bool are_codes = are_hexadecimal || (are_alike && recur_as_letters(source, TOKEN_GROUP));
    bool is_morse =
        groups.count >= 3 && strchr(source, '.') && strchr(source, '-') && is_two_signs(source);
    return (groups.count >= 6 || is_morse) && groups.longest <= LONGEST_GROUP &&
           (groups.single * 10 >= groups.count * 9 || are_codes || is_two_signs(source)) &&
           find_separators(source, TOKEN_GROUP, strings, recipe);
}

bool is_regrouped(const char *source, const CharacterCensus *census)
{
    if (census->letters > 0 || census->digits < census->signs || census->digits % 2)
        return false;
    TokenCensus groups = token_census(source, TOKEN_NUMBER);
    return groups.longest == 5 && groups.count == (census->digits + 4) / 5 &&
           !is_two_signs(source) && !recur_as_letters(source, TOKEN_NUMBER);
}

WordCensus word_census(const Message *message)
{
    size_t of_length[LONG_WORD + 1] = {0}, length = 0, commonest = 1;
    for (size_t i = 0; i < message->length; i++) {
        if (message->text[i] != SYMBOL_BREAK) {
            length++;
            continue;
        }
        if (length <= LONG_WORD && ++of_length[length] > of_length[commonest])
            commonest = length;
        length = 0;
    }
    size_t breaks = message->length - message->letter_count;
    bool are_groups = breaks > 0 && of_length[commonest] * 5 >= breaks * 4 && length <= commonest;
    return (WordCensus){breaks + 1, (double)message->letter_count / (double)(breaks + 1),
                        are_groups ? commonest : 0};
}

int find_space_symbol(const Message *message)
{
    size_t after_last[MESSAGE_MAX_SYMBOLS] = {0}, doubled[MESSAGE_MAX_SYMBOLS] = {0},
           far[MESSAGE_MAX_SYMBOLS] = {0};
    for (size_t i = 0; i < message->length; i++) {
        guint8 symbol = message->text[i];
        doubled[symbol] += i > 0 && after_last[symbol] == i;
        far[symbol] += i - after_last[symbol] > LONG_WORD;
        after_last[symbol] = i + 1;
    }
    int best = NO_SYMBOL;
    for (guint symbol = 0; symbol < message->symbol_count; symbol++) {
        size_t count = message->frequency[symbol];
        far[symbol] += message->length - after_last[symbol] > LONG_WORD;
        bool recurs = count * 11 >= message->length && doubled[symbol] * 10 <= count &&
                      far[symbol] * 25 <= count;
        if (recurs && (best == NO_SYMBOL || count > message->frequency[best]))
            best = (int)symbol;
    }
    return best;
}
