/* Conditions the chain on meeting a gram before the line ends (Doob's h-transform): a follower is
 * drawn in proportion to its count times the chance of meeting the gram from there. Drawing lines
 * until one holds a rare word would take for ever. */
#pragma once

#include "base/random.h"
#include "text/estimator.h"

typedef struct Steering Steering;

/* `goal` has at most order + 1 tokens, and lines will set out from the context `from`. The
 * estimator must outlive the steering. */
Steering *steering_new(const Estimator *estimator, GramId goal, Context from, Progress *progress,
                       GError **error);
void steering_free(Steering *steering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Steering, steering_free)

/* Whether the source's counts lead from the context to the goal. */
bool steering_can_reach(const Steering *steering, Context context);

/* A follower of a context that can reach the goal. */
GramId steering_draw(const Steering *steering, Context context, Random *random);

/* Whether `gram` ends with the goal. */
bool steering_has_arrived(const Steering *steering, GramId gram);
