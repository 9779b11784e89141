#include "puzzles/walkout/generate/levels.h"

#include <stdlib.h>

#include "base/unwind.h"
#include "base/util.h"

/* The thicket
 *
 * The first part of a level: corridors of zeros that branch and wind, most of them to a dead
 * end. */

struct thicket {
    struct grid *grid;
    size_t end;
    size_t reached; /* the farthest diagonal with a zero */
};

/* A corridor touches no other, unless nothing else would get as far. */
static bool may_enter(const struct thicket *thicket, struct cell cell) {
    size_t diagonal = cell.row + cell.col;
    if (diagonal >= thicket->end || !grid_has(thicket->grid, cell) ||
        !grid_get(thicket->grid, cell)) {
        return false;
    }
    size_t zeros = grid_zeros_beside(thicket->grid, cell);
    return zeros == 1 || (zeros > 1 && diagonal > thicket->reached);
}

/* Wanders on from `at` until it is hemmed in. */
static void grow_corridor(struct thicket *thicket, struct cell at, struct random *random) {
    for (;;) {
        grid_put(thicket->grid, at, false);
        thicket->reached = max_size(thicket->reached, at.row + at.col);
        struct cell ways[4];
        uint32_t count = 0;
        for (size_t side = 0; side < 4; side++) {
            ways[count] = cell_beside(at, "UDLR"[side]);
            count += may_enter(thicket, ways[count]);
        }
        checkpoint();
        if (count == 0) {
            return;
        }
        at = ways[random_below(random, count)];
    }
}

/* Fills the grid with ones, and grows corridors from the start all over the diagonals before `end`.
 * Every zero is joined to the start, and the last of those diagonals has one. */
static void thicket_grow(struct grid *grid, size_t end, struct random *random) {
    struct thicket thicket = {.grid = grid, .end = end};
    grid_fill(grid, true);
    for (size_t diagonal = 0; diagonal < end; diagonal++) {
        checkpoint();
        size_t bottom = diagonal_bottom_row(grid, diagonal);
        for (size_t row = diagonal_top_row(grid, diagonal); row <= bottom; row++) {
            struct cell cell = {row, diagonal - row};
            if (diagonal == 0 || may_enter(&thicket, cell)) {
                grow_corridor(&thicket, cell, random);
            }
        }
    }
}

/* The ending
 *
 * The corner of a level where its digits are written, and how hard that is to play.
 *
 * Diagonals are counted back from the exit here, and each is a word. Bit i is the cell that is i
 * rows above the bottom, so a step right keeps a cell's bit and a step down lowers it by one. */

#define CERTAIN 1000000 /* a chance is in millionths */
#define MAX_ENDING_LENGTH 24

struct ending {
    size_t steps; /* from its first diagonal to the exit */
    uint32_t zeros[MAX_ENDING_LENGTH + 1];
    uint32_t gates;   /* the cells of the first diagonal that leading zeros can step on */
    uint32_t winding; /* those of them that only a walk that turns back gets to */
    bool is_whole;    /* then the only gate is the start, and that is a 1 */
};

/* The cells where the digits may begin: the farthest zeros, or else the start. */
static inline uint32_t ending_tips(const struct ending *ending) {
    return ending->is_whole ? ending->gates : ending->gates & ending->zeros[ending->steps];
}

/* The cells one step right or down from `cells` of that diagonal. */
static inline uint32_t ending_step(uint32_t cells, size_t diagonal) {
    return (cells | cells >> 1) & ((UINT32_C(1) << diagonal) - 1);
}

struct rating {
    /* That the simple player writes the answer, rounded down. It begins on a random tip, and steps
     * onto a 0 where it can, with ties at random. */
    uint32_t chance;
    uint32_t right_tips; /* those from which the answer can be written */
    size_t ones;         /* of the answer, after the first diagonal */
    size_t choices;      /* diagonals on which a best walk can be left */
    size_t longest_tie;  /* diagonals for which a wrong walk looks as good as a best one */
};

/* Where a walker on `cells` steps to, if it takes a 0 when it can. */
static uint32_t step_greedily(const struct ending *ending, uint32_t cells, size_t diagonal) {
    uint32_t next = ending_step(cells, diagonal);
    uint32_t zeros = next & ending->zeros[diagonal - 1];
    return zeros ? zeros : next;
}

/* 2^steps players begin on each tip, so every tie splits them evenly and the count is exact. */
static uint32_t chance_of(const struct ending *ending, const uint32_t *best) {
    uint64_t all = (uint64_t)__builtin_popcount(ending_tips(ending)) << ending->steps;
    uint64_t players[MAX_ENDING_LENGTH + 1];
    for (size_t i = 0; i <= ending->steps; i++) {
        players[i] = UINT64_C(1) << ending->steps;
    }
    for (size_t diagonal = ending->steps; diagonal > 0; diagonal--) {
        /* Only those on a best walk are followed. Each cell of one is reached from another. */
        for (uint32_t cells = best[diagonal]; cells; cells &= cells - 1) {
            int i = __builtin_ctz(cells);
            uint32_t cell = UINT32_C(1) << i;
            uint32_t next = step_greedily(ending, cell, diagonal);
            uint64_t share = next & (next - 1) ? players[i] / 2 : players[i];
            players[i] = next & cell ? share : 0;
            if (next & cell >> 1) {
                players[i - 1] = share + (best[diagonal] & cell >> 1 ? players[i - 1] : 0);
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

/* There must be a tip. */
static struct rating ending_rate(const struct ending *ending) {
    /* The cells that the answer's digits so far can end on, and those where it can be finished. */
    uint32_t kept[MAX_ENDING_LENGTH + 1];
    uint32_t best[MAX_ENDING_LENGTH + 1] = {1};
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

/* The level
 *
 * A level is a thicket of corridors, and then an ending. The ending is found by hill climbing: it
 * starts as noise, and its cells are flipped at random, each flip being kept unless it leads away
 * from the plan. So only the small corner is worked on more than once, and the time follows the
 * cells. */

#define PERCENT (CERTAIN / 100)
#define MIN_ENDING_LENGTH 4
#define STARTS_ON_ONE 6 /* one level in this many, where the grid is small enough */
#define MAX_THICKETS 8  /* that are grown in search of a way that turns back */
#define FLIPS_PER_CELL 16
#define MAX_ENDINGS 8 /* that are tuned in search of one whose tips are as planned */

/* A wish about the tips counts for more than all the others together, and a miss of the difficulty
 * for more than those. */
#define A_TIP 64
#define A_MISS 8192

/* Medium may go down to 25%, but the levels would then crowd at that end. */
static const struct {
    uint32_t min_chance, chance_limit;
    uint32_t winding_in_four; /* how many plans of four ask for a walk that turns back */
} bands[] = {
    [DIFFICULTY_EASY] = {75 * PERCENT, CERTAIN + 1, 1},
    [DIFFICULTY_MEDIUM] = {30 * PERCENT, 60 * PERCENT, 2},
    [DIFFICULTY_HARD] = {0, 13 * PERCENT, 3},
};

/* The difficulty is a promise. The rest are wishes, which a cramped grid may have no room for. */
struct plan {
    enum difficulty difficulty;
    size_t steps, tips, longest_tie;
    size_t rank; /* of the right tip, from the middle. Left to chance, the middle one would win. */
    bool winds;
};

/* The ending is about half of the way, or less on a thin grid. A longer one has more tips and
 * longer ties. */
static struct plan draw_plan(const struct grid *grid, enum difficulty difficulty,
                             struct random *random) {
    size_t last = grid_last_diagonal(grid);
    size_t room = min_size(MIN_ENDING_LENGTH * min_size(grid->rows, grid->cols), MAX_ENDING_LENGTH);
    size_t longest = min_size(2 + last / 2, room);
    size_t shortest = max_size(MIN_ENDING_LENGTH, longest * 2 / 3);
    size_t steps = shortest + random_below(random, (uint32_t)(longest - shortest + 1));
    if (random_below(random, STARTS_ON_ONE) == 0 && last <= MAX_ENDING_LENGTH) {
        steps = last;
    }
    struct plan plan = {difficulty, steps, .tips = 1};
    if (difficulty == DIFFICULTY_MEDIUM) {
        plan.tips = 2;
        plan.longest_tie = 1 + steps / 4;
    } else if (difficulty == DIFFICULTY_HARD) {
        plan.tips = 2 + steps / 8 + random_below(random, 2);
        plan.longest_tie = 1 + steps * 2 / 5;
    }
    plan.rank = random_below(random, (uint32_t)plan.tips);
    plan.winds = random_below(random, 4) < bands[difficulty].winding_in_four;
    return plan;
}

static size_t lack(size_t have, size_t want) {
    return have < want ? want - have : 0;
}

/* How many places the first right tip is from `rank`, with the tips in order from the middle. */
static size_t places_from(size_t rank, const struct ending *ending, uint32_t right_tips) {
    int steps = (int)ending->steps;
    int right = abs(2 * __builtin_ctz(right_tips) - steps);
    size_t nearer = 0;
    size_t as_near = 0;
    for (uint32_t others = ending_tips(ending) & ~right_tips; others; others &= others - 1) {
        int other = abs(2 * __builtin_ctz(others) - steps);
        nearer += other < right;
        as_near += other <= right;
    }
    return lack(rank, nearer) + lack(as_near, rank);
}

static size_t count_unmet_wishes(const struct ending *ending, const struct rating *rating,
                                 const struct plan *plan) {
    size_t unmet = lack(rating->longest_tie, plan->longest_tie) +
                   lack(rating->choices, plan->steps * 2 / 3) +
                   lack(rating->ones, 1 + plan->steps / 4);
    if (ending->is_whole) {
        return unmet;
    }
    size_t tips = (size_t)__builtin_popcount(ending_tips(ending));
    size_t also_right = (size_t)__builtin_popcount(rating->right_tips) - 1;
    bool is_straight = plan->winds && ending->winding && rating->right_tips & ~ending->winding;
    size_t of_tips = lack(tips, plan->tips) + lack(plan->tips, tips) + also_right +
                     places_from(plan->rank, ending, rating->right_tips);
    return unmet + is_straight + A_TIP * of_tips;
}

/* How far the ending is from the plan; 0 if it is all that was asked for. */
static size_t distance_from(const struct plan *plan, const struct ending *ending) {
    if (!ending_tips(ending)) {
        return SIZE_MAX;
    }
    struct rating rating = ending_rate(ending);
    size_t miss = lack(rating.chance, bands[plan->difficulty].min_chance) +
                  lack(bands[plan->difficulty].chance_limit - 1, rating.chance);
    return miss * A_MISS + count_unmet_wishes(ending, &rating, plan);
}

/* Puts ones behind the tips, or the leading zeros would go on. */
static void seal(struct ending *ending) {
    if (ending->is_whole) {
        ending->zeros[ending->steps] = 0;
    } else {
        ending->zeros[ending->steps - 1] &= ~ending_step(ending_tips(ending), ending->steps);
    }
}

/* Whether they differ only in cells that no walker who takes a 0 when it can has to look at. Such
 * endings have the same rating. Most flips on a thin grid are of this kind. */
static bool play_alike(const struct ending *a, const struct ending *b) {
    uint32_t cells = ending_tips(a);
    uint32_t differing = cells ^ ending_tips(b);
    for (size_t diagonal = a->steps; diagonal > 0 && !differing; diagonal--) {
        differing =
            ending_step(cells, diagonal) & (a->zeros[diagonal - 1] ^ b->zeros[diagonal - 1]);
        cells = step_greedily(a, cells, diagonal);
    }
    return !differing;
}

/* Starts from noise, and returns how far from the plan it ends. */
static size_t climb(struct ending *ending, const struct plan *plan, struct random *random) {
    for (size_t diagonal = 0; diagonal <= ending->steps; diagonal++) {
        uint64_t bits = random_next(random);
        ending->zeros[diagonal] =
            (uint32_t)(bits & (bits >> 32 | random_next(random))); /* 3 in 8 */
    }
    seal(ending);
    size_t distance = distance_from(plan, ending);
    uint32_t diagonals = (uint32_t)ending->steps + 1;
    size_t tries = (size_t)FLIPS_PER_CELL * diagonals * diagonals / 2;
    while (distance > 0 && tries-- > 0) {
        checkpoint();
        struct ending changed = *ending;
        /* Two cells at a time, since one alone often has to make it worse first. */
        for (uint32_t flips = 1 + random_below(random, 2); flips > 0; flips--) {
            uint32_t diagonal = random_below(random, diagonals);
            changed.zeros[diagonal] ^= UINT32_C(1) << random_below(random, diagonal + 1);
        }
        seal(&changed);
        size_t then = play_alike(ending, &changed) ? distance : distance_from(plan, &changed);
        if (then <= distance) {
            *ending = changed;
            distance = then;
        }
    }
    return distance;
}

/* Returns whether the ending has reached its difficulty. */
static bool tune(struct ending *ending, const struct plan *plan, struct random *random) {
    size_t min = SIZE_MAX;
    for (size_t tries = 0; tries < MAX_ENDINGS && min >= A_TIP; tries++) {
        struct ending other = *ending;
        size_t distance = climb(&other, plan, random);
        if (distance < min) {
            *ending = other;
            min = distance;
        }
    }
    return min < A_MISS;
}

/* Where the bit `index` of an ending's diagonal lies. That may be off the grid. */
static struct cell place_of(const struct grid *grid, size_t diagonal, size_t index) {
    return (struct cell){grid->rows - 1 - index, grid->cols - 1 - (diagonal - index)};
}

/* Leaves a zero only where zeros lead by steps right and down. */
static void keep_straight_ways(const struct grid *grid, struct grid *straight) {
    for (size_t row = 0; row < grid->rows; row++) {
        uint64_t from_left = row == 0;
        for (size_t word = 0; word < grid->pitch; word++) {
            uint64_t zeros = ~grid_row(grid, row)[word];
            uint64_t above = row > 0 ? ~grid_row(straight, row - 1)[word] : 0;
            uint64_t entered = (above | from_left) & zeros;
            /* A carry from each cell that is entered runs right, to the end of its zeros. */
            uint64_t reached = entered | (zeros & ~(zeros + entered));
            grid_row(straight, row)[word] = ~reached;
            from_left = reached >> 63;
        }
    }
}

/* The cells of an ending's first diagonal that have a zero beside them. */
static uint32_t gates_in(const struct grid *grid, size_t steps) {
    uint32_t gates = 0;
    for (size_t index = 0; index <= steps; index++) {
        struct cell cell = place_of(grid, steps, index);
        bool is_start = cell.row == 0 && cell.col == 0;
        if (is_start || (grid_has(grid, cell) && grid_zeros_beside(grid, cell) > 0)) {
            gates |= UINT32_C(1) << index;
        }
    }
    return gates;
}

/* Grows the thicket, and returns the ending that it leads to, with its cells unset. */
static struct ending approach(struct grid *grid, struct grid *scratch, const struct plan *plan,
                              struct random *random) {
    size_t first = grid_last_diagonal(grid) - plan->steps;
    struct ending ending = {plan->steps, .is_whole = first == 0};
    size_t tries = plan->winds ? MAX_THICKETS : 1;
    while (tries-- > 0 && !ending.winding) {
        thicket_grow(grid, first, random);
        keep_straight_ways(grid, scratch);
        ending.gates = gates_in(grid, plan->steps);
        ending.winding = ending.gates & ~gates_in(scratch, plan->steps);
    }
    return ending;
}

static void write_ending(struct grid *grid, const struct ending *ending) {
    for (size_t diagonal = 0; diagonal <= ending->steps; diagonal++) {
        for (size_t index = 0; index <= diagonal; index++) {
            struct cell cell = place_of(grid, diagonal, index);
            if (grid_has(grid, cell)) {
                grid_put(grid, cell, !(ending->zeros[diagonal] >> index & 1));
            }
        }
    }
}

void edition_2_draw(struct grid *grid, struct memory *memory, enum difficulty difficulty,
                    struct random *random) {
    struct random own = {random_next(random) + difficulty}; /* a seed's three levels are unalike */
    struct grid scratch;
    grid_init(&scratch, memory, grid->rows, grid->cols);
    struct ending ending;
    for (bool is_tuned = false; !is_tuned;) {
        struct plan plan = draw_plan(grid, difficulty, &own);
        ending = approach(grid, &scratch, &plan, &own);
        is_tuned = tune(&ending, &plan, &own);
    }
    write_ending(grid, &ending);
    grid_finish(&scratch, memory);
}
