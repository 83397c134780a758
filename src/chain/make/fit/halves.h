/* The early and the late half of some sequences, by the clock that drift_find() describes. */
#pragma once

#include "chain/make/fit/sequences.h"

/* For each position, whether a step at this order whose first token stands there is late. The
 * caller frees them. */
bool *halves_mark_late(const Sequences *sequences, unsigned order);

/* The sequences cut where they turn late, with symbols of their own for the late parts. The result
 * has an empty vocabulary, and the caller frees it. */
Sequences *halves_set_apart(const Sequences *sequences, unsigned order);
