/* What lies inside a text once plain words and armours such as Base64 are peeled off. */
#pragma once

#include <glib.h>

typedef struct {
    char *body;
    char *heading, *ending; /* all the plain words that were around it */
    const char *armour;     /* the last that was removed, or NULL */
} MessageLayer;

/* At least one MessageLayer, from the outside in. The caller unrefs the array. */
GArray *layers_peel(const char *source);
