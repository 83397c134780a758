/* The one syntax of typed lists. Semicolons part the items if there are any, so that numbers may
 * have decimal commas; else commas do; else blanks. Line breaks always do. What stands in double
 * quotes is literal, with \" and \\ as escapes. */
#pragma once

#include <glib.h>

typedef enum {
    LIST_OF_NUMBERS, /* brackets round the whole are dropped */
    LIST_OF_NAMES,   /* blanks part nothing, and nor does a comma in brackets, as in (0,1) */
} ListKind;

/* The items, trimmed and unquoted, without empty ones. The caller frees them. */
GStrv list_split(const char *text, ListKind kind);

/* Appends an item, and a separator before it if needed, so that list_split() gives it back. */
void list_append(GString *list, const char *item);
