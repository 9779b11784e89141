#include "puzzles/walkout/solver/tiles.h"

#include "base/util.h"
#include "puzzles/walkout/solver/transpose.h"

/* Turns `height` rows of the grid, eight at most, into a row of tiles. */
static inline void cut_row(const uint64_t *restrict words, size_t pitch, size_t height,
                           uint64_t *restrict out) {
    for (size_t word = 0; word < pitch; word++) {
        uint64_t zeros[8];
        for (size_t i = 0; i < 8; i++) {
            zeros[i] = i < height ? ~words[i * pitch + word] : 0;
        }
        transpose_bytes(zeros);
        for (size_t i = 0; i < 8; i++) {
            out[8 * word + i] = zeros[i];
        }
    }
}

static void cut_grid(struct tiles *tiles, const struct grid *grid) {
    uint64_t last_columns = each_byte((uint8_t)(0xff >> (8 * tiles->cols - grid->cols)));
    for (size_t row = 0; row < tiles->rows; row++) {
        uint64_t *out = &tiles->open[tile_index(tiles, row, 0)];
        size_t height = grid->rows - 8 * row;
        if (height >= 8) { /* apart, so that the compiler makes a loop with no test in it */
            cut_row(grid_row(grid, 8 * row), grid->pitch, 8, out);
        } else {
            cut_row(grid_row(grid, 8 * row), grid->pitch, height, out);
        }
        out[tiles->cols - 1] &= last_columns;
        memset(out + tiles->cols, 0, (tiles->pitch - tiles->cols) * sizeof *out);
    }
}

bool tiles_init(struct tiles *tiles, struct memory *memory, const struct grid *grid) {
    size_t rows = divide_up(grid->rows, 8);
    size_t cols = divide_up(grid->cols, 8);
    /* A word of the grid makes eight tiles. One more ends the row and borders the next. */
    size_t pitch = 8 * grid->pitch + 1;
    size_t count = (rows + 2) * pitch;
    uint64_t *open = memory_alloc(memory, count * sizeof *open);
    if (!open) {
        return false;
    }
    memset(open, 0, pitch * sizeof *open);
    memset(open + count - pitch, 0, pitch * sizeof *open);
    *tiles = (struct tiles){rows, cols, pitch, count, open};
    cut_grid(tiles, grid);
    return true;
}

void tiles_finish(struct tiles *tiles, struct memory *memory) {
    memory_free(memory, tiles->open);
    tiles->open = NULL;
}
