#include "blas_memory.h"

#include "emergency.h"

#ifdef __GLIBC__

#include <dlfcn.h>
#include <errno.h>
#include <lapacke_utils.h>
#include <string.h>
#include <sys/mman.h>

#define PIECE_BYTES ((size_t)1 << 20)

/* Addresses that OpenBLAS has been promised. Only one thread calls it at a time. */
static char *promised;
static size_t promised_bytes;

/* Halfway up to the stack is terabytes from anything that a process with so little may map. */
static void *promise(size_t bytes)
{
    if (sizeof(void *) < 8)
        emergency_out_of_memory();
    char *stack = __builtin_frame_address(0), *halfway = stack - (guintptr)stack / 2;
    if (!promised)
        promised = halfway - (guintptr)halfway % PIECE_BYTES;
    char *block = promised + promised_bytes;
    promised_bytes += (bytes / PIECE_BYTES + 1) * PIECE_BYTES;
    return block;
}

bool blas_memory_supply(const void *address)
{
    size_t offset = (guintptr)address - (guintptr)promised;
    if (offset >= promised_bytes)
        return false;
    char *piece = promised + offset - offset % PIECE_BYTES;
    if (mmap64(piece, PIECE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) !=
        piece)
        emergency_out_of_memory();
    return true;
}

/* OpenBLAS asks for a workspace of 128 MB, however small the job, and asks for ever if it is
 * refused. It is then given bare addresses, and pays only for the pieces that it touches. */
void *mmap(void *addr, size_t len, int prot, int flags, int fd, off_t offset)
{
    void *block = mmap64(addr, len, prot, flags, fd, offset);
    if (block != MAP_FAILED || errno != ENOMEM)
        return block;
    Dl_info caller;
    if (dladdr(__builtin_return_address(0), &caller) && strstr(caller.dli_fname, "libopenblas"))
        return promise(len);
    errno = ENOMEM;
    return block;
}

/* LAPACKE's own prints to standard output. Any other flaw shows in the result of the call. */
void LAPACKE_xerbla(G_GNUC_UNUSED const char *name, lapack_int info)
{
    if (info == LAPACK_WORK_MEMORY_ERROR || info == LAPACK_TRANSPOSE_MEMORY_ERROR)
        emergency_out_of_memory();
}

#else

bool blas_memory_supply(G_GNUC_UNUSED const void *address)
{
    return false;
}

#endif
