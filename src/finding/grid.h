/* A text table, filled a column at a time and printed aligned. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Grid Grid;

Grid *grid_new(void);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* Adds a column and gives its index. Numbers line up on their point or fraction bar. */
guint grid_add_column(Grid *grid, const char *heading, bool numeric);

void grid_set(Grid *grid, guint column, size_t row, const char *text);

/* Columns without any text are left out. */
void grid_print(const Grid *grid, GString *out);
