#include "puzzles/walkout/solver/tiles.h"

#include "base/unwind.h"
#include "base/util.h"
#include "puzzles/walkout/solver/transpose.h"

/* A word from each of eight rows of the grid makes eight tiles side by side. */
static void cut_row(struct tiles *tiles, const struct grid *grid, size_t row) {
    struct tile *out = tiles_row(tiles, row);
    for (size_t word = 0; word < grid->pitch; word++) {
        uint64_t on_grid = word_mask(grid->cols - 64 * word);
        uint64_t zeros[8];
        for (size_t i = 0; i < 8; i++) {
            zeros[i] = 8 * row + i < grid->rows ? ~grid_row(grid, 8 * row + i)[word] & on_grid : 0;
        }
        transpose_bytes(zeros);
        for (size_t i = 0; i < 8 && 8 * word + i < tiles->cols; i++) {
            out[8 * word + i] = (struct tile){.zeros = {zeros[i], zeros[i]}};
        }
    }
    out[tiles->cols] = (struct tile){0}; /* it ends this row, and borders the next */
}

void tiles_init(struct tiles *tiles, struct arena *arena, const struct grid *grid) {
    size_t rows = divide_up(grid->rows, 8);
    size_t cols = divide_up(grid->cols, 8);
    size_t pitch = cols + 1;
    *tiles = (struct tiles){rows, cols, pitch,
                            arena_alloc(arena, (rows + 2) * pitch * sizeof *tiles->all)};
    memset(tiles->all, 0, pitch * sizeof *tiles->all);
    memset(tiles_row(tiles, rows), 0, pitch * sizeof *tiles->all);
    for (size_t row = 0; row < rows; row++) {
        checkpoint();
        cut_row(tiles, grid, row);
    }
}

void tiles_mark_reached(const struct tiles *tiles, struct grid *reached) {
    grid_fill(reached, false);
    for (size_t row = 0; row < reached->rows; row++) {
        checkpoint();
        const struct tile *tile = tiles_row(tiles, row / 8);
        for (size_t col = 0; col < tiles->cols; col++, tile++) {
            uint8_t cells = (uint8_t)((tile->zeros[0] ^ tile->zeros[1]) >> row % 8 * 8);
            grid_row(reached, row)[col / 8] |= (uint64_t)cells << col % 8 * 8;
        }
    }
}
