/* A level is a way of zeros through noise, a wall of ones that ends it a few diagonals before the
 * exit, and a corner where the digits are chosen. It is drawn again until it is as hard as was
 * asked. The chance of that does not fall with the size, so the time follows the cells. */
#include "puzzles/walkout/generate/levels.h"

#include "puzzles/walkout/generate/patterns.h"
#include "puzzles/walkout/solver/walkout.h"

#define MIN_DIGITS 4
#define PERCENT_ZEROS 42 /* too few to join up by themselves */

static const struct {
    struct level_size min;
    size_t max_digits;
} rules[] = {
    [DIFFICULTY_EASY] = {{1, 6}, 6},
    [DIFFICULTY_MEDIUM] = {{4, 8}, 9},
    [DIFFICULTY_HARD] = {{3, 10}, 9},
};

struct level_size level_min_size(enum difficulty difficulty) {
    return rules[difficulty].min;
}

/* Carves a way right and down to any cell of the diagonal `goal`. A plain one has no zero beside it
 * to be taken for the way on. */
static void carve_stairs(struct grid *grid, size_t goal, bool plain, struct random *random) {
    size_t top = diagonal_top_row(grid, goal);
    size_t last_row =
        top + random_below(random, (uint32_t)(diagonal_bottom_row(grid, goal) - top + 1));
    struct cell at = {0, 0};
    for (grid_put(grid, at, false); at.row + at.col < goal; grid_put(grid, at, false)) {
        bool down = random_below(random, (uint32_t)(goal - at.row - at.col)) < last_row - at.row;
        struct cell other = at;
        if (plain && grid_step(grid, &other, down ? 'R' : 'D')) {
            grid_put(grid, other, true);
        }
        grid_step(grid, &at, down ? 'D' : 'R');
    }
}

/* The cells of a row's word that are flooded, or beside one that is. */
static uint64_t near_flood(const struct grid *flooded, size_t row, size_t word) {
    const uint64_t *at = grid_row(flooded, row) + word;
    uint64_t left = word > 0 ? at[-1] >> 63 : 0;
    uint64_t right = word + 1 < flooded->pitch ? at[1] << 63 : 0;
    uint64_t above = row > 0 ? *(at - flooded->pitch) : 0;
    uint64_t below = row + 1 < flooded->rows ? *(at + flooded->pitch) : 0;
    return *at | *at << 1 | *at >> 1 | left | right | above | below;
}

/* Turns ones into noise wherever that cannot lead the flood anywhere new. */
static void roughen(struct grid *grid, const struct grid *flooded, size_t wall,
                    struct random *random) {
    for (size_t row = 0; row < grid->rows && row <= wall; row++) {
        checkpoint();
        size_t cols = min_size(grid->cols, wall - row + 1);
        for (size_t word = 0; 64 * word < cols; word++) {
            uint64_t far = ~near_flood(flooded, row, word) & word_mask(cols - 64 * word);
            uint64_t ones = grid_row(grid, row)[word] & ~far;
            for (; far; far &= far - 1) {
                ones |= random_below(random, 100) >= PERCENT_ZEROS ? far & -far : 0;
            }
            grid_row(grid, row)[word] = ones;
        }
    }
}

enum tie_rule {
    TIES_RIGHT,
    TIES_DOWN,
    TIES_TOWARDS_EXIT,
    TIE_RULES
};

static bool greedy_writes(const struct grid *grid, const char *answer, enum tie_rule rule) {
    const char *due = answer;
    for (struct cell at = {0, 0}; at.row + at.col < grid_last_diagonal(grid);) {
        struct cell right = at;
        struct cell down = at;
        /* Off the grid counts as 2, worse than any digit. */
        int on_right = grid_step(grid, &right, 'R') ? grid_get(grid, right) : 2;
        int below = grid_step(grid, &down, 'D') ? grid_get(grid, down) : 2;
        bool ties_down = rule == TIES_TOWARDS_EXIT ? grid->rows - at.row > grid->cols - at.col
                                                   : rule == TIES_DOWN;
        at = below < on_right || (below == on_right && ties_down) ? down : right;
        if ((due > answer || grid_get(grid, at)) && *due++ != '0' + grid_get(grid, at)) {
            return false;
        }
    }
    return *due == '\0';
}

/* DIFFICULTY_ANY for a grid that is between easy and medium. */
static enum difficulty rate(const struct grid *grid, const struct walkout_solution *solution) {
    size_t winners = 0;
    for (enum tie_rule rule = 0; rule < TIE_RULES; rule++) {
        winners += greedy_writes(grid, solution->answer, rule);
    }
    /* A shortest best walk turns back only if every best walk does. */
    return strpbrk(solution->path, "UL") ? DIFFICULTY_HARD
           : winners == 0                ? DIFFICULTY_MEDIUM
           : winners == TIE_RULES        ? DIFFICULTY_EASY
                                         : DIFFICULTY_ANY;
}

/* A walk that reaches the grid's edge early has no choices left, and one that turns back only once
 * hardly seems to. Both count for more as the grid gets room for them. */
static bool is_interesting(const struct grid *grid, const struct walkout_steps *steps,
                           enum difficulty difficulty) {
    struct cell tip = steps_cell_on(steps, steps->kept.first_diagonal);
    size_t room = min_size(grid->rows - 1 - tip.row, grid->cols - 1 - tip.col);
    size_t side = min_size(grid->rows, grid->cols);
    size_t turns = 0;
    for (const char *step = steps->solution.path; *step; step++) {
        turns += is_one_of(*step, "UL");
    }
    return room >= (size_t)(side >= 6) + (side >= 8) &&
           (difficulty != DIFFICULTY_HARD || turns >= min_size(4, (grid->rows + grid->cols) / 7));
}

/* Draws the way and the wall, and returns the wall's diagonal. */
static size_t draft(struct grid *grid, struct memory *memory, enum difficulty difficulty,
                    struct random *random) {
    size_t last = grid_last_diagonal(grid);
    size_t max = min_size(rules[difficulty].max_digits, max_size(MIN_DIGITS, last / 2));
    size_t min = max_size(MIN_DIGITS, max - 2);
    size_t wall = last + 1 - min - random_below(random, (uint32_t)(max - min + 1));
    if (difficulty != DIFFICULTY_HARD) {
        fill_randomly(grid, 0, PERCENT_ZEROS, random);
        carve_stairs(grid, wall - 1, difficulty == DIFFICULTY_EASY, random);
    } else {
        carve_corridors(grid, memory, wall - 1, random);
        fill_randomly(grid, wall + 1, PERCENT_ZEROS, random);
    }
    for (size_t row = diagonal_top_row(grid, wall); row <= diagonal_bottom_row(grid, wall); row++) {
        grid_put(grid, (struct cell){row, wall - row}, true);
    }
    return wall;
}

void edition_1_draw(struct grid *grid, struct memory *memory, enum difficulty difficulty,
                    struct random *random) {
    for (bool fits = false; !fits;) {
        struct walkout_steps steps;
        size_t wall = draft(grid, memory, difficulty, random);
        walkout_trace(grid, memory, &steps);
        /* If the way ends at the wall, no best walk touches what is roughened. */
        bool reaches_wall = steps.kept.first_diagonal + 1 == wall;
        roughen(grid, &steps.flooded, wall, random);
        fits = reaches_wall && is_interesting(grid, &steps, difficulty) &&
               rate(grid, &steps.solution) == difficulty;
        memory_free(memory, steps.solution.answer);
        memory_free(memory, steps.solution.path);
        walkout_steps_finish(&steps, memory);
    }
}
