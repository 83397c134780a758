/* The one syntax of typed lists. Semicolons part the items if there are any, so that numbers may
 * have decimal commas; else commas do; else blanks. Line breaks always do. What stands in double
 * quotes is literal, with \" or "" for a quote and \\ for a backslash. */
#pragma once

#include <glib.h>

#define LIST_BLANKS " \t\r\n"

typedef enum {
    LIST_OF_NUMBERS, /* square brackets are dropped, and so are round ones round the whole */
    LIST_OF_NAMES,   /* blanks part nothing, and nor does a comma in brackets, as in (0,1) */
    LIST_OF_WORDS,   /* which hold no separators, so these may be mixed */
} ListKind;

/* The items, trimmed and unquoted, without empty ones. The caller frees them. */
GStrv list_split(const char *text, ListKind kind);

/* Appends an item, and a separator before it if needed, so that list_split() gives it back. */
void list_append(GString *list, const char *item);

/* The two steps of list_split(), for a list whose items are known and may hold separators. */

/* The first of the separators that is outside quotes, or else the end of the text. */
const char *list_item_end(const char *text, const char *separators);

/* The text from `start` to `end`, trimmed and unquoted. The caller frees it. */
char *list_item(const char *start, const char *end);
