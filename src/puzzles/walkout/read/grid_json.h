/* A grid in a JSON document. */
#pragma once

#include "input/json_items.h"
#include "puzzles/walkout/solver/grid.h"

/* Reads an array of rows, or a string of lines. `has_size` says that the caller will check the grid
 * against a size, so that a string of one row needs no end. */
bool grid_read_json(struct reader *reader, const cJSON *item, bool has_size, struct grid *grid);
