/* The tree grows a level at a time: the occurrences of each gram are sorted by the token that comes
 * next, and each run of equal tokens is a child. */
#include "text/ngrams.h"

#include "base/number.h"

#include <string.h>

enum {
    RADIX_BITS = 8,
    RADIX = 1 << RADIX_BITS,
    FEW = 40,
    GRAMS_PER_UPDATE = 1 << 14
};

/* Untouched pages cost nothing, while growing from a small array leaves holes in the heap. */
#define FIRST_RESERVE ((size_t)1 << 20)

/* An occurrence: the token after it in the high half, and its position in the low half. */
typedef uint64_t Occurrence;

typedef struct {
    Ngrams *ngrams;
    const Token *tokens;
    size_t length;
    Token limit;
    GramId size;
    size_t capacity;
    Occurrence *entries; /* room for twice the occurrences of the commonest token */
} Counter;

static bool fail_memory(GError **error)
{
    return fail(error, ERROR_LIMIT,
                "There is not enough memory to count so much. Use a lower order or less data.");
}

/* Makes room for `more` grams and the closing one. */
static bool reserve(Counter *counter, size_t more, GError **error)
{
    size_t needed = counter->size + more + 1;
    if (needed <= counter->capacity)
        return true;
    counter->capacity = needed + needed / 4;
    Gram *grams = g_try_renew(Gram, counter->ngrams->grams, counter->capacity);
    if (!grams)
        return fail_memory(error);
    counter->ngrams->grams = grams;
    return true;
}

static void insertion_sort(Occurrence *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        Occurrence entry = entries[i];
        size_t j = i;
        for (; j > 0 && entries[j - 1] > entry; j--)
            entries[j] = entries[j - 1];
        entries[j] = entry;
    }
}

/* Sorts by token, keeping the order of positions. The result may lie in the array's second half. */
static const Occurrence *sort_entries(Occurrence *entries, size_t count, Token limit)
{
    if (count <= FEW) {
        insertion_sort(entries, count);
        return entries;
    }
    Occurrence *from = entries, *to = entries + count;
    for (unsigned shift = 0; shift < 32 && (limit - 1) >> shift; shift += RADIX_BITS) {
        uint32_t next[RADIX + 1] = {0};
        for (size_t i = 0; i < count; i++)
            next[(from[i] >> (32 + shift)) % RADIX + 1]++;
        for (size_t digit = 1; digit < RADIX; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[next[(from[i] >> (32 + shift)) % RADIX]++] = from[i];
        Occurrence *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static bool count_single_tokens(Counter *counter, GError **error)
{
    Ngrams *ngrams = counter->ngrams;
    g_autofree uint32_t *next = g_new0(uint32_t, counter->limit);
    for (size_t i = 0; i < counter->length; i++)
        next[counter->tokens[i]]++;
    if (!reserve(counter, counter->limit + MIN(counter->length, FIRST_RESERVE), error))
        return false;
    ngrams->grams[counter->size++] = (Gram){.count = (uint32_t)counter->length, .children = 1};
    uint32_t first = 0, most = 1;
    for (Token token = 0; token < counter->limit; token++) {
        uint32_t count = next[token];
        if (count > 0)
            ngrams->grams[counter->size++] = (Gram){.token = token, .count = count, .first = first};
        next[token] = first;
        first += count;
        most = MAX(most, count);
    }
    for (uint32_t i = 0; i < counter->length; i++)
        ngrams->positions[next[counter->tokens[i]]++] = i;
    counter->entries = g_try_new(Occurrence, 2 * (size_t)most);
    return counter->entries || fail_memory(error);
}

/* Adds the children of a gram of `depth` tokens. */
static bool extend(Counter *counter, GramId parent, unsigned depth, GError **error)
{
    Ngrams *ngrams = counter->ngrams;
    ngrams->grams[parent].children = counter->size;
    const Gram gram = ngrams->grams[parent];
    if (gram.token == TOKEN_END)
        return true;
    if (!reserve(counter, MIN(gram.count, counter->limit), error))
        return false;
    uint32_t *positions = ngrams->positions + gram.first;
    for (size_t i = 0; i < gram.count; i++) {
        size_t after = (size_t)positions[i] + depth;
        Token token = after < counter->length ? counter->tokens[after] : TOKEN_START;
        counter->entries[i] = (Occurrence)token << 32 | positions[i];
    }
    const Occurrence *sorted = sort_entries(counter->entries, gram.count, counter->limit);
    Token previous = TOKEN_START;
    for (uint32_t i = 0; i < gram.count; i++) {
        Token token = (Token)(sorted[i] >> 32);
        positions[i] = (uint32_t)sorted[i];
        if (token != previous)
            ngrams->grams[counter->size++] = (Gram){.token = token, .first = gram.first + i};
        if (token != TOKEN_START)
            ngrams->grams[counter->size - 1].count++;
        previous = token;
    }
    return true;
}

static bool count_level(Counter *counter, unsigned depth, Progress *progress, GError **error)
{
    Ngrams *ngrams = counter->ngrams;
    GramId begin = ngrams->level[depth], end = ngrams->level[depth + 1];
    for (GramId parent = begin; parent < end; parent++) {
        if (depth == 1 || (parent - begin) % GRAMS_PER_UPDATE == 0) {
            double share = (double)ngrams->grams[parent].first / (double)counter->length;
            if (!progress_update(progress, (depth - 1 + share) / ngrams->order, error))
                return false;
        }
        if (!extend(counter, parent, depth, error))
            return false;
    }
    ngrams->level[depth + 2] = counter->size;
    return true;
}

static void link_shorter(Ngrams *ngrams)
{
    Gram *grams = ngrams->grams;
    for (GramId parent = 1; parent < ngrams->level[ngrams->order + 1]; parent++)
        for (GramId child = grams[parent].children; child < ngrams_end(ngrams, parent); child++)
            grams[child].shorter = ngrams_child(ngrams, grams[parent].shorter, grams[child].token);
}

static bool count_levels(Counter *counter, Progress *progress, GError **error)
{
    Ngrams *ngrams = counter->ngrams;
    ngrams->positions = g_try_new0(uint32_t, counter->length + 1);
    if (!ngrams->positions)
        return fail_memory(error);
    if (!count_single_tokens(counter, error))
        return false;
    ngrams->level[1] = 1;
    ngrams->level[2] = counter->size;
    for (unsigned depth = 1; depth <= ngrams->order; depth++)
        if (!count_level(counter, depth, progress, error))
            return false;
    ngrams->grams[counter->size] = (Gram){0};
    for (GramId leaf = ngrams->level[ngrams->order + 1]; leaf <= counter->size; leaf++)
        ngrams->grams[leaf].children = counter->size;
    link_shorter(ngrams);
    return true;
}

Ngrams *ngrams_count(const Token *tokens, size_t length, unsigned order, Progress *progress,
                     GError **error)
{
    if (order > NGRAMS_MAX_ORDER)
        return fail_null(error, ERROR_LIMIT, "The order can be at most %d.", NGRAMS_MAX_ORDER);
    if (length > NGRAMS_MAX_TOKENS)
        return fail_null(error, ERROR_LIMIT, "At most %s tokens can be counted. Use less data.",
                         number_grouped(NGRAMS_MAX_TOKENS).text);
    g_autoptr(Ngrams) ngrams = g_new0(Ngrams, 1);
    ngrams->order = order;
    Counter counter = {.ngrams = ngrams, .tokens = tokens, .length = length, .limit = TOKEN_FIRST};
    for (size_t i = 0; i < length; i++)
        counter.limit = MAX(counter.limit, tokens[i] + 1);
    progress_begin(progress, "Counting");
    bool counted = count_levels(&counter, progress, error);
    g_free(counter.entries);
    return counted ? g_steal_pointer(&ngrams) : NULL;
}

void ngrams_free(Ngrams *ngrams)
{
    if (!ngrams)
        return;
    g_free(ngrams->grams);
    g_free(ngrams->positions);
    g_free(ngrams);
}

GramId ngrams_child(const Ngrams *ngrams, GramId context, Token token)
{
    const Gram *grams = ngrams->grams;
    GramId low = grams[context].children, count = ngrams_end(ngrams, context) - low;
    if (count == 0)
        return GRAM_NONE;
    /* The root's children are usually every token but TOKEN_UNKNOWN. */
    if (context == GRAM_ROOT && token <= count && token > 0 && grams[token].token == token)
        return token;
    for (; count > 1; count -= count / 2) {
        /* A large tree misses the cache at each halving, so ask for both of the next ones now. */
        __builtin_prefetch(&grams[low + count / 4]);
        __builtin_prefetch(&grams[low + count / 2 + count / 4]);
        low += grams[low + count / 2].token <= token ? count / 2 : 0;
    }
    return grams[low].token == token ? low : GRAM_NONE;
}

GramId ngrams_find(const Ngrams *ngrams, const Token *tokens, size_t length)
{
    GramId gram = GRAM_ROOT;
    for (size_t i = 0; i < length && gram != GRAM_NONE; i++)
        gram = ngrams_child(ngrams, gram, tokens[i]);
    return gram;
}

uint64_t ngrams_followed(const Ngrams *ngrams, GramId context)
{
    uint64_t total = 0;
    for (GramId gram = ngrams_begin(ngrams, context); gram < ngrams_end(ngrams, context); gram++)
        total += ngrams->grams[gram].count;
    return total;
}

void ngrams_visit(const Ngrams *ngrams, unsigned length, GramVisitor *visit, void *data)
{
    GramId path[NGRAMS_MAX_ORDER + 3];
    Token tokens[NGRAMS_MAX_ORDER + 1];
    memcpy(path, ngrams->level, sizeof path);
    for (; path[length] < ngrams->level[length + 1]; path[length]++) {
        for (unsigned depth = length; depth > 0; depth--) {
            tokens[depth - 1] = ngrams->grams[path[depth]].token;
            while (ngrams_end(ngrams, path[depth - 1]) <= path[depth])
                path[depth - 1]++;
        }
        visit(tokens, path[length], data);
    }
}
