/* Which of the symbols that were read are states, and in what order. */
#pragma once

#include "format/data/reading.h"

/* Decides what null means, and gives `seen` a vocabulary of just the symbols that it holds. Fails
 * if there are none. */
bool states_settle(DataReading *reading, GError **error);

/* Gives `seen` the vocabulary that the options list, which must have all of its symbols. */
bool states_declare(DataReading *reading, GError **error);
