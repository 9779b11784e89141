/* The grid's zeros in tiles of 8x8 cells, a word each, for searches that move in all four
 * directions. Bit 8 * r + c of a tile is its row r, column c. */
#pragma once

#include "puzzles/walkout/solver/grid.h"

#define TILE_LEFT_EDGE UINT64_C(0x0101010101010101)
#define TILE_RIGHT_EDGE UINT64_C(0x8080808080808080)

/* Empty tiles surround the real ones, so every real tile has four neighbours: one index to either
 * side, and `pitch` indices up and down. */
struct tiles {
    size_t rows, cols; /* real tiles */
    size_t pitch, count;
    uint64_t *open; /* the zeros that the search has yet to reach */
};

bool tiles_init(struct tiles *tiles, struct memory *memory, const struct grid *grid);
void tiles_finish(struct tiles *tiles, struct memory *memory);

static inline size_t tile_index(const struct tiles *tiles, size_t row, size_t col) {
    return (row + 1) * tiles->pitch + col;
}

static inline size_t tile_of(const struct tiles *tiles, struct cell cell) {
    return tile_index(tiles, cell.row / 8, cell.col / 8);
}

static inline uint64_t tile_bit(struct cell cell) {
    return UINT64_C(1) << (cell.row % 8 * 8 + cell.col % 8);
}

static inline bool tiles_reached(const struct tiles *tiles, const struct grid *grid,
                                 struct cell cell) {
    return !grid_get(grid, cell) && !(tiles->open[tile_of(tiles, cell)] & tile_bit(cell));
}

enum side {
    SIDE_UP,
    SIDE_DOWN,
    SIDE_LEFT,
    SIDE_RIGHT
};

static inline size_t tile_beside(const struct tiles *tiles, size_t tile, enum side side) {
    size_t distance = side == SIDE_UP || side == SIDE_DOWN ? tiles->pitch : 1;
    return side == SIDE_UP || side == SIDE_LEFT ? tile - distance : tile + distance;
}

/* The cells one step from `cells` in the same tile. */
static inline uint64_t step_within(uint64_t cells) {
    return cells << 8 | cells >> 8 | (cells << 1 & ~TILE_LEFT_EDGE) |
           (cells >> 1 & ~TILE_RIGHT_EDGE);
}

/* The cells one step from `cells` in the tile on that side. */
static inline uint64_t step_out(uint64_t cells, enum side side) {
    switch (side) {
    case SIDE_UP:
        return cells << 56;
    case SIDE_DOWN:
        return cells >> 56;
    case SIDE_LEFT:
        return (cells & TILE_LEFT_EDGE) << 7;
    default:
        return (cells & TILE_RIGHT_EDGE) >> 7;
    }
}
