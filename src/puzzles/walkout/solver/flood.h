/* The first half of a walk: as far as it gets on leading zeros. */
#pragma once

#include "puzzles/walkout/solver/frontier.h"

/* Finds the cells on the farthest diagonal that zeros connect to the start, which must be a zero,
 * and puts them into the empty `frontier`. Unless `flooded` is NULL, it also sets every connected
 * cell in that cleared grid of the same size. Fails only for lack of memory. */
bool flood_zeros(const struct grid *grid, struct memory *memory, struct frontier *frontier,
                 struct grid *flooded);
