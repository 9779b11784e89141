/* Builds a grid a row at a time, within the limits, whatever the rows were written in. */
#pragma once

#include "puzzles/walkout/read/limits.h"
#include "puzzles/walkout/read/pack.h"
#include "puzzles/walkout/solver/grid.h"

struct grid_builder {
    struct reader *reader;
    pack_function *pack;
    struct grid grid; /* `rows` counts those added so far */
    size_t most_rows;
    size_t room;
    uint64_t *row; /* the one being read */
    size_t row_capacity;
    bool has_separator; /* whether a row of text has yet shown what stands between cells */
    char separator;
    struct span first_gap; /* between the first two rows of text */
    size_t odd_gap;        /* the first row, from 1, with something else above it; or 0 */
};

/* At most `most_rows` will come, from at most `room` bytes. Nothing is allocated that those bytes
 * could not fill. After a failure, the builder is left to the reader's memory. */
bool builder_init(struct grid_builder *builder, struct reader *reader, size_t most_rows,
                  size_t room);
struct grid builder_finish(struct grid_builder *builder);

/* Sets a cell of the row being read. One past the limits is dropped,
 * for `builder_add` to refuse. */
static inline void builder_put(struct grid_builder *builder, size_t col, bool digit) {
    if (col < builder->row_capacity) {
        bit_put(builder->row, col, digit);
    }
}

/* Sets the row being read from nothing but 0s and 1s.
 * Fails, with no problem set, for other text. */
static inline bool builder_pack(struct grid_builder *builder, struct span digits) {
    size_t count = span_length(digits);
    return count <= builder->row_capacity && builder->pack(digits.start, count, builder->row);
}

/* Adds the row that was read, which has `cells` cells and starts at `at` if it is text. */
bool builder_add(struct grid_builder *builder, size_t cells, const char *at);
