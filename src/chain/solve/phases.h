/* A closed class of period d hands the masses of its d cyclic classes round in turn. So a
 * distribution has a limit exactly when those masses end up equal, counting what arrives late. */
#pragma once

#include "chain/classes.h"
#include "chain/solve/linear/vector.h"

/* Sets *uneven to a closed class whose masses differ, or to NO_STATE. `ending` is the chance of
 * each closed class. Where doubles cannot tell the masses apart there is a notice, or with
 * `need_exact` an error. */
bool phases_find_uneven(const Problem *problem, const Classes *classes, const Vector *start,
                        const Vector *ending, bool need_exact, State *uneven, GError **error);

/* For each state of a closed class, the mass that its cyclic class holds in the end, at the times
 * that are multiples of the period. The caller frees it. */
Vector *phases_final_masses(const Problem *problem, const Classes *classes, const Vector *start,
                            GError **error);
