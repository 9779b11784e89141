/* Whether a list of squares has the row first, or the column. */
#pragma once

#include "input/table.h"

/* Only a header of exactly two names can put the column first. Any other line above the list is
 * ignored, or is refused if it may say that the column comes first. */
bool order_read(struct reader *reader, const struct table *table, bool *column_first);
