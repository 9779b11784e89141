/* The judge's small cases: grids of varied sizes and kinds. */
#pragma once

#include "base/random.h"
#include "base/span.h"
#include "puzzles/walkout/solver/grid.h"

/* Five of the smallest grids that show one kind of mistake. Rows are joined by "/", and grids
 * by spaces. Their mirror images along the diagonal are as telling. */
struct classics {
    const char *name, *topic, *grids;
};

#define CLASSICS 8
extern const struct classics classics[CLASSICS];

/* Each of these gives `grid` a new size within the words that it has. */

/* Fails, with nothing changed, if the classic has more than `most_rows` or `most_cols`. */
bool classic_draw(struct grid *grid, struct span text, bool mirrored, size_t most_rows,
                  size_t most_cols);

void mixed_draw(struct grid *grid, struct memory *memory, size_t most_rows, size_t most_cols,
                struct random *random);
