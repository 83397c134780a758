/* Arithmetic written out as on a blackboard. */
#pragma once

#include "chain/chain.h"

/* 0.94 as a short decimal, 1/3 as a short fraction, and anything else rounded. */
NumberText working_number(const Values *values, size_t index);

/* Whether working_number() gives the very value. */
bool working_is_exact(const Values *values, size_t index);
