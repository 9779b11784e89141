#include "puzzles/walkout/levels/ending.h"

#include "base/util.h"

/* Where a walker on `cells` steps to, if it takes a 0 when it can. */
static uint32_t step_greedily(const struct ending *ending, uint32_t cells, size_t diagonal) {
    uint32_t next = ending_step(cells, diagonal);
    uint32_t zeros = next & ending->zeros[diagonal - 1];
    return zeros ? zeros : next;
}

/* 2^steps players begin on each tip, so every tie splits them evenly and the count is exact. */
static uint32_t chance_of(const struct ending *ending, const uint32_t *best) {
    uint64_t all = (uint64_t)__builtin_popcount(ending_tips(ending)) << ending->steps;
    uint64_t players[LONGEST_ENDING + 1];
    for (size_t i = 0; i <= ending->steps; i++) {
        players[i] = UINT64_C(1) << ending->steps;
    }
    for (size_t diagonal = ending->steps; diagonal > 0; diagonal--) {
        for (size_t i = 0; i <= diagonal; i++) {
            uint32_t cell = UINT32_C(1) << i;
            uint32_t next = step_greedily(ending, cell & best[diagonal], diagonal);
            uint64_t share = next & (next - 1) ? players[i] / 2 : players[i];
            players[i] = next & cell ? share : 0;
            if (next & cell >> 1) {
                players[i - 1] += share;
            }
        }
    }
    return (uint32_t)(players[0] * CERTAIN / all);
}

/* For how many diagonals a walk from `cells` can stay among the `kept`. */
static size_t tie_length(const uint32_t *kept, uint32_t cells, size_t diagonal) {
    size_t length = 0;
    for (; cells && diagonal > 0; diagonal--, length++) {
        cells = ending_step(cells, diagonal) & kept[diagonal - 1];
    }
    return length;
}

struct rating ending_rate(const struct ending *ending) {
    /* The cells that the answer's digits so far can end on, and those where it can be finished. */
    uint32_t kept[LONGEST_ENDING + 1];
    uint32_t best[LONGEST_ENDING + 1] = {1};
    kept[ending->steps] = ending_tips(ending);
    for (size_t diagonal = ending->steps; diagonal > 0; diagonal--) {
        kept[diagonal - 1] = step_greedily(ending, kept[diagonal], diagonal);
    }
    struct rating rating = {0};
    for (size_t diagonal = 1; diagonal <= ending->steps; diagonal++) {
        best[diagonal] = kept[diagonal] & (best[diagonal - 1] | best[diagonal - 1] << 1);
        rating.ones += !(kept[diagonal - 1] & ending->zeros[diagonal - 1]);
        rating.choices += ending_step(best[diagonal], diagonal) != best[diagonal - 1];
        size_t tie = tie_length(kept, kept[diagonal] & ~best[diagonal], diagonal);
        rating.longest_tie = max_size(rating.longest_tie, tie);
    }
    rating.right_tips = best[ending->steps];
    rating.chance = chance_of(ending, best);
    return rating;
}
