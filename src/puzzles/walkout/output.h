#pragma once

#include "base/json.h"
#include "puzzles/walkout/solver/grid.h"

/* Appends a case of the contest's input: "n m", and the rows. */
void grid_print(const struct grid *grid, struct buffer *out);

/* [row, column], from 1. */
cJSON *cell_to_json(struct cell cell);

/* Adds `grid`: the rows as strings of digits. */
void json_add_grid(cJSON *object, const struct grid *grid);
