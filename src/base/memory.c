#include "base/memory.h"

#include <sys/mman.h>
#include <unistd.h>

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
