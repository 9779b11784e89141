/* The levels of edition 1. The answer always has at least four digits.
 *
 * A greedy walker goes right or down, onto a 0 if it can. On an easy level it writes the answer
 * however it breaks ties. On a medium one it fails, but a walk right and down succeeds. On a hard
 * one, only a walk that turns back does. */
#pragma once

#include "api/generate.h"
#include "base/random.h"
#include "puzzles/walkout/solver/grid.h"

struct level_size {
    size_t side, sum; /* of the rows and the columns */
};

struct level_size level_least_size(enum difficulty difficulty);

/* Sets every cell of a grid that is large enough. */
void level_draw(struct grid *grid, struct memory *memory, enum difficulty difficulty,
                struct random *random);
