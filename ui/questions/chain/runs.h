#pragma once

#include "questions/chain/common.h"

/* Answers simulate with --runs or --until. */
bool simulate_runs(Inquiry *inquiry, GError **error);
