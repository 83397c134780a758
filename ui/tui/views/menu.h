/* A list to choose from, over the pane. Each choice is a line for the prompt. */
#pragma once

#include "tui/app.h"

typedef struct Menu Menu;

extern const PaneType menu_view;

/* Shows an empty one, under an opening paragraph, which may be NULL. */
Menu *menu_show(App *app, const char *title, const char *opening);

typedef struct {
    const char *name, *about;
    const char *key;     /* that does the same without the menu, or NULL */
    const char *details; /* shown below while it is selected, or NULL */
    const char *line;
    bool unfinished; /* the line is to be completed at the prompt, not run */
} MenuItem;

/* Copies the item. */
void menu_add(Menu *menu, MenuItem item);

/* Lets the user type a choice instead: a letter opens the prompt with `line` before it. */
void menu_allow_typing(Menu *menu, const char *line);

/* The menus themselves. Each choice among remedies is `line` with one of the error's. */
void menu_show_analyses(App *app);
void menu_show_examples(App *app, bool only_lessons);
void menu_show_families(App *app);
void menu_show_remedies(App *app, const GError *error, const char *line);
