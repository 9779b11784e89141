#include "puzzles/walkout/read/builder.h"

bool builder_init(struct grid_builder *builder, struct reader *reader, size_t most_rows,
                  size_t room) {
    size_t capacity = min_size(room, reader->settings->max_side);
    *builder = (struct grid_builder){
        .reader = reader,
        .pack = pack_choose(reader->settings->avx2),
        .most_rows = min_size(most_rows, reader->settings->max_side),
        .room = room,
        .row = memory_alloc_zeroed(reader->memory, divide_up(capacity, 64) * sizeof(uint64_t)),
        .row_capacity = capacity,
    };
    return builder->row != NULL;
}

struct grid builder_finish(struct grid_builder *builder) {
    builder->reader->cells += builder->grid.rows * builder->grid.cols;
    memory_free(builder->reader->memory, builder->row);
    return builder->grid;
}

bool builder_add(struct grid_builder *builder, size_t cells, const char *at) {
    struct reader *reader = builder->reader;
    struct grid *grid = &builder->grid;
    size_t row = grid->rows;
    if (cells == 0) {
        return reader_fail(reader, at, "Row %zu is empty, but a row needs a cell.", row + 1);
    }
    if (row > 0 && cells != grid->cols) {
        return reader_fail(reader, at,
                           "Row %zu has %zu cell%s, but row 1 has %zu. All rows must be equally "
                           "long.",
                           row + 1, cells, plural(cells), grid->cols);
    }
    if (!check_grid_size(reader->settings, reader->problem, row + 1, cells, reader->cells)) {
        reader->fault = at;
        return false;
    }
    if (row == 0) {
        size_t most_cells = min_size(builder->room, reader->settings->max_cells);
        size_t most_rows = min_size(builder->most_rows, most_cells / cells);
        if (!grid_init(grid, reader->memory, most_rows, cells)) {
            return false;
        }
    }
    memcpy(grid_row(grid, row), builder->row, grid->pitch * sizeof *builder->row);
    grid->rows = row + 1;
    return !should_stop();
}
