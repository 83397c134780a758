/* The stationary distributions, for the solutions that start from them. */
#pragma once

#include "chain/classes.h"
#include "working/solve/worksheet.h"

/* Fails if the closed classes are too large or too many to be worked out. */
bool shares_check(const Classes *classes, GError **error);

/* Writes out π for each closed class. Gives each state's share within its own class, and 0 for a
 * transient one; the caller frees them. */
Values *shares_work_out(Worksheet *worksheet, const Classes *classes);

/* The states of the closed classes that have more than one. The caller frees them. */
bool *shares_unknown(const Classes *classes);
