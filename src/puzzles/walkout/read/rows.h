/* Grid rows written as text: "011", "0 1 1", "0,1,1" and so on. */
#pragma once

#include "input/table.h"
#include "puzzles/walkout/read/builder.h"

#define GRID_CELLS ((struct cell_rules){0, 1, "input|grid|maze", .width = 0})

/* Like `builder_add`, for a row of text with that separator between its cells, or 0 for none. */
bool row_add(struct grid_builder *builder, size_t cells, char separator, const char *at);

/* Reads one line as the builder's next row. */
bool row_read(struct grid_builder *builder, struct span line);

/* Reads rows until the builder has `count` or the table ends. Its width is known, so rows of plain
 * digits may share a line, as for scanf. */
bool rows_read(struct grid_builder *builder, struct table *table, size_t count);

/* Reads the rest of the table as one grid, with a row on each line. Nothing in the text says its
 * size, so this refuses whatever may mean another: prose that holds a row, and empty lines between
 * blocks of rows. If `must_end`, a single row must end with a line break. */
bool rows_read_all(struct reader *reader, struct table *table, bool must_end, struct grid *grid);
