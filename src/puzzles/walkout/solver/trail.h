/* The frontiers of a sweep, kept in order to tell which cells lie on a best walk.
 *
 * They are kept as the sweep makes them, in legs of up to 64 steps. All frontiers of a leg have the
 * same words, and its last is also the first of the next. They may hold cells beyond the grid. */
#pragma once

#include "base/arena.h"
#include "puzzles/walkout/solver/grid.h"

#define LEG_STEPS 64

struct leg {
    size_t first, count; /* of a frontier's words */
    size_t steps;
    uint64_t *words; /* `count` for each of `steps` + 1 frontiers */
};

struct trail {
    size_t rows, cols;
    size_t first_diagonal, steps;
    struct leg *legs;
    size_t leg_count;
};

/* Makes room for the legs of a sweep from `start` to the exit. */
void trail_init(struct trail *trail, struct arena *arena, const struct grid *grid,
                const struct frontier *start);

/* Adds a leg that starts with `count` words of the frontier. Returns where its later frontiers go.
 */
uint64_t *trail_add_leg(struct trail *trail, struct arena *arena, const struct frontier *frontier,
                        size_t count, size_t steps);

/* Moves the trail out of its arena, into one block that starts with its `legs`. */
void trail_keep(struct trail *trail, struct memory *memory);

/* Drops each cell from which no step right or down stays on the trail as far as the exit. */
void trail_prune(struct trail *trail);

bool trail_has(const struct trail *trail, struct cell cell);

/* Writes the steps from a cell of a pruned trail to the exit, and a NUL. It goes right where it
 * can. */
void trail_follow(const struct trail *trail, struct cell from, char *steps);
