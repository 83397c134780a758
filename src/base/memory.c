#include "base/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define HUGE_PAGE_BYTES ((size_t)2 << 20)

void *memory_will_fill(void *block, size_t bytes G_GNUC_UNUSED)
{
#ifdef MADV_HUGEPAGE
    if (block && bytes >= HUGE_PAGE_BYTES) {
        size_t offset = (guintptr)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - offset, bytes + offset, MADV_HUGEPAGE);
    }
#endif
    return block;
}

void memory_reuse_freed(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}
