/* A breadth-first search over the zeros that moves a tile at a time. The answer needs none: it is
 * for the shortest path, and for showing where the zeros lead. */
#pragma once

#include "puzzles/walkout/solver/tiles.h"

struct flood {
    struct tiles tiles;
    size_t distance;
    struct tile **found, **spreading; /* those with cells at `distance`, and at the one before */
    size_t found_count;
    struct arena *arena;
    const struct corridor *corridors; /* where the wave was a single cell, the farthest first */
};

void flood_init(struct flood *flood, struct arena *arena, const struct grid *grid);

/* Adds a zero at distance 0. */
void flood_start_at(struct flood *flood, struct cell cell);

/* Spreads until it has reached `goal` or, if that is NULL, all that it can. Call it once. */
void flood_spread(struct flood *flood, const struct cell *goal);

/* Writes the `distance` steps from the goal down to distance 0, and returns where they end. */
struct cell flood_descend(const struct flood *flood, struct cell goal, char *steps);

/* Makes `flooded` a grid of the same size, set where zeros connect to the top left cell. */
void flood_zeros(const struct grid *grid, struct arena *scratch, struct grid *flooded);
