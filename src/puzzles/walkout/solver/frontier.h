#pragma once

#include "puzzles/walkout/solver/grid.h"

/* Some cells of one diagonal, as a bit for each row. Words outside `first` to `last` are zero. */
struct frontier {
    size_t diagonal;
    size_t first, last;
    uint64_t *rows;
};

/* Narrows `first` and `last` to the words that hold a cell. There must be one. */
static inline void frontier_trim(struct frontier *frontier) {
    while (frontier->rows[frontier->first] == 0) {
        frontier->first++;
    }
    while (frontier->rows[frontier->last] == 0) {
        frontier->last--;
    }
}
