/* One line of text being typed. */
#pragma once

#include "tui/canvas.h"
#include "tui/event.h"

typedef struct {
    GString *text;
    size_t cursor; /* in bytes */
    bool selected; /* all of it, so that typing replaces it */
} Field;

Field *field_new(const char *text, bool selected);
void field_free(Field *field);

void field_set(Field *field, const char *text);

/* Line breaks become spaces. */
void field_insert(Field *field, const char *text);

/* Types, moves or deletes. False for a key that does none of these, such as Enter, Tab or Esc. */
bool field_key(Field *field, Key key);

/* On the area's first row, scrolled to the cursor. */
void field_paint(const Field *field, Area area, Style style);
