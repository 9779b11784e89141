/* Grids to test and measure with. docs/api.md describes each shape. */
#pragma once

#include "base/random.h"
#include "puzzles/walkout/solver/grid.h"

enum shape {
    SHAPE_ZEROS,
    SHAPE_ONES,
    SHAPE_RANDOM,
    SHAPE_POROUS,
    SHAPE_SNAKE,
    SHAPE_SPIRAL,
    SHAPE_MAZE,
    SHAPE_COUNT,
    SHAPE_MIXED = SHAPE_COUNT, /* `mixed_draw` draws it, since it chooses a size too */
};

/* By shape, then NULL. */
extern const char *const shape_names[];

/* Sets every cell of `grid`. */
void shape_draw(struct grid *grid, struct memory *memory, enum shape shape, struct random *random);
