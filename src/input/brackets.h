/* Arrays as programs print them and source code holds them. All languages are read alike: cells in
 * brackets are a row, and the rest is punctuation. */
#pragma once

#include "input/reader.h"

/* Where the array's first bracket is, past any "int grid[3][4] =" or "np.array"; or NULL. */
const char *brackets_find(struct span text);

enum flattening {
    FLATTENED,
    NO_ARRAY, /* there is something in it that no array holds */
    NO_TABLE, /* it is an array, but not of one whole table */
};

/* Writes the array that starts at `first` to `out` as lines of cells with spaces between. Each cell
 * keeps its offset in `text`, so that a fault in `out` has its place there too:
 *
 *     maze = [[0, 1], [1, 1]];
 *              0  1|   1  1|         | is a line break
 *
 * `out` has the length of `text`. Either failure sets the problem. */
enum flattening brackets_flatten(struct reader *reader, struct span text, const char *first,
                                 char *out);

/* Where in `text` a fault in the flattened `rows` lies. One at a row's first cell, as for a row
 * of the wrong length, lies at the row's bracket, which is all that folding leaves in place. */
const char *brackets_locate(struct span text, const char *rows, const char *fault);
