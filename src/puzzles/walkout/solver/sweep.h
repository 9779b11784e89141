/* The second half of a walk: a greedy, bit-parallel sweep right and down to the exit, one
 * anti-diagonal at a time. */
#pragma once

#include "base/arena.h"
#include "puzzles/walkout/solver/trail.h"

/* Moves `frontier` to the exit and writes a digit for each diagonal that it enters. Adds each new
 * frontier to `trail` unless that is NULL. */
void sweep_to_exit(const struct grid *grid, struct arena *scratch, struct frontier *frontier,
                   char *digits, struct trail *trail);
