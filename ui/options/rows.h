#pragma once

#include <glib.h>

/* Rows for an option table. A text is a `char *` that keeps its bytes in every locale; a flag is a
 * gboolean. Numbers are taken as texts and read by base/argument.h. */
#define OPTION_TEXT(name, letter, variable, placeholder, help)                                     \
    {                                                                                              \
        name, letter, 0, G_OPTION_ARG_FILENAME, variable, help, placeholder                        \
    }
/* One that may be repeated, into a GStrv. */
#define OPTION_TEXTS(name, letter, variable, placeholder, help)                                    \
    {                                                                                              \
        name, letter, 0, G_OPTION_ARG_FILENAME_ARRAY, variable, help, placeholder                  \
    }
#define OPTION_FLAG(name, letter, variable, help)                                                  \
    {                                                                                              \
        name, letter, 0, G_OPTION_ARG_NONE, variable, help, NULL                                   \
    }
