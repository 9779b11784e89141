/* Grids that are meant to be played. Each edition has a file, and keeps its bytes for good. */
#pragma once

#include "base/random.h"
#include "generate/generate.h"
#include "puzzles/walkout/solver/grid.h"

struct level_size {
    size_t side, sum; /* of the rows and the columns */
};

struct level_size level_min_size(enum difficulty difficulty);

/* Sets every cell of a grid that is at least that large. */
typedef void level_function(struct grid *grid, struct memory *memory, enum difficulty difficulty,
                            struct random *random);

/* The answer has at least four digits. A greedy walker goes right or down, onto a 0 if it can. On
 * an easy level it writes the answer however it breaks ties. On a medium one it fails, but a walk
 * right and down succeeds. On a hard one, only a walk that turns back does. */
level_function edition_1_draw;

/* The difficulty is the chance that a simple player writes the answer. */
level_function edition_2_draw;
