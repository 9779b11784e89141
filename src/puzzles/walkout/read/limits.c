#include "puzzles/walkout/read/limits.h"

const struct problem_kind problem_invalid_grid = {"invalid_grid", .status = 422};

bool check_grid_size(const struct input_settings *settings, struct problem *problem, size_t rows,
                     size_t cols, size_t cells) {
    if (rows > settings->max_side) {
        return problem_over_limit(problem, "The grid's height", settings->max_side, "rows",
                                  "--max-side");
    }
    if (cols > settings->max_side) {
        return problem_over_limit(problem, "The grid's width", settings->max_side, "columns",
                                  "--max-side");
    }
    if (cells + rows * cols > settings->max_cells) {
        return problem_over_limit(problem, "The request", settings->max_cells, "cells",
                                  "--max-cells");
    }
    return true;
}
