/* Chains for tests. The caller unrefs each. */
#pragma once

#include "base/random.h"
#include "chain/chain.h"

#define RANDOM_MAX_STATES 7

Chain *chain_of_text(const char *text);

#define WEATHER_TEXT ",sun,rain,cloud\nsun,.9,.02,.08\nrain,.1,.5,.4\ncloud,.1,.1,.8\n"

/* As `markovlab new` makes it; `setting`, such as "p=0.4", may be NULL. */
Chain *chain_of_family(const char *name, const char *size, const char *setting);

/* Sparse enough to be periodic or reducible often, with some very weak edges. */
Chain *chain_at_random(Random *random);
