#include "puzzles/walkout/levels/thicket.h"

#include "base/unwind.h"
#include "base/util.h"

struct thicket {
    struct grid *grid;
    size_t end;
    size_t reached; /* the farthest diagonal with a zero */
};

/* A corridor touches no other, unless nothing else would get as far. */
static bool may_enter(const struct thicket *thicket, struct cell cell) {
    size_t diagonal = cell.row + cell.col;
    if (diagonal >= thicket->end || !grid_has(thicket->grid, cell) ||
        !grid_get(thicket->grid, cell)) {
        return false;
    }
    size_t zeros = grid_zeros_beside(thicket->grid, cell);
    return zeros == 1 || (zeros > 1 && diagonal > thicket->reached);
}

/* Wanders on from `at` until it is hemmed in. */
static void grow_corridor(struct thicket *thicket, struct cell at, struct random *random) {
    for (;;) {
        grid_put(thicket->grid, at, false);
        thicket->reached = max_size(thicket->reached, at.row + at.col);
        struct cell ways[4];
        uint32_t count = 0;
        for (size_t side = 0; side < 4; side++) {
            ways[count] = cell_beside(at, "UDLR"[side]);
            count += may_enter(thicket, ways[count]);
        }
        checkpoint();
        if (count == 0) {
            return;
        }
        at = ways[random_below(random, count)];
    }
}

void thicket_grow(struct grid *grid, size_t end, struct random *random) {
    struct thicket thicket = {.grid = grid, .end = end};
    grid_fill(grid, true);
    for (size_t diagonal = 0; diagonal < end; diagonal++) {
        checkpoint();
        size_t bottom = diagonal_bottom_row(grid, diagonal);
        for (size_t row = diagonal_top_row(grid, diagonal); row <= bottom; row++) {
            struct cell cell = {row, diagonal - row};
            if (diagonal == 0 || may_enter(&thicket, cell)) {
                grow_corridor(&thicket, cell, random);
            }
        }
    }
}
