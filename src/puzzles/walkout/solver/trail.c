#include "puzzles/walkout/solver/trail.h"

#include "base/util.h"

/* A frontier's words from `first` on. */
struct slice {
    size_t first, count;
    uint64_t *words;
};

void trail_init(struct trail *trail, struct memory *memory, const struct grid *grid,
                const struct frontier *start) {
    size_t diagonals = grid_last_diagonal(grid) - start->diagonal + 1;
    /* A diagonal takes a word for every 64 cells, and up to two that it only partly fills. */
    size_t cells = min_size(grid->rows * grid->cols, diagonals * diagonals);
    size_t word_count = cells / 64 + 2 * diagonals;
    struct slice *slices = memory_alloc(memory, diagonals * sizeof *slices);
    uint64_t *words = memory_alloc(memory, word_count * sizeof *words);
    *trail = (struct trail){.first_diagonal = start->diagonal, .slices = slices, .words = words};
    trail_add(trail, start);
}

void trail_finish(struct trail *trail, struct memory *memory) {
    memory_free(memory, trail->words);
    memory_free(memory, trail->slices);
    *trail = (struct trail){0};
}

void trail_add(struct trail *trail, const struct frontier *frontier) {
    struct slice slice = {frontier->first, frontier->last - frontier->first + 1,
                          trail->words + trail->words_used};
    memcpy(slice.words, frontier->rows + slice.first, slice.count * sizeof *slice.words);
    trail->words_used += slice.count;
    trail->slices[trail->count++] = slice;
}

static uint64_t slice_word(struct slice slice, size_t word) {
    return word - slice.first < slice.count ? slice.words[word - slice.first] : 0;
}

void trail_prune(struct trail *trail) {
    for (size_t i = trail->count - 1; i-- > 0;) {
        struct slice slice = trail->slices[i];
        struct slice next = trail->slices[i + 1];
        for (size_t word = slice.first; word < slice.first + slice.count; word++) {
            uint64_t right = slice_word(next, word);
            uint64_t down = right >> 1 | slice_word(next, word + 1) << 63;
            slice.words[word - slice.first] &= right | down;
        }
    }
}

bool trail_has(const struct trail *trail, struct cell cell) {
    size_t index = cell.row + cell.col - trail->first_diagonal;
    return index < trail->count &&
           slice_word(trail->slices[index], cell.row / 64) >> cell.row % 64 & 1;
}
