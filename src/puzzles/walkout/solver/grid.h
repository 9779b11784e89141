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
bool grid_init(struct grid *grid, struct memory *memory, size_t rows, size_t cols);
void grid_finish(struct grid *grid, struct memory *memory);

/* Gives the grid a size that is no larger either way than it was made with. Its cells are unset. */
void grid_resize(struct grid *grid, size_t rows, size_t cols);

void grid_fill(struct grid *grid, bool digit);

/* Writes a row as `cols` digits, with no NUL. */
void grid_print_row(const struct grid *grid, size_t row, char *digits);

/* Moves `cell` by U, D, L or R. Fails, and leaves it, for another letter or at the grid's edge. */
bool grid_step(const struct grid *grid, struct cell *cell, char direction);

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
