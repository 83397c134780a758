/* The rest of a series by squaring its matrix. */
#pragma once

#include "chain/solve/series/series.h"

/* Adds all the terms that are left. Fails with ERROR_LIMIT if fractions grow too long, and with
 * ERROR_UNSOLVED if what underflowed in doubles could show. */
bool doubling_finish(Series *series, GError **error);
