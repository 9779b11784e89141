/* The first half of a walk: as far as it gets on leading zeros, found by wall following (contour
 * tracing). */
#pragma once

#include "base/arena.h"
#include "puzzles/walkout/solver/grid.h"

/* Sets `frontier` to the cells on the farthest diagonal that zeros connect to the start, which must
 * be a zero. */
void outline_find_farthest(const struct grid *grid, struct arena *scratch,
                           struct frontier *frontier);
