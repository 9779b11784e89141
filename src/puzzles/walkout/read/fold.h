/* Folding plain rows of JSON: they are packed to bits as the pre-scan passes over them, and cJSON
 * gets a token in their place.
 *
 *     [0,1,1]                     one row of 3 cells, and their bits
 *     "0110...1"                  one row of 1000 cells, and their place in `reader->folded`
 *     "0110...1\n1010...0\n"      two rows of 1000 cells, and their place */
#pragma once

#include "input/json_scan.h"

json_fold_function fold_rows;

/* What a token stands for. Its rows follow each other, each in whole words, as a grid's do. */
struct folded_rows {
    size_t rows, cols;
    uint64_t bits_or_place;
};

struct folded_rows unfold(const char *token);

/* The words of one of the rows. They last as long as both arguments. */
const uint64_t *folded_row(const struct reader *reader, const struct folded_rows *folded,
                           size_t row);
