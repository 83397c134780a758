#include "cipher/recipe.h"

#include "cipher/asides.h"

typedef struct {
    const Recipe *recipe;
    Message *message;
    guint64 identity[MESSAGE_MAX_SYMBOLS]; /* of each symbol so far: its character, or its token's
                                              hash */
    bool word_ended, overflowed;
} Builder;

bool is_punctuation(gunichar character)
{
    if (character < 0x80)
        return strchr(".,;:!?'\"()-", (int)character) != NULL;
    return is_apostrophe(character) || g_utf8_strchr("“”„‚«»‹›–—…¿¡", -1, character) != NULL;
}

static bool is_in_token(TokenShape shape, const char *at)
{
    if (shape != TOKEN_GROUP)
        return g_ascii_isdigit(*at);
    return *at && !strchr(",/|", *at) && !g_unichar_isspace(g_utf8_get_char(at));
}

const char *token_find(TokenShape shape, const char *at, const char **end)
{
    while (*at && !is_in_token(shape, at))
        at = g_utf8_next_char(at);
    *end = at;
    while (is_in_token(shape, *end) && !(shape == TOKEN_DIGIT_PAIR && *end - at == 2))
        *end = g_utf8_next_char(*end);
    return at;
}

static void add_piece(Builder *builder, const char *at, PieceRole role, guint symbol)
{
    Message *message = builder->message;
    message->pieces[message->piece_count++] =
        (Piece){(guint32)(at - message->source), (guint8)role, (guint8)symbol};
}

/* A new symbol is named by `length` bytes at `at`, or else by its identity as a character. */
static void add_symbol(Builder *builder, const char *at, size_t length, guint64 identity,
                       PieceRole role)
{
    Message *message = builder->message;
    guint symbol = 0;
    while (symbol < message->symbol_count && builder->identity[symbol] != identity)
        symbol++;
    if (symbol == MESSAGE_MAX_SYMBOLS) {
        builder->overflowed = true;
        return;
    }
    if (symbol == message->symbol_count) {
        gunichar character = (gunichar)identity;
        builder->identity[message->symbol_count++] = identity;
        message->name[symbol] =
            length ? g_strndup(at, length) : g_ucs4_to_utf8(&character, 1, NULL, NULL, NULL);
    }
    if (builder->word_ended && message->length > 0 && message->spacing == SPACING_KEPT)
        message->text[message->length++] = SYMBOL_BREAK;
    builder->word_ended = false;
    message->text[message->length++] = (guint8)symbol;
    add_piece(builder, at, role, symbol);
}

static void add_kept(Builder *builder, const char *at)
{
    builder->word_ended |= !is_apostrophe(g_utf8_get_char(at));
    add_piece(builder, at, PIECE_KEPT, 0);
}

static void add_line_break(Builder *builder, const char *at)
{
    if (builder->recipe->line_break == LINE_BREAK_SPACE)
        add_symbol(builder, at, 0, ' ', PIECE_SYMBOL);
    else if (builder->recipe->line_break == LINE_BREAK_WRAPS)
        add_piece(builder, at, PIECE_WRAP, 0);
    else
        add_kept(builder, at);
}

static bool is_symbol(const Recipe *recipe, gunichar character)
{
    if (is_letter(character))
        return !recipe->only_letters ||
               g_utf8_strchr(recipe->only_letters, -1, letter_lower(character));
    if (recipe->keeps_digits && g_unichar_isdigit(character))
        return false;
    if (character == ' ')
        return recipe->space_is_symbol;
    if (character == '.' && recipe->spacing == SPACING_SCRAMBLED)
        return true;
    return recipe->kind == SYMBOLS_GLYPHS && !g_unichar_isspace(character) &&
           !g_unichar_iscntrl(character) &&
           (recipe->punctuation_is_symbol || !is_punctuation(character));
}

static void split_characters(Builder *builder)
{
    const Recipe *recipe = builder->recipe;
    Message *message = builder->message;
    bool has_capitals = false, has_small_letters = false;
    Stretch block = recipe->keeps_blocks ? (Stretch){0, 0} : (Stretch){G_MAXSIZE, G_MAXSIZE};
    for (const char *at = message->source; *at && !builder->overflowed; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        size_t offset = (size_t)(at - message->source);
        if (offset >= block.to)
            block = asides_find_block(message->source, offset);
        if (offset >= block.from) {
            add_kept(builder, at);
            continue;
        }
        if (character == '\n') {
            add_line_break(builder, at);
        } else if (is_symbol(recipe, character)) {
            gunichar name = recipe->kind == SYMBOLS_LETTERS ? letter_lower(character) : character;
            has_capitals |= name != character;
            has_small_letters = has_small_letters || g_unichar_toupper(character) != character;
            add_symbol(builder, at, 0, name, name != character ? PIECE_CAPITAL : PIECE_SYMBOL);
        } else if (recipe->spacing != SPACING_KEPT && g_unichar_isspace(character)) {
            add_piece(builder, at, PIECE_DROPPED, 0);
        } else {
            add_kept(builder, at);
        }
    }
    /* In a message of capitals, the symbols that have no case stand for capitals too. */
    if (has_capitals && !has_small_letters)
        for (size_t i = 0; i < message->piece_count; i++)
            if (message->pieces[i].role == PIECE_SYMBOL)
                message->pieces[i].role = PIECE_CAPITAL;
}

static bool is_span(const char *start, const char *end, const char *text)
{
    size_t length = (size_t)(end - start);
    return text && strlen(text) == length && memcmp(start, text, length) == 0;
}

/* What stands between two tokens, or before the first or after the last. */
static void split_separator(Builder *builder, const char *start, const char *end)
{
    const Recipe *recipe = builder->recipe;
    bool is_inner = builder->message->length > 0 && *end;
    bool is_usual = is_span(start, end, recipe->between_symbols);
    bool has_line_break = memchr(start, '\n', (size_t)(end - start)) != NULL;
    bool needs_gap = is_inner && !is_usual && recipe->spacing == SPACING_KEPT;
    for (const char *at = start; at < end; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool parts_symbols = g_utf8_strchr(recipe->between_symbols, -1, character) != NULL;
        bool parts_words =
            recipe->between_words && g_utf8_strchr(recipe->between_words, -1, character);
        bool is_blank = g_unichar_isspace(character);
        if (character == '\n' && !is_usual) {
            add_line_break(builder, at);
        } else if (!parts_symbols && !parts_words && is_punctuation(character)) {
            add_kept(builder, at);
        } else if (needs_gap && !(has_line_break && (is_blank || parts_symbols))) {
            builder->word_ended = true;
            needs_gap = false;
            add_piece(builder, at, PIECE_GAP, 0);
        } else {
            add_piece(builder, at, PIECE_DROPPED, 0);
        }
    }
}

static void split_tokens(Builder *builder)
{
    for (const char *at = builder->message->source, *end; *at && !builder->overflowed; at = end) {
        const char *token = token_find(builder->recipe->shape, at, &end);
        split_separator(builder, at, token);
        guint64 hash = 0xCBF29CE484222325; /* FNV-1a */
        for (const char *byte = token; byte < end; byte++)
            hash = (hash ^ (guchar)*byte) * 0x100000001B3;
        if (end > token)
            add_symbol(builder, token, (size_t)(end - token), hash, PIECE_SYMBOL);
    }
}

bool name_precedes(const char *a, const char *b)
{
    return strlen(a) != strlen(b) ? strlen(a) < strlen(b) : strcmp(a, b) < 0;
}

static void sort_and_count(Message *message)
{
    guint8 rank[MESSAGE_MAX_SYMBOLS + 1] = {[SYMBOL_BREAK] = SYMBOL_BREAK};
    char *sorted[MESSAGE_MAX_SYMBOLS] = {0};
    for (guint i = 0; i < message->symbol_count; i++) {
        for (guint j = 0; j < message->symbol_count; j++)
            rank[i] = (guint8)(rank[i] + name_precedes(message->name[j], message->name[i]));
        sorted[rank[i]] = message->name[i];
    }
    memcpy(message->name, sorted, sizeof sorted);
    for (size_t i = 0; i < message->piece_count; i++)
        message->pieces[i].symbol = rank[message->pieces[i].symbol];
    for (size_t i = 0; i < message->length; i++) {
        message->text[i] = rank[message->text[i]];
        if (message->text[i] != SYMBOL_BREAK) {
            message->frequency[message->text[i]]++;
            message->letter_count++;
        }
    }
}

Message *recipe_follow(const Recipe *recipe, const char *source, GError **error)
{
    size_t size = strlen(source);
    g_autoptr(Message) message = g_atomic_rc_box_new0(Message);
    message->spacing = recipe->spacing;
    message->kind = recipe->kind;
    message->source = g_strdup(source);
    message->text = g_malloc0(size + 1);
    message->pieces = g_new0(Piece, size + 1);

    Builder builder = {.recipe = recipe, .message = message};
    if (recipe->kind == SYMBOLS_TOKENS)
        split_tokens(&builder);
    else
        split_characters(&builder);
    if (builder.overflowed)
        return fail_null(error, ERROR_INPUT,
                         "The message has more than %d different symbols, which is the limit "
                         "even for a cipher that gives each letter several.",
                         MESSAGE_MAX_SYMBOLS);
    if (message->length == 0)
        return fail_null(error, ERROR_INPUT, "The message has no letters or other symbols.");
    message->pieces[message->piece_count] = (Piece){(guint32)size, PIECE_DROPPED, 0};
    sort_and_count(message);
    return g_steal_pointer(&message);
}
