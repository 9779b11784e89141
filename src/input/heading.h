#pragma once

#include "input/table.h"

/* Passes over what stands above the data, and finds what stands before each line of it. Warns of
 * all that it ignores, unless that is unmistakable. Refuses what could as well be cells. */
bool table_open(struct reader *reader, struct span text, struct cell_rules rules,
                struct table *table);

/* How many cells a line has, or would have if they all were cells. */
size_t count_cells(struct span line, struct cell_rules rules);
