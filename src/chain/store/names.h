/* The names of states, in order and by hash. Holders share one until one of them changes it. */
#pragma once

#include "chain/chain.h"
#include "chain/store/pool.h"

typedef struct {
    guint32 hash;
    State successor; /* the state plus 1, so that 0 is a free slot */
} NameSlot;

typedef struct {
    int references;
    State count;
    State indexed; /* how many are in the slots */
    State dropped; /* how many are gaps, with the empty name */
    const char **text;
    size_t room;
    NameSlot *slots;
    size_t slot_count;
    Pool pool;
} Names;

Names *names_new(void);
Names *names_ref(Names *names);
void names_unref(Names *names);

/* NO_STATE if there is none. */
State names_lookup(const Names *names, const char *name, size_t length);

/* Starts fetching what a lookup will need. */
void names_prefetch(const Names *names, const char *name, size_t length);

/* The only name that equals this one but for case and composition, or NO_STATE. */
State names_lookup_loosely(const Names *names, const char *name);

/* These first replace *names by a copy if it is shared. */

State names_intern(Names **names, const char *name, size_t length);

/* Adds a name that is known to be new. It cannot be looked up until names_index(), which is much
 * quicker for many at once. */
State names_append(Names **names, const char *name, size_t length);
void names_index(Names *names);

void names_replace(Names **names, State state, const char *name);

/* Frees the name and leaves a gap. */
void names_drop(Names **names, State state);

/* Gives each state's new number, or NO_STATE for a gap. The caller frees them. */
State *names_close_gaps(Names **names);

static inline bool names_is_dropped(const Names *names, State state)
{
    return names->dropped > 0 && !*names->text[state];
}

/* A key that is the same for names that differ only in case and composition. The caller frees it.
 */
char *name_fold(const char *name);
