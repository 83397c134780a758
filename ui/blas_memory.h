/* OpenBLAS and LAPACKE have no hook for a lack of memory, so with glibc this file replaces two
 * functions that they call. */
#pragma once

#include <stdbool.h>

/* For the handler of a fault: maps the part of OpenBLAS's workspace that holds the address. False
 * if it lies in none. */
bool blas_memory_supply(const void *address);
