#include "puzzles/walkout/generate/shapes.h"

#include "base/unwind.h"
#include "base/util.h"

#define POROUS_PERCENT 62
#define POROUS_CLEARING 20

const char *const shape_names[] = {
    "zeros", "ones", "random", "porous", "snake", "spiral", "maze", "mixed", NULL,
};

/* Direction i + 1 is a right turn from direction i, and i + 2 is the way back. */
static const char clockwise[] = "RDLU";

static void carve(struct grid *grid, struct cell cell) {
    grid_put(grid, cell, false);
}

static struct cell exit_of(const struct grid *grid) {
    return (struct cell){grid->rows - 1, grid->cols - 1};
}

static void draw_random(struct grid *grid, struct random *random) {
    for (size_t i = 0; i < grid->rows * grid->pitch; i++) {
        grid->words[i] = random_next(random);
    }
}

static void draw_porous(struct grid *grid, struct random *random) {
    for (size_t row = 0; row < grid->rows; row++) {
        checkpoint();
        for (size_t col = 0; col < grid->cols; col++) {
            bool clearing = row < POROUS_CLEARING && col < POROUS_CLEARING;
            bool wall = random_below(random, 100) >= POROUS_PERCENT;
            grid_put(grid, (struct cell){row, col}, wall && !clearing);
        }
    }
}

static void draw_snake(struct grid *grid) {
    for (size_t col = 0; col < grid->cols; col += 2) {
        checkpoint();
        /* Columns pair up, joined at the bottom. A joint that would cross the exit moves up. */
        bool pair_meets_exit = col / 4 * 4 + 3 == grid->cols && grid->rows > 1;
        size_t bottom = grid->rows - 1 - pair_meets_exit;
        for (size_t row = 0; row <= bottom; row++) {
            carve(grid, (struct cell){row, col});
        }
        if (col + 2 < grid->cols) {
            carve(grid, (struct cell){col % 4 == 0 ? bottom : 0, col + 1});
        }
    }
}

/* Carves two steps on, if that ends on an uncarved cell of the grid. */
static bool tunnel(struct grid *grid, struct cell *at, char direction) {
    struct cell wall = *at;
    if (!grid_step(grid, &wall, direction)) {
        return false;
    }
    struct cell room = wall;
    if (!grid_step(grid, &room, direction) || !grid_get(grid, room)) {
        return false;
    }
    carve(grid, wall);
    carve(grid, room);
    *at = room;
    return true;
}

static void draw_spiral(struct grid *grid) {
    /* With odd sides, the first lap turns in the exit, which will be a wall. It cuts that corner if
     * there is room to, and otherwise ends before it. */
    bool turns_in_exit = grid->rows % 2 == 1 && grid->cols % 2 == 1;
    if (turns_in_exit) {
        bool has_room = grid->rows >= 5 && grid->cols >= 5;
        carve(grid, has_room ? (struct cell){grid->rows - 2, grid->cols - 2} : exit_of(grid));
    }
    struct cell at = {0, 0};
    carve(grid, at);
    for (size_t direction = 0, turns = 0; turns < 2;) {
        checkpoint();
        if (tunnel(grid, &at, clockwise[direction])) {
            turns = 0;
        } else {
            direction = (direction + 1) % 4;
            turns++;
        }
    }
}

/* A random depth-first walk over the rooms, which are the cells of even row and column. */
static void draw_maze(struct grid *grid, struct memory *memory, struct random *random) {
    char *way_back = memory_alloc(memory, divide_up(grid->rows, 2) * divide_up(grid->cols, 2));
    size_t depth = 0;
    struct cell at = {0, 0};
    carve(grid, at);
    carve(grid, exit_of(grid)); /* so that the walk never enters it */
    for (;;) {
        checkpoint();
        uint8_t untried[] = {0, 1, 2, 3};
        bool moved = false;
        for (uint32_t left = 4; left > 0 && !moved; left--) {
            uint32_t pick = random_below(random, left);
            moved = tunnel(grid, &at, clockwise[untried[pick]]);
            if (moved) {
                way_back[depth++] = clockwise[(untried[pick] + 2) % 4];
            }
            untried[pick] = untried[left - 1];
        }
        if (!moved) {
            if (depth == 0) {
                break;
            }
            depth--;
            grid_step(grid, &at, way_back[depth]);
            grid_step(grid, &at, way_back[depth]);
        }
    }
    memory_free(memory, way_back);
}

void shape_draw(struct grid *grid, struct memory *memory, enum shape shape, struct random *random) {
    grid_fill(grid, shape != SHAPE_ZEROS);
    switch (shape) {
    case SHAPE_RANDOM:
        draw_random(grid, random);
        return;
    case SHAPE_POROUS:
        draw_porous(grid, random);
        break;
    case SHAPE_SNAKE:
        draw_snake(grid);
        break;
    case SHAPE_SPIRAL:
        draw_spiral(grid);
        break;
    case SHAPE_MAZE:
        draw_maze(grid, memory, random);
        break;
    default:
        return;
    }
    grid_put(grid, exit_of(grid), true);
}
