#include "puzzles/walkout/levels/patterns.h"

#include "base/unwind.h"

/* Direction i ^ 1 is the way back from direction i. */
static const char directions[] = "RLDU";

void sprinkle(struct grid *grid, size_t first, uint32_t percent_zeros, struct random *random) {
    for (size_t row = 0; row < grid->rows; row++) {
        checkpoint();
        for (size_t col = first > row ? first - row : 0; col < grid->cols; col++) {
            grid_put(grid, (struct cell){row, col}, random_below(random, 100) >= percent_zeros);
        }
    }
}

/* Whether a corridor may grow into `cell` without touching another. */
static bool is_carvable(const struct grid *grid, struct cell cell) {
    return grid_get(grid, cell) && grid_zeros_beside(grid, cell) == 1;
}

/* Carves one step on from `at`, and returns its direction; or 4 if there is none. */
static unsigned carve_step(struct grid *grid, struct cell *at, struct random *random) {
    uint8_t untried[] = {0, 1, 2, 3};
    for (uint32_t left = 4; left > 0; left--) {
        uint32_t pick = random_below(random, left);
        struct cell next = *at;
        if (grid_step(grid, &next, directions[untried[pick]]) && is_carvable(grid, next)) {
            grid_put(grid, next, false);
            *at = next;
            return untried[pick];
        }
        untried[pick] = untried[left - 1];
    }
    return 4;
}

size_t carve_corridors(struct grid *grid, struct memory *memory, size_t goal,
                       struct random *random) {
    char *way_back = memory_alloc(memory, grid->rows * grid->cols);
    struct cell at = {0, 0};
    size_t reached = 0;
    grid_fill(grid, true);
    grid_put(grid, at, false);
    for (size_t depth = 0; reached < goal;) {
        checkpoint();
        unsigned direction = carve_step(grid, &at, random);
        if (direction < 4) {
            way_back[depth++] = directions[direction ^ 1];
            reached = max_size(reached, at.row + at.col);
        } else if (depth > 0) {
            grid_step(grid, &at, way_back[--depth]);
        } else {
            break;
        }
    }
    memory_free(memory, way_back);
    return reached;
}

/* A diagonal in the second half of the grid. */
static size_t late_diagonal(const struct grid *grid, struct random *random) {
    size_t last = grid_last_diagonal(grid);
    return last - random_below(random, (uint32_t)(last / 2 + 1));
}

void pattern_noise(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    sprinkle(grid, 0, 35 + random_below(random, 45), random);
    grid_put(grid, (struct cell){0, 0}, random_below(random, 5) == 0);
}

void pattern_ties(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    /* About one zero to a diagonal, so that few of them are in reach. */
    size_t side = min_size(grid->rows, grid->cols);
    sprinkle(grid, 0, (uint32_t)max_size(1, min_size(35, 150 / side)), random);
}

void pattern_winding(struct grid *grid, struct memory *memory, struct random *random) {
    size_t reached = carve_corridors(grid, memory, late_diagonal(grid, random), random);
    sprinkle(grid, reached + 2, 40, random);
}

void pattern_walled(struct grid *grid, struct memory *memory, struct random *random) {
    size_t last = grid_last_diagonal(grid);
    size_t wall = last / 3 + 1 + random_below(random, (uint32_t)(last / 3 + 1));
    pattern_ties(grid, memory, random);
    for (size_t row = 0; row < grid->rows && row <= wall; row++) {
        checkpoint();
        for (size_t col = 0; col < grid->cols && row + col <= wall; col++) {
            grid_put(grid, (struct cell){row, col}, row + col == wall);
        }
    }
}
