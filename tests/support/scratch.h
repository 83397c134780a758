/* Files for tests. Paths stay valid until the program ends. */
#pragma once

#include <glib.h>

/* A path in a folder that is removed when the program ends. */
const char *scratch_path(const char *name);

/* Writes a file there and gives its path. */
const char *scratch_file(const char *name, const char *contents);

/* The contents of a file that must exist. The caller frees them. */
char *read_whole(const char *path);

/* The path of tests/data/NAME. */
const char *fixture_path(const char *name);

/* The path of a book in the folder that MARKOVLAB_BOOKS names. Without it, marks the test as
 * skipped and gives NULL. */
const char *book_path(const char *name);
