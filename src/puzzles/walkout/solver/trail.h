/* The frontiers of a sweep, kept in order to tell which cells lie on a best walk. */
#pragma once

#include "puzzles/walkout/solver/frontier.h"

struct trail {
    size_t first_diagonal, count;
    struct slice *slices; /* one for each diagonal */
    uint64_t *words;
    size_t words_used;
};

/* Makes room for a sweep from `start` to the exit, and adds `start`. */
void trail_init(struct trail *trail, struct memory *memory, const struct grid *grid,
                const struct frontier *start);
void trail_finish(struct trail *trail, struct memory *memory);

void trail_add(struct trail *trail, const struct frontier *frontier);

/* Once the exit is added, drops each cell from which no step right or down stays on the trail. */
void trail_prune(struct trail *trail);

bool trail_has(const struct trail *trail, struct cell cell);
