#pragma once

#include "base/json.h"
#include "puzzles/walkout/solver/grid.h"

/* Adds `grid`: the rows as strings of digits. */
void json_add_grid(cJSON *object, const struct grid *grid);
