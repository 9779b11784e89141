/* The grid is taken to go on below and to the right, with nothing but ones. A cell out there never
 * comes back and never offers a zero, so the frontier may hold it until a convenient moment. */
#include "puzzles/walkout/solver/sweep.h"

#include "base/unwind.h"
#include "base/util.h"
#include "puzzles/walkout/solver/transpose.h"

/* 64 diagonals where they cross 64 rows: bit r of `zeros[d]` tells whether that row has a zero on
 * that diagonal. */
struct block {
    uint64_t zeros[64];
    uint64_t stagger[8]; /* keeps one diagonal's words out of a single cache set */
};

/* Where a row has zeros in the 64 columns from `col`. */
static inline uint64_t zeros_from(const struct grid *grid, size_t row, size_t col) {
    if (col >= grid->cols) {
        return 0;
    }
    const uint64_t *words = grid_row(grid, row);
    uint64_t high = words[min_size(col / 64 + 1, grid->pitch - 1)];
    uint64_t ones = words[col / 64] >> col % 64 | high << 1 << (63 - col % 64);
    return ~ones & word_mask(grid->cols - col);
}

/* Each row is read from one column further left than the row above. That stands the diagonals
 * upright, and the transposition then lays each into one word:
 *
 *     . . a b c       a b c       a a a
 *     . a b c .  ->   a b c  ->   b b b
 *     a b c . .       a b c       c c c */
static inline void load_block(const struct grid *grid, size_t first_row, size_t diagonal,
                              struct block *block) {
    size_t end = min_size(min_size(first_row, diagonal) + 64, grid->rows);
    size_t rows = end - min_size(first_row, end);
    memset(block->zeros + rows, 0, (64 - rows) * sizeof *block->zeros);
    uint64_t any = 0;
    for (size_t row = first_row; row < end; row++) {
        any |= block->zeros[row - first_row] = row <= diagonal
                                                   ? zeros_from(grid, row, diagonal - row)
                                                   : zeros_from(grid, row, 0) << (row - diagonal);
    }
    if (any > UINT8_MAX || (any && rows > 8)) {
        transpose_bits(block->zeros);
    } else if (any) {
        transpose_squares(block->zeros, 8); /* the rest is empty */
    }
}

/* Steps right, which keeps a cell's row, and down, which adds one. Then keeps only the zeros if
 * there are any. Returns the digit that the cells stand on. */
static inline char step(uint64_t *words, size_t count, const struct block *blocks, size_t offset) {
    uint64_t carry = 0;
    uint64_t zeros = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t cells = words[i];
        words[i] = cells | cells << 1 | carry;
        carry = cells >> 63;
        zeros |= words[i] & blocks[i].zeros[offset];
    }
    uint64_t ones_too = zeros ? 0 : UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        words[i] &= blocks[i].zeros[offset] | ones_too;
    }
    return (char)('0' + (ones_too & 1));
}

/* Enters the blocks' first `steps` diagonals. For each it writes a digit, and the frontier to
 * `record` unless that is NULL. */
static inline void steps_of(size_t count, uint64_t *restrict words, const struct block *blocks,
                            size_t steps, char *restrict digits, uint64_t *restrict record) {
    for (size_t offset = 0; offset < steps; offset++) {
        digits[offset] = step(words, count, blocks, offset);
        for (size_t i = 0; record && i < count; i++) {
            record[offset * count + i] = words[i];
        }
    }
}

static inline void take_steps(uint64_t *words, size_t count, const struct block *blocks,
                              size_t steps, char *digits, uint64_t *record) {
    switch (count) { /* a constant lets a thin grid's frontier stay in registers */
    case 1:
        steps_of(1, words, blocks, steps, digits, record);
        break;
    case 2:
        steps_of(2, words, blocks, steps, digits, record);
        break;
    default:
        steps_of(count, words, blocks, steps, digits, record);
    }
}

/* Drops the cells that have left the grid. */
static void clip(const struct grid *grid, struct frontier *frontier) {
    size_t top = diagonal_top_row(grid, frontier->diagonal);
    size_t bottom = grid->rows - 1;
    for (; frontier->first < top / 64; frontier->first++) {
        frontier->rows[frontier->first] = 0;
    }
    frontier->rows[top / 64] &= UINT64_MAX << top % 64;
    frontier->rows[bottom / 64] &= UINT64_MAX >> (63 - bottom % 64);
    frontier_trim(frontier);
}

void sweep_to_exit(const struct grid *grid, struct arena *scratch, struct frontier *frontier,
                   char *digits, struct trail *trail) {
    size_t longest_diagonal = min_size(grid->rows, grid->cols);
    struct block *blocks =
        arena_alloc(scratch, (divide_up(longest_diagonal, 64) + 2) * sizeof *blocks);
    size_t exit = grid_last_diagonal(grid);
    while (frontier->diagonal < exit) {
        checkpoint();
        /* In 64 steps the frontier can move down by one word at most. */
        size_t first = frontier->first;
        size_t count = min_size(frontier->last + 2, divide_up(grid->rows, 64)) - first;
        for (size_t i = 0; i < count; i++) {
            load_block(grid, 64 * (first + i), frontier->diagonal + 1, &blocks[i]);
        }
        size_t steps = min_size(SEGMENT_STEPS, exit - frontier->diagonal);
        uint64_t *record = trail ? trail_add_segment(trail, scratch, frontier, count, steps) : NULL;
        take_steps(frontier->rows + first, count, blocks, steps, digits, record);
        *frontier =
            (struct frontier){frontier->diagonal + steps, first, first + count - 1, frontier->rows};
        clip(grid, frontier);
        digits += steps;
    }
}
