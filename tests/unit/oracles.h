/* Slow and plain answers to Walk Out, which share no code or method with the solver. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* `cells` holds the digits, row after row. */
struct plain_grid {
    int rows, cols;
    char *cells;
};

/* A number that has been written, and the steps that it took. */
struct score {
    uint64_t number;
    size_t steps;
};

/* Dijkstra's algorithm on the number itself: the best score at the exit for a walker on cell `from`
 * with `score` so far. For grids of at most 32x32. */
struct score oracle_dijkstra(struct plain_grid grid, int from, struct score score);

/* A queue search over the zeros, then a diagonal at a time. Writes the answer, and returns the
 * steps of a shortest walk that writes it. */
size_t oracle_queue(struct plain_grid grid, char *answer);

/* The cell that a step of U, D, L or R leads to, or -1 off the grid. */
int oracle_step(struct plain_grid grid, int from, char direction);
