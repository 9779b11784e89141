/* Grid rows written as text: "011", "0 1 1", "0,1,1" and so on. */
#pragma once

#include "input/table.h"
#include "puzzles/walkout/read/builder.h"

#define GRID_CELLS ((struct cell_rules){0, 1, .width = 0})

/* Like `builder_add`, for a row of text with that separator between its cells, or 0 for none. */
bool row_add(struct grid_builder *builder, size_t cells, char separator, const char *at);

/* Reads one line as the builder's next row. */
bool row_read(struct grid_builder *builder, struct span line);

/* Reads lines until the builder has `count` rows or the table ends. */
bool rows_read(struct grid_builder *builder, struct table *table, size_t count);

/* Reads the rest of the table as one grid.
 * Warns of empty lines that may stand between two grids. */
bool rows_read_all(struct reader *reader, struct table *table, struct grid *grid);
