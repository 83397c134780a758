/* The chain run backwards in time. */
#pragma once

#include "chain/draft.h"

/* R(i,j) = π(j) A(j,i) / π(i). Fails if a state is transient, where π is 0. */
Draft *reverse_chain(const Chain *chain, Arithmetic arithmetic, Progress *progress, GError **error);
