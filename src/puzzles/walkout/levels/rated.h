/* The levels of edition 2, whose difficulty is the chance that a simple player writes the answer.
 */
#pragma once

#include "api/generate.h"
#include "base/random.h"
#include "puzzles/walkout/solver/grid.h"

/* Sets every cell of a grid that is as large as `level_least_size` asks. */
void rated_draw(struct grid *grid, struct memory *memory, enum difficulty difficulty,
                struct random *random);
