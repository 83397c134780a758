/* The arguments of R's matrix(), which give the shape and the names of its one vector. */
#pragma once

#include "base/error.h"

#define CODE_COMMENT "(?:[#%][^\\n]*+)"
#define R_NAME "(?|\"([^\"]*+)\"|'([^']*+)'|([^\\s,=\"'()]++))"

/* Folds a line of cells into a CSV, as the `rest` of the call says. *headed tells whether that
 * names the columns. The caller frees the result. */
GString *r_fold_vector(GString *vector, const char *rest, bool *headed, GError **error);
