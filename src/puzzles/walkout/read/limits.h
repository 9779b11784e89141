/* What makes a grid unacceptable, whatever it is written in. */
#pragma once

#include "input/reader.h"

extern const struct problem_kind problem_invalid_grid;

/* Sets the problem if a limit is passed. `cells` are those of the request's other grids. */
bool check_grid_size(const struct input_settings *settings, struct problem *problem, size_t rows,
                     size_t cols, size_t cells);
