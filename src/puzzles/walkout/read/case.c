#include "puzzles/walkout/read/case.h"

#define MIN_ROWS 64 /* for compacting to be worth an allocation */

void case_compact(struct walkout_case *item, struct memory *memory) {
    struct grid *grid = &item->grid;
    if (grid->cols > 8 || grid->rows < MIN_ROWS) {
        return;
    }
    item->narrow_rows = memory_alloc(memory, grid->rows);
    for (size_t row = 0; row < grid->rows; row++) {
        item->narrow_rows[row] = (uint8_t)grid->words[row];
    }
    grid_finish(grid, memory);
}

void case_expand(struct walkout_case *item, struct memory *memory) {
    struct grid *grid = &item->grid;
    if (!item->narrow_rows) {
        return;
    }
    grid_init(grid, memory, grid->rows, grid->cols);
    for (size_t row = 0; row < grid->rows; row++) {
        grid->words[row] = item->narrow_rows[row];
    }
    memory_free(memory, item->narrow_rows);
    item->narrow_rows = NULL;
}
