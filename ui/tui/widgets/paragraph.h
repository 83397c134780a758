/* Text broken into lines, at spaces and at each \n. */
#pragma once

#include "tui/canvas.h"

/* Paints from row y, which may be negative to scroll, and gives the row after the last. */
int paragraph_paint(Area area, int y, Style style, const char *text);

int paragraph_height(int width, const char *text);
