/* Grids that bring out particular mistakes. Each of these sets every cell. */
#pragma once

#include "base/random.h"
#include "base/span.h"
#include "puzzles/walkout/solver/grid.h"

typedef void pattern_function(struct grid *grid, struct memory *memory, struct random *random);

/* Noise of any density, more often than not with a 0 at the start. */
pattern_function pattern_noise;

/* Mostly ones, so that many walks stay equally good for a long way. */
pattern_function pattern_ties;

/* Corridors of zeros that twist in all four directions up to some diagonal, and noise beyond it. */
pattern_function pattern_winding;

/* Zeros up to a diagonal of ones, and ties beyond it: a wide flood, then a long sweep. */
pattern_function pattern_walled;

/* Parts of those, for other patterns. */

/* Sets the cells from diagonal `first` on at random, with this share of zeros. */
void fill_randomly(struct grid *grid, size_t first, uint32_t percent_zeros, struct random *random);

/* Fills the grid with ones, and carves a tree of corridors from the start until one reaches the
 * diagonal `goal` or none can grow. Returns the farthest diagonal that one has reached. */
size_t carve_corridors(struct grid *grid, struct memory *memory, size_t goal,
                       struct random *random);

/* Five of the smallest counterexamples to one kind of mistake. Rows are joined by "/", and grids by
 * spaces. Their mirror images along the diagonal are as telling. */
struct counterexamples {
    const char *name, *topic, *grids;
};

#define COUNTEREXAMPLE_KINDS 8
extern const struct counterexamples counterexamples[COUNTEREXAMPLE_KINDS];

/* Each of these gives `grid` a new size within the words that it has. */

/* Fails, with nothing changed, if the counterexample has more than `max_rows` or `max_cols`. */
bool counterexample_draw(struct grid *grid, struct span text, bool mirrored, size_t max_rows,
                         size_t max_cols);

void mixed_draw(struct grid *grid, struct memory *memory, size_t max_rows, size_t max_cols,
                struct random *random);
