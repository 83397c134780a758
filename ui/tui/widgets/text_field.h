/* One line of text being typed. */
#pragma once

#include "base/error.h"
#include "tui/canvas.h"
#include "tui/event.h"

typedef struct {
    GString *text;
    size_t cursor; /* in bytes */
    bool selected; /* all of it, so that typing replaces it */
} TextField;

TextField *text_field_new(const char *text, bool selected);
void text_field_free(TextField *field);

void text_field_set(TextField *field, const char *text);

/* Line breaks become spaces. */
void text_field_insert(TextField *field, const char *text);

/* The same, but fails, and changes nothing, if the line would grow too long. */
bool text_field_paste(TextField *field, const char *text, GError **error);

/* Types, moves or deletes. False for a key that does none of these, such as Enter, Tab or Esc. */
bool text_field_key(TextField *field, Key key);

/* On the area's first row, scrolled to the cursor. */
void text_field_paint(const TextField *field, Area area, Style style);
