/* Walk Out: the smallest binary number that a walk from top left to bottom right can write.
 * docs/algorithms.md shows why the method is right. */
#pragma once

#include "puzzles/walkout/solver/grid.h"

/* Both strings live in the memory that was passed in. */
struct walkout_solution {
    char *answer;
    char *path; /* NULL unless asked for */
};

/* Fails only for lack of memory. */
bool walkout_solve(const struct grid *grid, struct memory *memory, bool with_path,
                   struct walkout_solution *solution);

struct walkout_verdict {
    char *answer, *written; /* in the memory that was passed in */
    bool at_exit, optimal;
    size_t first_mistake; /* the step, from 1, that put the answer out of reach; 0 if none did */
};

/* Scores a walk, each step of which `grid_step` must accept. Fails only for lack of memory. */
bool walkout_check(const struct grid *grid, struct memory *memory, const char *path,
                   struct walkout_verdict *verdict);
