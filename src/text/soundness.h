/* What the rest of this folder takes for granted about a model. */
#pragma once

#include "text/model.h"

/* Whether a model that came from outside can be used without any index leaving its array. Its
 * arrays must have the lengths that it states. Takes one pass over them. */
bool text_model_is_sound(const TextModel *model);
