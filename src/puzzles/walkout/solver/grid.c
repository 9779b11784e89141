#include "puzzles/walkout/solver/grid.h"

#include "base/util.h"

void grid_init(struct grid *grid, struct memory *memory, size_t rows, size_t cols) {
    size_t pitch = divide_up(cols, 64);
    *grid = (struct grid){rows, cols, pitch, memory_alloc(memory, rows * pitch * sizeof(uint64_t))};
}

struct grid grid_copy(const struct grid *grid, struct memory *memory) {
    struct grid copy = *grid;
    size_t size = grid->rows * grid->pitch * sizeof *grid->words;
    copy.words = memcpy(memory_alloc(memory, size), grid->words, size);
    return copy;
}

void grid_finish(struct grid *grid, struct memory *memory) {
    memory_free(memory, grid->words);
    grid->words = NULL;
}

void grid_resize(struct grid *grid, size_t rows, size_t cols) {
    *grid = (struct grid){rows, cols, divide_up(cols, 64), grid->words};
}

void grid_fill(struct grid *grid, bool digit) {
    fill_bytes(grid->words, digit ? 0xff : 0, grid->rows * grid->pitch * sizeof *grid->words);
}

void grid_print_row(const struct grid *grid, size_t row, char *digits) {
    const uint64_t *words = grid_row(grid, row);
    size_t cols = grid->cols;
    for (size_t col = 0; col < cols; col++) {
        digits[col] = bit_get(words, col) ? '1' : '0';
    }
}
