#include "text/balance.h"

#include "text/span.h"

enum {
    MAX_DEPTH = 16
};

typedef struct {
    gunichar open, close;
    bool quote; /* else a bracket, whose shape says which end it is */
} Pair;

/* English, German, Russian, Danish, Polish and Swedish habits; _ marks italics in plain text. */
static const Pair pairs[] = {
    {'(', ')', false},     {'[', ']', false},     {'{', '}', false},     {U'（', U'）', false},
    {U'「', U'」', false}, {U'『', U'』', false}, {U'《', U'》', false}, {'"', '"', true},
    {'\'', '\'', true},    {'_', '_', true},      {U'“', U'”', true},    {U'‘', U'’', true},
    {U'«', U'»', true},    {U'‹', U'›', true},    {U'„', U'“', true},    {U'‚', U'‘', true},
    {U'»', U'«', true},    {U'›', U'‹', true},    {U'„', U'”', true},    {U'”', U'”', true},
};

typedef struct {
    GString *line;
    size_t *offsets, offset_count;
    const Pair *open[MAX_DEPTH];
    size_t depth;
    bool quoted; /* a quote or bracket has been seen */
} Balancer;

/* Replaces `removed` bytes by a character, or by nothing if it is 0. Returns its size. */
static size_t splice(Balancer *balancer, size_t at, size_t removed, gunichar character)
{
    size_t size = character ? (size_t)g_unichar_to_utf8(character, NULL) : 0;
    g_string_erase(balancer->line, (gssize)at, (gssize)removed);
    if (character)
        g_string_insert_unichar(balancer->line, (gssize)at, character);
    for (size_t i = 0; i < balancer->offset_count; i++)
        if (balancer->offsets[i] > at)
            balancer->offsets[i] += size - removed;
    return size;
}

static const Pair *find_pair(gunichar character, bool opening)
{
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if ((opening ? pairs[i].open : pairs[i].close) == character)
            return &pairs[i];
    return NULL;
}

/* How deep the mark lies that this one closes, or 0. */
static size_t depth_closed(const Balancer *balancer, gunichar character)
{
    for (size_t depth = balancer->depth; depth > 0; depth--) {
        const Pair *pair = balancer->open[depth - 1];
        if (pair->close == character || (pair->open == U'„' && character == U'”'))
            return depth;
    }
    return 0;
}

static bool is_apostrophe(const Balancer *balancer, gunichar character, gunichar before,
                          const char *after)
{
    static const char *const elided[] = {"tis", "twas", "twere", "twill", "twixt", "gainst", "em",
                                         "til", "till", "cause", "bout",  "n",     "s",      "t"};
    gunichar next = g_utf8_get_char(after);
    if (g_unichar_isalnum(before))
        return g_unichar_isalnum(next) || (character != '_' && character_in(before, "snhotSz") &&
                                           !depth_closed(balancer, character));
    if (character == U'’')
        return g_unichar_isalnum(next);
    for (size_t i = 0; i < G_N_ELEMENTS(elided) && character == '\''; i++)
        if (g_ascii_strncasecmp(after, elided[i], strlen(elided[i])) == 0 &&
            !g_ascii_isalnum(after[strlen(elided[i])]))
            return true;
    return false;
}

/* Quotes open and close with the same marks, so the spaces around one decide. */
static bool opens(const Balancer *balancer, gunichar character, gunichar before, gunichar next)
{
    const Pair *opened = find_pair(character, true);
    if (!opened || !opened->quote || !find_pair(character, false))
        return opened != NULL;
    bool free_before = before == 0 || character_is_space(before) || character_in(before, "([{");
    bool free_after = next == 0 || character_is_space(next) || character_in(next, ",;:)]}");
    if (free_before != free_after)
        return free_before;
    if (depth_closed(balancer, character))
        return false;
    return !character_in(character, "»”›") && (free_before ? next != 0 : g_unichar_isalnum(next));
}

/* Closes the innermost mark at `at`, a bracket before any stop there. Returns the size added. */
static size_t close_innermost(Balancer *balancer, size_t at)
{
    const Pair *pair = balancer->open[--balancer->depth];
    while (!pair->quote && at > 0 && strchr(".,;:", balancer->line->str[at - 1]))
        at--;
    return splice(balancer, at, 0, pair->close);
}

/* Each returns where to go on from. */

static size_t open_mark(Balancer *balancer, size_t at, size_t size, const Pair *pair)
{
    bool repeats = pair->quote && depth_closed(balancer, pair->close);
    if (repeats || balancer->depth == MAX_DEPTH)
        return at + splice(balancer, at, size, 0);
    balancer->open[balancer->depth++] = pair;
    return at + size;
}

static size_t close_mark(Balancer *balancer, size_t at, size_t size, const Pair *pair)
{
    size_t depth = depth_closed(balancer, pair->close);
    if (depth == 0 && pair->quote && pair->open != '_' && !balancer->quoted && at > 0)
        return at + size + splice(balancer, 0, 0, pair->open);
    if (depth == 0)
        return at + splice(balancer, at, size, 0);
    while (balancer->depth > depth)
        at += close_innermost(balancer, at);
    balancer->depth--;
    return at + size;
}

static size_t visit(Balancer *balancer, size_t at)
{
    const char *text = balancer->line->str, *after = g_utf8_next_char(text + at);
    size_t size = (size_t)(after - text) - at;
    gunichar character = g_utf8_get_char(text + at);
    if (!g_unichar_ispunct(character) ||
        (!find_pair(character, true) && !find_pair(character, false)))
        return at + size;
    gunichar before = character_before(text, text + at);
    if (character_in(character, "'’_") && is_apostrophe(balancer, character, before, after))
        return at + size;
    at = opens(balancer, character, before, g_utf8_get_char(after))
             ? open_mark(balancer, at, size, find_pair(character, true))
             : close_mark(balancer, at, size, find_pair(character, false));
    balancer->quoted = true;
    return at;
}

void balance_quotes(GString *line, size_t *offsets, size_t offset_count)
{
    Balancer balancer = {.line = line, .offsets = offsets, .offset_count = offset_count};
    for (size_t at = 0; at < line->len;) {
        char byte = line->str[at];
        bool plain = g_ascii_isalnum(byte) || byte == ' ' || byte == ',' || byte == '.';
        at = plain ? at + 1 : visit(&balancer, at);
    }
    while (balancer.depth > 0)
        close_innermost(&balancer, line->len);
}
