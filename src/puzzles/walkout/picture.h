#pragma once

#include "base/buffer.h"
#include "puzzles/walkout/solver/walkout.h"

#define LONGEST_DRAWN_SIDE 200

/* Draws the grid as SVG, with its free zeros and its path unless `steps` is NULL. */
void walkout_draw(const struct grid *grid, const struct walkout_steps *steps, struct buffer *out);
