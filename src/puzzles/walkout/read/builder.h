/* Builds a grid a row at a time, within the limits, whatever the rows were written in. */
#pragma once

#include "input/reader.h"
#include "puzzles/walkout/read/pack.h"
#include "puzzles/walkout/solver/grid.h"

extern const struct problem_kind problem_invalid_grid;

/* Sets the problem if a limit is passed. `cells` are those of the request's other grids. */
bool check_grid_size(const struct input_settings *settings, struct problem *problem, size_t rows,
                     size_t cols, size_t cells);

struct grid_builder {
    struct reader *reader;
    pack_function *pack;
    struct grid grid; /* `rows` counts those added so far; until then, `cols` may be a guess */
    size_t max_rows;
    size_t room;
    uint64_t *row; /* the one being read: in the grid, once the first has told the width */
    size_t row_capacity;
    uint64_t first_word; /* holds the first row until it proves longer */
    bool has_separator;  /* whether a row of text has yet shown what stands between cells */
    char separator;
};

/* At most `max_rows` will come, from at most `room` bytes. Nothing is allocated that those bytes
 * could not fill. After a failure, the builder is left to the reader's memory. */
void builder_init(struct grid_builder *builder, struct reader *reader, size_t max_rows,
                  size_t room);
void builder_finish(struct grid_builder *builder, struct grid *grid);

/* Gives the first row, once, as much capacity as the input could fill. Returns whether it did. */
bool builder_widen(struct grid_builder *builder);

/* Whether the row being read can hold that many cells. If not, `builder_add` will refuse it. */
static inline bool builder_has_room(struct grid_builder *builder, size_t cells) {
    return cells <= builder->row_capacity ||
           (builder_widen(builder) && cells <= builder->row_capacity);
}

/* Sets the row being read from `col` to the end of its word. The cells before it must be set. */
static inline void builder_put(struct grid_builder *builder, size_t col, uint64_t bits) {
    if (builder_has_room(builder, col + 1)) {
        uint64_t *word = &builder->row[col / 64];
        *word = (col % 64 ? *word & ~(UINT64_MAX << col % 64) : 0) | bits << col % 64;
    }
}

/* Sets the row being read from nothing but 0s and 1s. Fails, with no problem set, for other
 * text. */
static inline bool builder_pack(struct grid_builder *builder, struct span digits) {
    size_t count = span_length(digits);
    return builder_has_room(builder, count) && builder->pack(digits.start, count, builder->row);
}

/* Sets the row being read from cells that are packed already. */
static inline void builder_copy(struct grid_builder *builder, const uint64_t *words, size_t cells) {
    if (builder_has_room(builder, cells)) {
        memcpy(builder->row, words, divide_up(cells, 64) * sizeof *words);
    }
}

/* Adds the row that was read, which has `cells` cells and starts at `at` if it is text. */
bool builder_add(struct grid_builder *builder, size_t cells, const char *at);
