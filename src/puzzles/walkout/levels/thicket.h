/* The first part of a level: corridors of zeros that branch and wind, most of them to a dead end.
 */
#pragma once

#include "base/random.h"
#include "puzzles/walkout/solver/grid.h"

/* Fills the grid with ones, and grows corridors from the start all over the diagonals before `end`.
 * Every zero is joined to the start, and the last of those diagonals has one. */
void thicket_grow(struct grid *grid, size_t end, struct random *random);
