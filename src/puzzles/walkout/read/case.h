#pragma once

#include "puzzles/walkout/solver/grid.h"

/* One grid to solve, and what its result is to hold. */
struct walkout_case {
    struct grid grid;
    bool with_path, with_grid;
};
