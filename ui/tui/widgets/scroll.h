#pragma once

#include "tui/canvas.h"

/* The first of `visible` items out of `count`: as near to `first` as keeps `selected` in sight. */
size_t scroll_follow(size_t first, size_t selected, int visible, size_t count);

/* Marks the right edge of the frame `box` with the part that is in sight, if not all is. */
void scroll_paint(Area box, size_t first, int visible, size_t count);
