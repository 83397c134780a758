/* The one way to the end of a series: stepping, squaring or a proof, whichever suits. */
#pragma once

#include "chain/solve/series/series.h"

/* Adds all the terms that are left. Fails with ERROR_LIMIT where no method can get there, or where
 * fractions grow too long. */
bool series_finish(Series *series, GError **error);
