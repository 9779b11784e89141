/* A grid of 0s and 1s, a bit to a cell. */
#pragma once

#include <stdint.h>

#include "base/memory.h"

/* Column c of a row is bit c % 64 of its word c / 64. Bits past the last column mean nothing. */
struct grid {
    size_t rows, cols;
    size_t pitch; /* words to a row */
    uint64_t *words;
};

struct cell {
    size_t row, col;
};

/* Allocates a grid of at least one cell and leaves its cells unset. */
void grid_init(struct grid *grid, struct memory *memory, size_t rows, size_t cols);
struct grid grid_copy(const struct grid *grid, struct memory *memory);
void grid_finish(struct grid *grid, struct memory *memory);

/* Gives the grid a size that is no larger either way than it was made with. Its cells are unset. */
void grid_resize(struct grid *grid, size_t rows, size_t cols);

void grid_fill(struct grid *grid, bool digit);

/* Writes a row as `cols` digits, with no NUL. */
void grid_print_row(const struct grid *grid, size_t row, char *digits);

/* The lowest `count` bits, of which there must be one; or all 64. */
static inline uint64_t word_mask(size_t count) {
    return count < 64 ? UINT64_MAX >> (64 - count) : UINT64_MAX;
}

static inline bool bit_get(const uint64_t *words, size_t index) {
    return words[index / 64] >> index % 64 & 1;
}

static inline void bit_put(uint64_t *words, size_t index, bool value) {
    uint64_t others = words[index / 64] & ~(UINT64_C(1) << index % 64);
    words[index / 64] = others | (uint64_t)value << index % 64;
}

static inline uint64_t *grid_row(const struct grid *grid, size_t row) {
    return grid->words + row * grid->pitch;
}

static inline bool grid_get(const struct grid *grid, struct cell cell) {
    return bit_get(grid_row(grid, cell.row), cell.col);
}

static inline void grid_put(struct grid *grid, struct cell cell, bool digit) {
    bit_put(grid_row(grid, cell.row), cell.col, digit);
}

/* One step by U, D, L or R, which may leave the grid. */
static inline struct cell cell_beside(struct cell cell, char direction) {
    return (struct cell){cell.row + (direction == 'D') - (direction == 'U'),
                         cell.col + (direction == 'R') - (direction == 'L')};
}

/* A step back from 0 wraps around to a huge number, so one comparison guards both edges. */
static inline bool grid_has(const struct grid *grid, struct cell cell) {
    return cell.row < grid->rows && cell.col < grid->cols;
}

/* Moves `cell` by U, D, L or R. Fails, and leaves it, for another letter or at the grid's edge. */
static inline bool grid_step(const struct grid *grid, struct cell *cell, char direction) {
    struct cell next = cell_beside(*cell, direction);
    bool moves = (next.row != cell->row || next.col != cell->col) && grid_has(grid, next);
    *cell = moves ? next : *cell;
    return moves;
}

static inline size_t grid_zeros_beside(const struct grid *grid, struct cell cell) {
    size_t zeros = 0;
#pragma GCC unroll 4
    for (size_t side = 0; side < 4; side++) {
        struct cell beside = cell_beside(cell, "UDLR"[side]);
        zeros += grid_has(grid, beside) && !grid_get(grid, beside);
    }
    return zeros;
}

/* Diagonal d holds the cells whose row and column add up to d. The exit is alone on the last. */
static inline size_t grid_last_diagonal(const struct grid *grid) {
    return grid->rows + grid->cols - 2;
}

static inline size_t diagonal_top_row(const struct grid *grid, size_t diagonal) {
    return diagonal < grid->cols ? 0 : diagonal - (grid->cols - 1);
}

static inline size_t diagonal_bottom_row(const struct grid *grid, size_t diagonal) {
    return diagonal < grid->rows ? diagonal : grid->rows - 1;
}

/* Some cells of one diagonal, as a bit for each row. Words outside `first` to `last` are zero. */
struct frontier {
    size_t diagonal;
    size_t first, last;
    uint64_t *rows;
};

/* Narrows `first` and `last` to the words that hold a cell. There must be one. */
static inline void frontier_trim(struct frontier *frontier) {
    while (frontier->rows[frontier->first] == 0) {
        frontier->first++;
    }
    while (frontier->rows[frontier->last] == 0) {
        frontier->last--;
    }
}
