#include "chain/statement.h"

void statement_clear(Statement *statement)
{
    g_free(statement->unquoted);
}

static inline size_t blank_length(const char *at, const char *end)
{
    if (*at == ' ' || *at == '\t' || *at == '\r')
        return 1;
    return *at == '\xc2' && end - at > 1 && at[1] == '\xa0' ? 2 : 0;
}

static inline size_t arrow_length(const char *at, const char *end)
{
    if (*at == '-')
        return end - at > 1 && at[1] == '>' ? 2 : 0;
    return *at == '\xe2' && end - at > 2 && memcmp(at, "→", 3) == 0 ? 3 : 0;
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && blank_length(at, end))
        at += blank_length(at, end);
    return at;
}

static const char *take_bare(const char *at, const char *end, StatementWord *word)
{
    const char *stop = at + arrow_length(at, end);
    if (stop == at)
        while (stop < end &&
               ((signed char)*stop > '-' || (!blank_length(stop, end) && !arrow_length(stop, end))))
            stop++;
    *word = (StatementWord){at, (size_t)(stop - at), false, at, stop};
    return stop;
}

/* The quote that closes the one at `at`, which may be a word processor's, or NULL. */
static const char *closing_quote(const char *at, const char *end)
{
    if (*at == '"')
        return "\"";
    return *at == '\xe2' && end - at > 2 && memcmp(at, "“", 3) == 0 ? "”" : NULL;
}

/* NULL if the quote is not closed. */
static const char *take_quoted(const char *at, const char *end, char *out, StatementWord *word)
{
    const char *quote = closing_quote(at, end);
    size_t width = strlen(quote);
    *word = (StatementWord){out, 0, true, at, NULL};
    for (at += width; (size_t)(end - at) >= width; at++) {
        if (memcmp(at, quote, width) == 0)
            return word->end = at + width;
        char c = *at;
        if (c == '\\' && end - at > 1 && at[1] && strchr("\\\"nrt", at[1])) {
            c = *++at;
            c = (char)(c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c);
        }
        out[word->length++] = c;
    }
    return NULL;
}

bool statement_has_arrow_at(const Statement *statement, size_t index)
{
    const StatementWord *word = &statement->word[index];
    return index < statement->count && !word->quoted &&
           arrow_length(word->text, word->text + word->length);
}

bool statement_split(Statement *statement, const char *line, const char *end, GError **error)
{
    for (const char *at = skip_blanks(line, end); at < end; at = skip_blanks(at, end)) {
        bool title = statement->count == 1 && word_is(&statement->word[0], "title");
        if (*at == '#' && !title)
            statement->comment = at;
        if (statement->comment || statement->count == MAX_WORDS)
            break;
        StatementWord *word = &statement->word[statement->count++];
        if (title && !arrow_length(at, end)) {
            while (blank_length(end - 1, end))
                end--;
            *word = (StatementWord){at, (size_t)(end - at), false, at, end};
            StatementWord inside;
            statement->unquoted = g_malloc(word->length);
            if (*at == '"' && take_quoted(at, end, statement->unquoted, &inside) == end)
                *word = inside;
            break;
        }
        if (closing_quote(at, end)) {
            if (!statement->unquoted)
                statement->unquoted = g_malloc((size_t)(end - line));
            at = take_quoted(at, end, statement->unquoted + (at - line), word);
        } else {
            at = take_bare(at, end, word);
        }
        if (!at)
            return fail(error, ERROR_INPUT, "A quote is not closed.");
        statement->end = at;
    }
    return true;
}

void edit_append_quoted(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    for (const char *at = text; *at; at++) {
        static const char special[] = "\\\"\n\r\t", letter[] = "\\\"nrt";
        const char *found = strchr(special, *at);
        if (found)
            g_string_append_c(out, '\\');
        g_string_append_c(out, found ? letter[found - special] : *at);
    }
    g_string_append_c(out, '"');
}

void edit_append_name(GString *out, const char *name)
{
    const char *end = strchr(name, '\0');
    StatementWord word;
    bool bare = take_bare(name, end, &word) == end && !arrow_length(name, end) && *name != '#' &&
                !closing_quote(name, end) && !strpbrk(name, "\n\"");
    if (bare)
        g_string_append_len(out, name, end - name);
    else
        edit_append_quoted(out, name);
}
