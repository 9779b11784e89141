/* The grid in tiles of 8x8 cells, for a search that moves in all four directions. A set of a tile's
 * cells is a word, whose bit 8 * r + c is row r, column c. */
#pragma once

#include "base/arena.h"
#include "puzzles/walkout/solver/grid.h"

#define TILE_LEFT_EDGE UINT64_C(0x0101010101010101)
#define TILE_RIGHT_EDGE UINT64_C(0x8080808080808080)

/* Neighbours on a grid lie at distances that differ by exactly one, so bit 1 of the distance is
 * enough to tell a step nearer (d - 1) from a step farther (d + 1). */
struct tile {
    /* The zeros, by that bit. One that the search has yet to reach is in both. */
    uint64_t zeros[2];
    /* The cells found at the latest even and odd distance, until they spread. */
    uint64_t fresh[2];
};

/* Empty tiles surround the real ones, so every real tile has four neighbours: one place to either
 * side, and `pitch` places up and down. */
struct tiles {
    size_t rows, cols; /* real tiles */
    size_t pitch;
    struct tile *all;
};

void tiles_init(struct tiles *tiles, struct arena *arena, const struct grid *grid);

/* Sets each cell of a grid of the same size to whether the search has reached it. */
void tiles_mark_reached(const struct tiles *tiles, struct grid *reached);

static inline uint64_t tile_unreached(const struct tile *tile) {
    return tile->zeros[0] & tile->zeros[1];
}

/* Some cells of one tile. */
struct patch {
    struct tile *tile;
    uint64_t cells;
};

static inline struct tile *tiles_row(const struct tiles *tiles, size_t row) {
    return tiles->all + (row + 1) * tiles->pitch;
}

static inline struct patch patch_at(const struct tiles *tiles, struct cell cell) {
    return (struct patch){tiles_row(tiles, cell.row / 8) + cell.col / 8,
                          UINT64_C(1) << (cell.row % 8 * 8 + cell.col % 8)};
}

/* The cells of the same tile that a step by U, D, L or R leads to. */
static inline uint64_t step_within(uint64_t cells, char direction) {
    return direction == 'U'   ? cells >> 8
           : direction == 'D' ? cells << 8
           : direction == 'L' ? cells >> 1 & ~TILE_RIGHT_EDGE
                              : cells << 1 & ~TILE_LEFT_EDGE;
}

/* The same for a step in any direction. */
static inline uint64_t around_within(uint64_t cells) {
    return (step_within(cells, 'U') | step_within(cells, 'D')) |
           (step_within(cells, 'L') | step_within(cells, 'R'));
}

/* The cells of the next tile that a step leads to. */
static inline struct patch step_out(struct patch from, size_t pitch, char direction) {
    switch (direction) {
    case 'U':
        return (struct patch){from.tile - pitch, from.cells << 56};
    case 'D':
        return (struct patch){from.tile + pitch, from.cells >> 56};
    case 'L':
        return (struct patch){from.tile - 1, (from.cells & TILE_LEFT_EDGE) << 7};
    default:
        return (struct patch){from.tile + 1, (from.cells & TILE_RIGHT_EDGE) >> 7};
    }
}
