#include "chain/solve/linear/arena.h"

#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)
#define CHUNK_BYTES (16 * HUGE_PAGE)

struct Arena {
    GPtrArray *chunks;
    size_t chunk_bytes;
    char *unused;
    size_t unused_bytes;
};

Arena *arena_try_new(size_t expected, size_t spare)
{
    if (expected >= HUGE_PAGE) {
        g_autofree void *trial = g_try_malloc(expected + spare);
        if (!trial)
            return NULL;
    }
    Arena *arena = g_new(Arena, 1);
    *arena = (Arena){g_ptr_array_new_with_free_func(free), MIN(expected, CHUNK_BYTES), NULL, 0};
    return arena;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    g_ptr_array_unref(arena->chunks);
    g_free(arena);
}

static void *add_chunk(Arena *arena, size_t bytes)
{
    bool huge = bytes >= HUGE_PAGE / 2;
    if (huge)
        bytes += HUGE_PAGE - 1 - (bytes - 1) % HUGE_PAGE;
    void *chunk = NULL;
    if (posix_memalign(&chunk, huge ? HUGE_PAGE : sizeof(Wide), bytes) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (huge) /* faults on small pages cost as much as the arithmetic */
        madvise(chunk, bytes, MADV_HUGEPAGE);
#endif
    g_ptr_array_add(arena->chunks, chunk);
    return chunk;
}

static void *take(Arena *arena, size_t bytes)
{
    if (bytes > arena->unused_bytes && bytes > arena->chunk_bytes / 8)
        return add_chunk(arena, bytes);
    if (bytes > arena->unused_bytes || !arena->unused) {
        arena->unused = add_chunk(arena, arena->chunk_bytes);
        arena->unused_bytes = arena->unused ? arena->chunk_bytes : 0;
    }
    if (!arena->unused)
        return NULL;
    arena->unused += bytes;
    arena->unused_bytes -= bytes;
    return arena->unused - bytes;
}

Block arena_block(Arena *arena, size_t rows, size_t columns, bool wide)
{
    void *cells = take(arena, rows * columns * (wide ? sizeof(Wide) : sizeof(double)));
    return (Block){wide ? NULL : cells, wide ? cells : NULL, rows, columns, columns, 1};
}
