#include "base/list.h"

#include <stdbool.h>
#include <string.h>

#define BLANKS " \t\r\n"

/* The quote that closes the one at `at`, or NULL. */
static const char *closing_quote(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return *at ? at : NULL;
}

/* The first of the characters that is outside quotes and, among names, outside brackets. */
static const char *find_outside(const char *at, const char *characters, ListKind kind)
{
    for (; *at && !strchr(characters, *at); at++) {
        const char *last = *at == '"' ? closing_quote(at) : NULL;
        if (kind == LIST_OF_NAMES && (*at == '(' || *at == '[')) {
            last = at + 1 + strcspn(at + 1, "()[]\n");
            last = *last == ')' || *last == ']' ? last : NULL;
        }
        at = last ? last : at;
    }
    return at;
}

static void unquote(char *item)
{
    const char *last = *item == '"' ? closing_quote(item) : NULL;
    if (!last || last[1])
        return;
    for (const char *at = item + 1; at < last; at++) {
        at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
        *item++ = *at;
    }
    *item = '\0';
}

GStrv list_split(const char *text, ListKind kind)
{
    g_autofree char *whole = g_strstrip(g_strdup(text));
    const char *at = whole;
    size_t length = strlen(whole);
    if (kind == LIST_OF_NUMBERS && length > 1 && strchr("([", *at) &&
        strchr(")]", at[length - 1])) {
        whole[length - 1] = '\0';
        at++;
    }
    const char *separators = *find_outside(at, ";", kind)                            ? ";\r\n"
                             : kind == LIST_OF_NAMES || *find_outside(at, ",", kind) ? ",\r\n"
                                                                                     : BLANKS;
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    for (const char *end; *at; at = end + (*end != '\0')) {
        end = find_outside(at, separators, kind);
        g_autofree char *item = g_strstrip(g_strndup(at, (size_t)(end - at)));
        bool empty = !*item;
        unquote(item);
        if (!empty)
            g_strv_builder_add(items, item);
    }
    return g_strv_builder_end(items);
}

void list_append(GString *list, const char *item)
{
    bool plain = *item && !strpbrk(item, ",;\"()[]\r\n") && !strchr(BLANKS, *item) &&
                 !strchr(BLANKS, item[strlen(item) - 1]);
    g_string_append(list, list->len ? ";" : "");
    if (plain) {
        g_string_append(list, item);
        return;
    }
    g_string_append_c(list, '"');
    for (; *item; item++) {
        if (*item == '"' || *item == '\\')
            g_string_append_c(list, '\\');
        g_string_append_c(list, *item);
    }
    g_string_append_c(list, '"');
}
