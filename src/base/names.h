/* Distinct strings, such as the names of states or the words of a text, numbered in order and found
 * by hash. Holders share one table until one of them changes it. */
#pragma once

#include "base/pool.h"

#include <stdbool.h>

typedef guint32 NameId;
#define NO_NAME G_MAXUINT32

typedef struct {
    guint32 hash;
    NameId successor; /* the id plus 1, so that 0 is a free slot */
} NameSlot;

typedef struct {
    int references;
    NameId count;
    NameId indexed; /* how many are in the slots */
    NameId dropped; /* how many are gaps, with the empty name */
    const char **text;
    size_t room;
    NameSlot *slots;
    size_t slot_count;
    guint64 salt; /* so that no file can be made to collide */
    Pool pool;
} Names;

Names *names_new(void);
Names *names_ref(Names *names);
void names_unref(Names *names);

/* NO_NAME if there is none. */
NameId names_lookup(const Names *names, const char *name, size_t length);

/* Starts fetching what a lookup will need. */
void names_prefetch(const Names *names, const char *name, size_t length);

/* The only name that equals this one but for case and composition, or NO_NAME. */
NameId names_lookup_loosely(const Names *names, const char *name);

/* These first replace *names by a copy if it is shared. */

NameId names_intern(Names **names, const char *name, size_t length);

/* Adds a name that is known to be new. It cannot be looked up until names_index(), which is much
 * quicker for many at once. */
NameId names_append(Names **names, const char *name, size_t length);
void names_index(Names *names);

void names_replace(Names **names, NameId id, const char *name);

/* Frees the name and leaves a gap. */
void names_drop(Names **names, NameId id);

/* Gives each name's new number, or NO_NAME for a gap. The caller frees them. */
NameId *names_close_gaps(Names **names);

static inline bool names_is_dropped(const Names *names, NameId id)
{
    return names->dropped > 0 && !*names->text[id];
}

/* A key that is the same for names that differ only in case and composition. The caller frees it.
 */
char *name_fold(const char *name);
