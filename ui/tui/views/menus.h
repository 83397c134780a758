/* The menus of analyses and of families, and that which settles an ambiguous input. */
#pragma once

#include "tui/app.h"

void menu_show_analyses(App *app);
void menu_show_families(App *app);

/* Each choice is `line` with one of the error's remedies. */
void menu_show_remedies(App *app, const GError *error, const char *line);
