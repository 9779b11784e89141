#include "puzzles/walkout/read/builder.h"

#include <assert.h>

const struct problem_kind problem_invalid_grid = {"invalid_grid", .status = 422};

bool check_grid_size(const struct input_settings *settings, struct problem *problem, size_t rows,
                     size_t cols, size_t cells) {
    if (rows > settings->max_side) {
        return problem_over_limit(problem, "The grid's height", settings->max_side, "rows",
                                  "--max-side");
    }
    if (cols > settings->max_side) {
        return problem_over_limit(problem, "The grid's width", settings->max_side, "columns",
                                  "--max-side");
    }
    if (cells + rows * cols > settings->max_cells) {
        return problem_over_limit(problem, "The request", settings->max_cells, "cells",
                                  "--max-cells");
    }
    return true;
}

void builder_init(struct grid_builder *builder, struct reader *reader, size_t max_rows,
                  size_t room) {
    *builder = (struct grid_builder){
        .reader = reader,
        .pack = pack_choose(reader->settings->avx2),
        .max_rows = min_size(max_rows, reader->settings->max_side),
        .room = room,
        .row = &builder->first_word,
        .row_capacity = 64,
    };
}

void builder_finish(struct grid_builder *builder, struct grid *grid) {
    builder->reader->cells += builder->grid.rows * builder->grid.cols;
    *grid = builder->grid;
}

bool builder_widen(struct grid_builder *builder) {
    struct memory *memory = builder->reader->memory;
    if (builder->row != &builder->first_word) {
        return false;
    }
    size_t words = divide_up(min_size(builder->room, builder->reader->settings->max_side), 64);
    uint64_t *row = memory_alloc(memory, words * sizeof *row);
    row[0] = builder->first_word;
    builder->row = row;
    builder->row_capacity = 64 * words;
    return true;
}

/* Moves the first row into a grid with as many rows as the input and the limits allow, and one more
 * in which to read a row too many. */
static void start_grid(struct grid_builder *builder, size_t cols) {
    struct reader *reader = builder->reader;
    struct grid *grid = &builder->grid;
    assert(cols <= builder->row_capacity);
    size_t cells = min_size(builder->room, reader->settings->max_cells - reader->cells);
    builder->max_rows = min_size(builder->max_rows, cells / cols);
    grid_init(grid, reader->memory, builder->max_rows + 1, cols);
    memcpy(grid->words, builder->row, grid->pitch * sizeof *grid->words);
    if (builder->row != &builder->first_word) {
        memory_free(reader->memory, builder->row);
    }
    builder->row = grid->words;
    builder->row_capacity = cols;
    grid->rows = 0;
}

/* For the first row, and any that is not simply one more of the same. */
static bool check_row(struct grid_builder *builder, size_t cells, const char *at) {
    struct reader *reader = builder->reader;
    size_t row = builder->grid.rows + 1;
    if (cells == 0) {
        return reader_fail(reader, at, "Row %zu is empty, but a row needs a cell.", row);
    }
    if (row > 1 && cells != builder->grid.cols) {
        return reader_fail(reader, at,
                           "Row %zu has %zu cell%s, but row 1 has %zu. All rows must be equally "
                           "long.",
                           row, cells, plural(cells), builder->grid.cols);
    }
    if (!check_grid_size(reader->settings, reader->problem, row, cells, reader->cells)) {
        reader->fault = at;
        return false;
    }
    assert(row == 1); /* any later row that comes here is past the input or a limit */
    start_grid(builder, cells);
    return true;
}

bool builder_add(struct grid_builder *builder, size_t cells, const char *at) {
    struct grid *grid = &builder->grid;
    bool is_usual = grid->rows > 0 && cells == grid->cols && grid->rows < builder->max_rows;
    if (!is_usual && !check_row(builder, cells, at)) {
        return false;
    }
    grid->rows++;
    builder->row += grid->pitch;
    checkpoint();
    return true;
}
