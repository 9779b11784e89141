#include "puzzles/walkout/solver/trail.h"

#include "base/unwind.h"
#include "base/util.h"

static size_t segment_size(const struct segment *segment) {
    return (segment->steps + 1) * segment->count * sizeof *segment->words;
}

/* The word with this row on the segment's frontier `index`. */
static uint64_t segment_word(const struct segment *segment, size_t index, size_t word) {
    return word - segment->first < segment->count
               ? segment->words[index * segment->count + word - segment->first]
               : 0;
}

void trail_init(struct trail *trail, struct arena *arena, const struct grid *grid,
                const struct frontier *start) {
    size_t steps = grid_last_diagonal(grid) - start->diagonal;
    *trail = (struct trail){
        grid->rows, grid->cols, start->diagonal, steps,
        .segments = arena_alloc(arena, (steps / SEGMENT_STEPS + 1) * sizeof *trail->segments)};
}

uint64_t *trail_add_segment(struct trail *trail, struct arena *arena,
                            const struct frontier *frontier, size_t count, size_t steps) {
    struct segment *segment = &trail->segments[trail->segment_count++];
    *segment = (struct segment){frontier->first, count, steps, NULL};
    segment->words = arena_alloc(arena, segment_size(segment));
    return mempcpy(segment->words, frontier->rows + segment->first, count * sizeof *segment->words);
}

void trail_keep(struct trail *trail, struct memory *memory) {
    size_t size = trail->segment_count * sizeof *trail->segments;
    for (size_t i = 0; i < trail->segment_count; i++) {
        size += segment_size(&trail->segments[i]);
    }
    struct segment *segments = memory_alloc(memory, size);
    uint64_t *words = (uint64_t *)(segments + trail->segment_count);
    for (size_t i = 0; i < trail->segment_count; i++) {
        segments[i] = trail->segments[i];
        segments[i].words = words;
        words = mempcpy(words, trail->segments[i].words, segment_size(&segments[i]));
    }
    trail->segments = segments;
}

/* A column of words at a time, from the last, so that each word stays in a register. */
static void prune_segment(const struct segment *segment) {
    size_t count = segment->count;
    for (size_t word = count; word-- > 0;) {
        uint64_t *at = segment->words + segment->steps * count + word;
        bool has_below = word + 1 < count;
        for (uint64_t next = *at; at > segment->words + word; at -= count) {
            uint64_t down = next >> 1 | (has_below ? at[1] << 63 : 0);
            next = *(at - count) &= next | down;
        }
    }
}

void trail_prune(struct trail *trail) {
    for (size_t i = trail->segment_count; i-- > 0;) {
        checkpoint();
        const struct segment *segment = &trail->segments[i];
        uint64_t *last = segment->words + segment->steps * segment->count;
        size_t exit = trail->rows - 1;
        for (size_t word = segment->first; word < segment->first + segment->count; word++) {
            *last++ = i + 1 < trail->segment_count ? segment_word(segment + 1, 0, word)
                                                   : (uint64_t)(word == exit / 64) << exit % 64;
        }
        prune_segment(segment);
    }
}

bool trail_has(const struct trail *trail, struct cell cell) {
    size_t index = cell.row + cell.col - trail->first_diagonal;
    if (cell.row >= trail->rows || cell.col >= trail->cols || index > trail->steps) {
        return false;
    }
    /* Only the exit's diagonal can be the end of a segment that has no next one. */
    return index == trail->steps || segment_word(&trail->segments[index / SEGMENT_STEPS],
                                                 index % SEGMENT_STEPS, cell.row / 64) >>
                                            cell.row % 64 &
                                        1;
}

void trail_follow(const struct trail *trail, struct cell from, char *restrict steps) {
    size_t word = from.row / 64;
    uint64_t bit = UINT64_C(1) << from.row % 64;
    for (size_t index = from.row + from.col - trail->first_diagonal; index < trail->steps;) {
        checkpoint();
        const struct segment segment = trail->segments[index / SEGMENT_STEPS];
        const uint64_t *at =
            segment.words + index % SEGMENT_STEPS * segment.count + word - segment.first;
        for (size_t left = segment.steps - index % SEGMENT_STEPS; left > 0; left--, index++) {
            at += segment.count;
            bool is_down = !(*at & bit);
            *steps++ = is_down ? 'D' : 'R';
            bit <<= is_down;
            if (__builtin_expect(!bit, false)) {
                bit = 1;
                word++;
                at++;
            }
        }
    }
    *steps = '\0';
}
