/* Shapes a figure's arrows so that they miss its nodes, and their labels each other. */
#pragma once

#include "layout/figure.h"

/* For an arrow between two states. `paired` says that one runs the other way too. */
void arrow_bend(const Figure *figure, Arrow *arrow, bool paired);

/* For a self-loop or a start: faces it away from the first `shaped` arrows. */
void arrow_point_outwards(const Figure *figure, Arrow *arrow, size_t shaped);

/* Once every arrow has its shape. */
void arrows_place_labels(Figure *figure);

FigurePoint arrow_point(const Arrow *arrow, double t);
