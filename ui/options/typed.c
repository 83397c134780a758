#include "options/typed.h"

#include "base/shipped.h"
#include "options/arguments.h"

/* The end of a word in quotes, which as in a shell may be 'it'\''s'; NULL if it is none. */
static const char *quoted_end(const char *at)
{
    for (const char *end = at; (*at == '"' || *at == '\'') && (end = strchr(end + 1, *at));) {
        if (end[1] && end[1] != ' ')
            continue;
        g_autofree char *word = g_strndup(at, (size_t)(end + 1 - at));
        g_autofree char *inside = g_shell_unquote(word, NULL);
        if (inside)
            return end + 1;
    }
    return NULL;
}

/* Where the value starts in --name=value, else the word itself. */
static const char *value_of(const char *word)
{
    size_t name = strcspn(word, "= ");
    return g_str_has_prefix(word, "--") && word[name] == '=' ? word + name + 1 : word;
}

static const char *word_end(const char *at)
{
    const char *end = quoted_end(value_of(at));
    if (end)
        return end;
    int depth = 0;
    for (end = at; *end && (*end != ' ' || depth > 0); end++)
        depth += (*end == '[' || *end == '(') - (*end == ']' || *end == ')');
    return depth > 0 ? at + strcspn(at, " ") : end;
}

static char *expand(const char *word)
{
    const char *value = value_of(word), *end = quoted_end(value);
    g_autofree char *bare = end && !*end ? g_shell_unquote(value, NULL) : g_strdup(value);
    bool at_home = g_str_has_prefix(bare, "~/");
    return g_strdup_printf("%.*s%s%s", (int)(value - word), word, at_home ? g_get_home_dir() : "",
                           bare + at_home);
}

GStrv typed_words(const char *line)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const char *end; *(line += strspn(line, " ")); line = end) {
        end = word_end(line);
        g_autofree char *typed = g_strndup(line, (size_t)(end - line));
        g_autofree char *word = expand(typed);
        g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

const char *typed_options(const char *line)
{
    while (*(line += strspn(line, " ")) && !word_is_option(line))
        line = word_end(line);
    return line;
}

void typed_append(GString *out, const char *word)
{
    bool whole = *word && !strchr("\"'~", *word) && !*word_end(word) &&
                 !strpbrk(word, "([") == !strpbrk(word, ")]");
    g_autofree char *typed = whole ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(out, " %s", typed);
}

char *typed_path(const char *argument)
{
    /* Standard input is the keyboard. */
    return g_str_equal(argument, "-") ? g_strdup("./-") : expand(argument);
}

char *typed_source(const char *argument)
{
    g_autofree char *path = typed_path(argument);
    char *example = g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : shipped_example_path(path, NULL);
    return example ? example : g_steal_pointer(&path);
}
