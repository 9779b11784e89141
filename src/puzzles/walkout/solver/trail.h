/* A trail is the frontiers of a sweep, kept for backtracking: they tell which cells lie on a best
 * walk.
 *
 * They are stored as the sweep makes them, in segments of up to 64 steps. All frontiers of a
 * segment cover the same words, and its last frontier is also the first of the next segment. They
 * may hold cells beyond the grid. */
#pragma once

#include "base/arena.h"
#include "puzzles/walkout/solver/grid.h"

#define SEGMENT_STEPS 64

struct segment {
    size_t first, count; /* of a frontier's words */
    size_t steps;
    uint64_t *words; /* `count` for each of `steps` + 1 frontiers */
};

struct trail {
    size_t rows, cols;
    size_t first_diagonal, steps;
    struct segment *segments;
    size_t segment_count;
};

/* Makes room for the segments of a sweep from `start` to the exit. */
void trail_init(struct trail *trail, struct arena *arena, const struct grid *grid,
                const struct frontier *start);

/* Adds a segment that starts with `count` words of the frontier. Returns where its later frontiers
 * go. */
uint64_t *trail_add_segment(struct trail *trail, struct arena *arena,
                            const struct frontier *frontier, size_t count, size_t steps);

/* Moves the trail out of its arena, into one block that starts with its `segments`. */
void trail_keep(struct trail *trail, struct memory *memory);

/* Drops each cell from which no step right or down stays on the trail as far as the exit. */
void trail_prune(struct trail *trail);

bool trail_has(const struct trail *trail, struct cell cell);

/* Writes the steps from a cell of a pruned trail to the exit, and a NUL. It goes right where it
 * can. */
void trail_follow(const struct trail *trail, struct cell from, char *steps);
