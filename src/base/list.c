#include "base/list.h"

#include <stdbool.h>
#include <string.h>

static bool is_escape(const char *at)
{
    return (*at == '\\' && (at[1] == '"' || at[1] == '\\')) || (*at == '"' && at[1] == '"');
}

/* The quote that closes the one at `at`, or NULL. */
static const char *closing_quote(const char *at)
{
    for (at++; *at && (*at != '"' || is_escape(at)); at++)
        at += is_escape(at);
    return *at ? at : NULL;
}

/* A quote opens only at the start of a word, so that 5" is a plain name. */
static const char *find_outside(const char *text, const char *separators, bool in_brackets_too)
{
    const char *at = text;
    for (; *at && !strchr(separators, *at); at++) {
        const char *last = NULL;
        if (*at == '"' && (at == text || strchr(",;=" LIST_BLANKS, at[-1]))) {
            last = closing_quote(at);
        } else if (!in_brackets_too && (*at == '(' || *at == '[')) {
            last = at + 1 + strcspn(at + 1, "()[]\n");
            last = *last == ')' || *last == ']' ? last : NULL;
        }
        at = last ? last : at;
    }
    return at;
}

const char *list_item_end(const char *text, const char *separators)
{
    return find_outside(text, separators, true);
}

char *list_item(const char *start, const char *end)
{
    char *item = g_strstrip(g_strndup(start, (size_t)(end - start))), *out = item;
    const char *last = *item == '"' ? closing_quote(item) : NULL;
    if (!last || last[1])
        return item;
    for (const char *at = item + 1; at < last; at++) {
        at += is_escape(at);
        *out++ = *at;
    }
    *out = '\0';
    return item;
}

static void drop_brackets(char *text)
{
    size_t length = strlen(g_strstrip(g_strdelimit(text, "[]", ' ')));
    if (length > 1 && *text == '(' && strchr(text, ')') == text + length - 1)
        text[0] = text[length - 1] = ' ';
}

static const char *separators_of(const char *text, ListKind kind)
{
    if (kind == LIST_OF_WORDS)
        return ";," LIST_BLANKS;
    if (*find_outside(text, ";", kind != LIST_OF_NAMES))
        return ";\r\n";
    return kind == LIST_OF_NAMES || *list_item_end(text, ",") ? ",\r\n" : LIST_BLANKS;
}

GStrv list_split(const char *text, ListKind kind)
{
    g_autofree char *whole = g_strdup(text);
    if (kind == LIST_OF_NUMBERS)
        drop_brackets(whole);
    const char *separators = separators_of(whole, kind);
    GPtrArray *items = g_ptr_array_new();
    for (const char *at = whole, *end; *(at += strspn(at, LIST_BLANKS));
         at = end + (*end != '\0')) {
        end = find_outside(at, separators, kind != LIST_OF_NAMES);
        if (end > at)
            g_ptr_array_add(items, list_item(at, end));
    }
    g_ptr_array_add(items, NULL);
    return (GStrv)g_ptr_array_free(items, false);
}

void list_append(GString *list, const char *item)
{
    bool plain = *item && !strpbrk(item, ",;\"()[]\r\n") && !strchr(LIST_BLANKS, *item) &&
                 !strchr(LIST_BLANKS, item[strlen(item) - 1]);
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
