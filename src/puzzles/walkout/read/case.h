#pragma once

#include "puzzles/walkout/solver/grid.h"

/* One grid to solve, and what its result is to hold. */
struct walkout_case {
    struct grid grid;
    uint8_t *narrow_rows; /* a byte for each row, in place of the grid's words, while it waits */
    size_t reveal;
    bool with_path, with_grid, with_trace;
};

/* A grid's row takes a whole word, so a batch of tall, narrow grids would take four times its text.
 * Such a case is compacted once it is read, and expanded to be solved. Others are left as they are.
 * It saves no time, but 600 grids of 100,000x1 take 200 MB and not 600, which is past the default
 * of --max-memory. */
void case_compact(struct walkout_case *item, struct memory *memory);
void case_expand(struct walkout_case *item, struct memory *memory);
