/* Walk Out: the smallest binary number that a walk from top left to bottom right can write.
 * docs/algorithms.md shows why the method is right. */
#pragma once

#include "puzzles/walkout/solver/trail.h"

/* Both strings live in the memory that was passed in. */
struct walkout_solution {
    char *answer;
    char *path; /* NULL unless asked for */
};

void walkout_solve(const struct grid *grid, struct memory *memory, bool with_path,
                   struct walkout_solution *solution);

/* The solver's own steps, for those who want to follow them. All of it lives in the memory that was
 * passed in. */
struct walkout_steps {
    struct walkout_solution solution; /* with a path */
    size_t digits;                    /* that a best walk writes: none for the answer 0 */
    struct grid flooded;              /* set where zeros connect to the start */
    /* On each diagonal from the flood's farthest, the cells that the sweep kept. */
    struct trail kept;
};

void walkout_trace(const struct grid *grid, struct memory *memory, struct walkout_steps *steps);
/* Frees all but the solution. */
void walkout_steps_finish(struct walkout_steps *steps, struct memory *memory);

/* The diagonal on which a best walk writes its digit `number`, from 1. */
static inline size_t steps_diagonal_of(const struct walkout_steps *steps, size_t number) {
    return grid_last_diagonal(&steps->flooded) - (steps->digits - number);
}

/* Whether the sweep could step to `cell` from one that it had kept. */
static inline bool steps_offered(const struct walkout_steps *steps, struct cell cell) {
    return (cell.row > 0 && trail_has(&steps->kept, (struct cell){cell.row - 1, cell.col})) ||
           (cell.col > 0 && trail_has(&steps->kept, (struct cell){cell.row, cell.col - 1}));
}

/* Where the path stands on a diagonal from the flood's farthest on. */
struct cell steps_cell_on(const struct walkout_steps *steps, size_t diagonal);

struct walkout_verdict {
    char *answer, *written; /* in the memory that was passed in */
    struct cell position;   /* where the walk ends */
    bool at_exit, optimal;
    size_t first_mistake; /* the step, from 1, that put the answer out of reach; 0 if none did */
    /* A shortest best walk from its end, if that was asked for and is possible; or NULL. */
    char *continuation;
};

/* Scores a walk, each step of which `grid_step` must accept. */
void walkout_check(const struct grid *grid, struct memory *memory, const char *path,
                   bool with_continuation, struct walkout_verdict *verdict);
