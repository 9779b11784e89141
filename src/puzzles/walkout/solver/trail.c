#include "puzzles/walkout/solver/trail.h"

#include "base/unwind.h"
#include "base/util.h"

static size_t leg_size(const struct leg *leg) {
    return (leg->steps + 1) * leg->count * sizeof *leg->words;
}

/* The word with this row on the leg's frontier `index`. */
static uint64_t leg_word(const struct leg *leg, size_t index, size_t word) {
    return word - leg->first < leg->count ? leg->words[index * leg->count + word - leg->first] : 0;
}

void trail_init(struct trail *trail, struct arena *arena, const struct grid *grid,
                const struct frontier *start) {
    size_t steps = grid_last_diagonal(grid) - start->diagonal;
    *trail =
        (struct trail){grid->rows, grid->cols, start->diagonal, steps,
                       .legs = arena_alloc(arena, (steps / LEG_STEPS + 1) * sizeof *trail->legs)};
}

uint64_t *trail_add_leg(struct trail *trail, struct arena *arena, const struct frontier *frontier,
                        size_t count, size_t steps) {
    struct leg *leg = &trail->legs[trail->leg_count++];
    *leg = (struct leg){frontier->first, count, steps, NULL};
    leg->words = arena_alloc(arena, leg_size(leg));
    return mempcpy(leg->words, frontier->rows + leg->first, count * sizeof *leg->words);
}

void trail_keep(struct trail *trail, struct memory *memory) {
    size_t size = trail->leg_count * sizeof *trail->legs;
    for (size_t i = 0; i < trail->leg_count; i++) {
        size += leg_size(&trail->legs[i]);
    }
    struct leg *legs = memory_alloc(memory, size);
    uint64_t *words = (uint64_t *)(legs + trail->leg_count);
    for (size_t i = 0; i < trail->leg_count; i++) {
        legs[i] = trail->legs[i];
        legs[i].words = words;
        words = mempcpy(words, trail->legs[i].words, leg_size(&legs[i]));
    }
    trail->legs = legs;
}

/* A column of words at a time, from the last, so that each word stays in a register. */
static void prune_leg(const struct leg *leg) {
    size_t count = leg->count;
    for (size_t word = count; word-- > 0;) {
        uint64_t *at = leg->words + leg->steps * count + word;
        bool has_below = word + 1 < count;
        for (uint64_t next = *at; at > leg->words + word; at -= count) {
            uint64_t down = next >> 1 | (has_below ? at[1] << 63 : 0);
            next = *(at - count) &= next | down;
        }
    }
}

void trail_prune(struct trail *trail) {
    for (size_t i = trail->leg_count; i-- > 0;) {
        checkpoint();
        const struct leg *leg = &trail->legs[i];
        uint64_t *last = leg->words + leg->steps * leg->count;
        size_t exit = trail->rows - 1;
        for (size_t word = leg->first; word < leg->first + leg->count; word++) {
            *last++ = i + 1 < trail->leg_count ? leg_word(leg + 1, 0, word)
                                               : (uint64_t)(word == exit / 64) << exit % 64;
        }
        prune_leg(leg);
    }
}

bool trail_has(const struct trail *trail, struct cell cell) {
    size_t index = cell.row + cell.col - trail->first_diagonal;
    if (cell.row >= trail->rows || cell.col >= trail->cols || index > trail->steps) {
        return false;
    }
    /* Only the exit's diagonal can be the end of a leg that has no next one. */
    return index == trail->steps ||
           leg_word(&trail->legs[index / LEG_STEPS], index % LEG_STEPS, cell.row / 64) >>
                   cell.row % 64 &
               1;
}

void trail_follow(const struct trail *trail, struct cell from, char *restrict steps) {
    size_t word = from.row / 64;
    uint64_t bit = UINT64_C(1) << from.row % 64;
    for (size_t index = from.row + from.col - trail->first_diagonal; index < trail->steps;) {
        checkpoint();
        const struct leg leg = trail->legs[index / LEG_STEPS];
        const uint64_t *at = leg.words + index % LEG_STEPS * leg.count + word - leg.first;
        for (size_t left = leg.steps - index % LEG_STEPS; left > 0; left--, index++) {
            at += leg.count;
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
