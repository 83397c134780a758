#include "chain/store/pool.h"

#include <string.h>

#define SMALLEST_CHUNK 128u
#define LARGEST_CHUNK (256u << 10)

struct PoolChunk {
    int references;
    struct PoolChunk *older;
    char bytes[];
};

Pool pool_copy(const Pool *pool)
{
    if (pool->newest)
        g_atomic_int_inc(&pool->newest->references);
    return (Pool){.newest = pool->newest};
}

void pool_clear(Pool *pool)
{
    struct PoolChunk *chunk = pool->newest;
    while (chunk && g_atomic_int_dec_and_test(&chunk->references)) {
        struct PoolChunk *older = chunk->older;
        g_free(chunk);
        chunk = older;
    }
    *pool = (Pool){0};
}

const char *pool_add(Pool *pool, const char *text, size_t length)
{
    if (length >= pool->room) {
        pool->chunk_size = CLAMP(2 * pool->chunk_size, SMALLEST_CHUNK, LARGEST_CHUNK);
        pool->room = MAX(pool->chunk_size, length + 1);
        struct PoolChunk *chunk = g_malloc(sizeof *chunk + pool->room);
        chunk->references = 1;
        chunk->older = pool->newest;
        pool->newest = chunk;
        pool->unused = chunk->bytes;
    }
    char *copy = memcpy(pool->unused, text, length);
    copy[length] = '\0';
    pool->unused += length + 1;
    pool->room -= length + 1;
    return copy;
}
