#pragma once

#include "puzzles/walkout/solver/trail.h"

/* A walk with the fewest steps among those that follow the pruned `trail` to the exit, as the
 * letters U, D, L and R. `from` is on the trail, or on zeros that lead to its head. The string
 * lives in `memory`. */
char *path_find(const struct grid *grid, struct arena *scratch, const struct trail *trail,
                struct cell from);
