/* A grid in a JSON document. */
#pragma once

#include "input/json_items.h"
#include "puzzles/walkout/solver/grid.h"

/* Reads an array of rows, or a string of lines. */
bool grid_read_json(struct reader *reader, const cJSON *item, struct grid *grid);
