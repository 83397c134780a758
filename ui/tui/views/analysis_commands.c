#include "tui/pane.h"

const Command analysis_commands[] = {{0}};
