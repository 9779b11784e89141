#include "puzzles/walkout/solver/sweep.h"

#include "base/stop.h"
#include "base/util.h"
#include "puzzles/walkout/solver/transpose.h"

/* 64 diagonals where they cross 64 rows:
 * bit r of `ones[d]` is that row's digit on that diagonal. */
struct block {
    uint64_t ones[64];
    uint64_t stagger[8]; /* keeps one diagonal's words out of a single cache set */
};

/* The digits of a row on 64 diagonals. Those off the grid mean nothing. */
static inline uint64_t read_row(const struct grid *grid, size_t row, size_t diagonal) {
    const uint64_t *words = grid_row(grid, row);
    if (diagonal < row) {
        return row - diagonal < 64 ? words[0] << (row - diagonal) : 0;
    }
    size_t col = diagonal - row;
    size_t last = grid->pitch - 1;
    uint64_t low = words[min_size(col / 64, last)];
    uint64_t high = words[min_size(col / 64 + 1, last)];
    return low >> col % 64 | high << 1 << (63 - col % 64);
}

/* Each row is read from one column further left than the row above. That stands the diagonals
 * upright, and the transposition then lays each into one word:
 *
 *     . . a b c       a b c       a a a
 *     . a b c .  ->   a b c  ->   b b b
 *     a b c . .       a b c       c c c
 */
static void load_block(const struct grid *grid, size_t first_row, size_t diagonal,
                       struct block *block) {
    size_t height = min_size(64, grid->rows - first_row);
    for (size_t i = 0; i < height; i++) {
        block->ones[i] = read_row(grid, first_row + i, diagonal);
    }
    memset(block->ones + height, 0, (64 - height) * sizeof *block->ones);
    transpose_bits(block->ones);
}

/* Steps right, which keeps a cell's row, and down, which adds one,
 * then drops what left the grid. */
static void advance(const struct grid *grid, struct frontier *frontier) {
    uint64_t *rows = frontier->rows;
    size_t diagonal = ++frontier->diagonal;
    size_t top = diagonal_top_row(grid, diagonal);
    size_t bottom = diagonal_bottom_row(grid, diagonal);
    size_t last = min_size(frontier->last + (rows[frontier->last] >> 63), bottom / 64);
    uint64_t carry = 0;
    for (size_t word = frontier->first; word <= last; word++) {
        uint64_t cells = rows[word];
        rows[word] = cells | cells << 1 | carry;
        carry = cells >> 63;
    }
    if (top > 0) {
        bit_put(rows, top - 1, false);
    }
    rows[bottom / 64] &= UINT64_MAX >> (63 - bottom % 64);
    frontier->last = last;
}

/* Keeps only the frontier's zeros if it has any. Returns the digit that it then stands on. */
static char keep_best(struct frontier *frontier, const struct block *blocks, size_t offset) {
    uint64_t *rows = frontier->rows;
    size_t first = frontier->first;
    size_t last = frontier->last;
    uint64_t zeros = 0;
    for (size_t word = first; word <= last && !zeros; word++) {
        zeros = rows[word] & ~blocks[word].ones[offset];
    }
    if (zeros) {
        for (size_t word = first; word <= last; word++) {
            rows[word] &= ~blocks[word].ones[offset];
        }
    }
    frontier_trim(frontier);
    return zeros ? '0' : '1';
}

bool sweep_to_exit(const struct grid *grid, struct memory *memory, struct frontier *frontier,
                   char *digits, struct trail *trail) {
    size_t block_count = divide_up(grid->rows, 64);
    struct block *blocks = memory_alloc(memory, block_count * sizeof *blocks);
    if (!blocks) {
        return false;
    }
    size_t exit = grid_last_diagonal(grid);
    while (frontier->diagonal < exit && !should_stop()) {
        /* In 64 steps the frontier can move down by one word at most. */
        size_t last = min_size(frontier->last + 1, block_count - 1);
        for (size_t word = frontier->first; word <= last; word++) {
            load_block(grid, 64 * word, frontier->diagonal + 1, &blocks[word]);
        }
        size_t steps = min_size(64, exit - frontier->diagonal);
        for (size_t step = 0; step < steps; step++) {
            advance(grid, frontier);
            *digits++ = keep_best(frontier, blocks, step);
            if (trail) {
                trail_add(trail, frontier);
            }
        }
    }
    memory_free(memory, blocks);
    return frontier->diagonal == exit;
}
