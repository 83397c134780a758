#pragma once

#include "tui/app.h"

/* Takes the terminal and runs the screen until it is quit, signalled or closed. */
bool loop_run(App *app, GError **error);
