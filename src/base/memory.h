/* Large blocks that are about to be filled. Faulting in small pages can cost as much as the work
 * that fills them, so these ask for huge ones where the system has any. */
#pragma once

#include <glib.h>

/* Gives back `block`, which may be NULL. */
void *memory_will_fill(void *block, size_t bytes);

/* Has malloc() keep what is freed rather than return it, so that one stage of a short job reuses
 * the pages of the last. For a process that will soon end. */
void memory_reuse_freed(void);

/* g_new() for such a block. */
#define memory_new(type, count)                                                                    \
    ((type *)memory_will_fill(g_new(type, count), sizeof(type) * (count)))
