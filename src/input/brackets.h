/* Arrays as programs print them and source code holds them. All languages are read alike: cells in
 * brackets are a row, and the rest is punctuation. */
#pragma once

#include "input/reader.h"

/* Where the first bracket is, past any comments and any "int grid[3][4] =" or "np.array". NULL if
 * there is none, or if the text is binary. */
const char *brackets_find(struct span text);

/* Whether the text starts with an object, or with an array of them. */
bool brackets_hold_object(struct span text);

/* Writes the array that starts at `first` to `out` as lines of cells with spaces between. Each cell
 * keeps its offset in `text`, so that a fault in `out` has its place there too:
 *
 *     maze = [[0, 1], [1, 1]];
 *              0  1|   1  1|         | is a line break
 *
 * `out` has twice the length of `text`. Its second half gets the prose, at the same offsets again.
 * The text is refused if it is an array, but not of one whole table. */
enum read_result brackets_flatten(struct reader *reader, struct span text, const char *first,
                                  const char *line_name, char *out, struct printed_array *array);
