/* A line at the prompt, where no shell has parted the words. */
#pragma once

#include <glib.h>

/* Its words. Blanks part them, except in square or round brackets and in a word that is wholly in
 * quotes, which are dropped. ~/ is the home folder. The caller frees them. */
GStrv typed_words(const char *line);

/* The first word that is an option, or else the line's end. */
const char *typed_options(const char *line);

/* Appends a space and the word, in quotes if typed_words() needs them. */
void typed_append(GString *out, const char *word);

/* All of `argument` as one file's name, with its quotes removed and ~ expanded. The caller frees
 * it. */
char *typed_path(const char *argument);

/* The same, or the example of that name if there is no such file. */
char *typed_source(const char *argument);
