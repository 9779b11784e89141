/* A bit-parallel breadth-first search over the zeros. The answer needs none: it is for the shortest
 * path, and for showing where the zeros lead. */
#pragma once

#include "base/arena.h"
#include "puzzles/walkout/solver/grid.h"
#include "puzzles/walkout/solver/trail.h"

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

struct flood {
    struct tiles tiles;
    size_t distance;
    struct tile **found, **spreading; /* those with cells at `distance`, and at the one before */
    size_t found_count;
    struct arena *arena;
    const struct corridor *corridors; /* where the wave was a single cell, the farthest first */
};

/* Makes `flooded` a grid of the same size, set where zeros connect to the top left cell. */
void flood_zeros(const struct grid *grid, struct arena *scratch, struct grid *flooded);

/* A walk with the fewest steps among those that follow the pruned `trail` to the exit, as the
 * letters U, D, L and R. `from` is on the trail, or on zeros that lead to its head. The string
 * lives in `memory`. */
char *path_find(const struct grid *grid, struct arena *scratch, const struct trail *trail,
                struct cell from);
