#include "puzzles/walkout/contest/fronts.h"

/* Clears the rectangle between two corners, as far as the grid goes. */
static void clear(struct grid *grid, struct cell first, struct cell last) {
    for (size_t row = first.row; row <= min_size(last.row, grid->rows - 1); row++) {
        for (size_t col = first.col; col <= min_size(last.col, grid->cols - 1); col++) {
            grid_put(grid, (struct cell){row, col}, false);
        }
    }
}

static void put_needle(struct grid *grid, size_t row) {
    grid_fill(grid, true);
    grid_put(grid, (struct cell){row, grid->cols - 1 - row}, false);
}

void pattern_corner(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory, (void)random;
    put_needle(grid, 0);
}

void pattern_needle(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    put_needle(grid, random_below(random, (uint32_t)grid->rows));
}

/* Zeros up to a diagonal, and one more on the right edge, past the next. */
static void put_shore(struct grid *grid, size_t diagonal) {
    size_t last = grid->cols - 1;
    grid_fill(grid, true);
    for (size_t row = 0; row <= diagonal; row++) {
        clear(grid, (struct cell){row, 0}, (struct cell){row, diagonal - row});
    }
    grid_put(grid, (struct cell){diagonal + 2 - last, last}, false);
}

void pattern_shore(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory, (void)random;
    put_shore(grid, grid->cols - 1);
}

void pattern_wall(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory, (void)random;
    put_shore(grid, grid->cols - 2);
}

/* Along the top row, and then down. */
static void lead_to(struct grid *grid, struct cell middle) {
    clear(grid, (struct cell){0, 0}, (struct cell){0, middle.col});
    clear(grid, (struct cell){0, middle.col}, middle);
}

/* From a door in column 1, down the left edge and along the bottom, to beside the exit. */
static void lead_out(struct grid *grid, size_t door_row) {
    size_t last = grid->cols - 1;
    clear(grid, (struct cell){door_row, 1}, (struct cell){door_row, 1});
    clear(grid, (struct cell){door_row, 0}, (struct cell){last, 0});
    clear(grid, (struct cell){last, 0}, (struct cell){last, last - 1});
}

void pattern_room(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    size_t last = grid->cols - 1;
    struct cell middle = {last / 2, last / 2};
    grid_fill(grid, true);
    clear(grid, (struct cell){2, 2}, (struct cell){last - 2, last - 2});
    for (size_t row = 0; row < middle.row; row++) {
        grid_put(grid, (struct cell){row, middle.col - 1}, true);
        grid_put(grid, (struct cell){row, middle.col + 1}, true);
    }
    lead_to(grid, middle);
    lead_out(grid, 2 + random_below(random, (uint32_t)(last - 3)));
}

/* An H, with a smaller one at each of its four tips. NOLINTNEXTLINE(misc-no-recursion) */
static void draw_fork(struct grid *grid, struct cell middle, size_t arm) {
    size_t top = middle.row - arm;
    size_t bottom = middle.row + arm;
    clear(grid, (struct cell){middle.row, middle.col - arm},
          (struct cell){middle.row, middle.col + arm});
    for (size_t col = middle.col - arm; col <= middle.col + arm; col += 2 * arm) {
        clear(grid, (struct cell){top, col}, (struct cell){bottom, col});
        if (arm > 2) {
            draw_fork(grid, (struct cell){top, col}, arm / 2);
            draw_fork(grid, (struct cell){bottom, col}, arm / 2);
        }
    }
}

void pattern_forks(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    size_t last = grid->cols - 1;
    size_t arm = 2;
    while (6 * arm <= last) {
        arm *= 2;
    }
    struct cell middle = {2 * arm, 2 * arm};
    grid_fill(grid, true);
    draw_fork(grid, middle, arm);
    /* The forks may reach past the bottom, where the way out needs a wall above it. */
    for (size_t col = 0; col <= last; col++) {
        grid_put(grid, (struct cell){last - 1, col}, true);
        grid_put(grid, (struct cell){last, col}, true);
    }
    lead_to(grid, middle);
    /* The dead ends are in rows and columns 2, 6, 10 and so on. */
    lead_out(grid, 2 + 4 * (size_t)random_below(random, (uint32_t)(3 * arm / 4)));
}
