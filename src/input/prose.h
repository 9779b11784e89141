/* Prose: the titles, comments and names that a reader leaves out. It must hold no data. */
#pragma once

#include "input/reader.h"

/* Refuses the first line of `prose` that holds a row, whatever stands before that. A row is a run
 * of cells that is like `row` in all but which cells are 1 and what separates them. */
bool prose_check_for_rows(struct reader *reader, struct span prose, struct span row);
