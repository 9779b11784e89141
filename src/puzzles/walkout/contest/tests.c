/* The inputs that a program is tried on. */
#include <assert.h>
#include <stdio.h>

#include "puzzles/walkout/contest/contest.h"
#include "puzzles/walkout/generate/patterns.h"
#include "puzzles/walkout/generate/shapes.h"

/* Wide fronts
 *
 * Grids on which a search holds very many cells at once, and only one of them leads to the answer.
 * An open field has wide fronts too, but forgives a program that loses some cells, because it gets
 * to the same places from their neighbours. Each of these needs a square of 20 a side or more. */

/* Clears the rectangle between two corners, as far as the grid goes. */
static void clear(struct grid *grid, struct cell first, struct cell last) {
    for (size_t row = first.row; row <= min_size(last.row, grid->rows - 1); row++) {
        for (size_t col = first.col; col <= min_size(last.col, grid->cols - 1); col++) {
            grid_put(grid, (struct cell){row, col}, false);
        }
    }
}

static void put_needle(struct grid *grid, size_t row) {
    grid_fill(grid, true);
    grid_put(grid, (struct cell){row, grid->cols - 1 - row}, false);
}

/* Ones, but for one zero on the longest diagonal: at its upper end, or anywhere. */
static void pattern_corner(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory, (void)random;
    put_needle(grid, 0);
}

static void pattern_needle(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    put_needle(grid, random_below(random, (uint32_t)grid->rows));
}

/* Zeros up to a diagonal, and one more on the right edge, past the next. */
static void put_shore(struct grid *grid, size_t diagonal) {
    size_t last = grid->cols - 1;
    grid_fill(grid, true);
    for (size_t row = 0; row <= diagonal; row++) {
        clear(grid, (struct cell){row, 0}, (struct cell){row, diagonal - row});
    }
    grid_put(grid, (struct cell){diagonal + 2 - last, last}, false);
}

/* The whole longest diagonal is the farthest zeros, or the wall of ones just past those. Only its
 * upper end leads on to a zero. */
static void pattern_shore(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory, (void)random;
    put_shore(grid, grid->cols - 1);
}

static void pattern_wall(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory, (void)random;
    put_shore(grid, grid->cols - 2);
}

/* Along the top row, and then down. */
static void lead_to(struct grid *grid, struct cell middle) {
    clear(grid, (struct cell){0, 0}, (struct cell){0, middle.col});
    clear(grid, (struct cell){0, middle.col}, middle);
}

/* From a door in column 1, down the left edge and along the bottom, to beside the exit. */
static void lead_out(struct grid *grid, size_t door_row) {
    size_t last = grid->cols - 1;
    clear(grid, (struct cell){door_row, 1}, (struct cell){door_row, 1});
    clear(grid, (struct cell){door_row, 0}, (struct cell){last, 0});
    clear(grid, (struct cell){last, 0}, (struct cell){last, last - 1});
}

/* A corridor opens into the middle of a room, so the flood spreads all round, to twice a side. The
 * room has one door. */
static void pattern_room(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    size_t last = grid->cols - 1;
    struct cell middle = {last / 2, last / 2};
    grid_fill(grid, true);
    clear(grid, (struct cell){2, 2}, (struct cell){last - 2, last - 2});
    for (size_t row = 0; row < middle.row; row++) {
        grid_put(grid, (struct cell){row, middle.col - 1}, true);
        grid_put(grid, (struct cell){row, middle.col + 1}, true);
    }
    lead_to(grid, middle);
    lead_out(grid, 2 + random_below(random, (uint32_t)(last - 3)));
}

/* An H, with a smaller one at each of its four tips. NOLINTNEXTLINE(misc-no-recursion) */
static void draw_fork(struct grid *grid, struct cell middle, size_t arm) {
    size_t top = middle.row - arm;
    size_t bottom = middle.row + arm;
    clear(grid, (struct cell){middle.row, middle.col - arm},
          (struct cell){middle.row, middle.col + arm});
    for (size_t col = middle.col - arm; col <= middle.col + arm; col += 2 * arm) {
        clear(grid, (struct cell){top, col}, (struct cell){bottom, col});
        if (arm > 2) {
            draw_fork(grid, (struct cell){top, col}, arm / 2);
            draw_fork(grid, (struct cell){bottom, col}, arm / 2);
        }
    }
}

/* Corridors fork again and again into dead ends that are all equally far, one for every 16 cells.
 * One of them has a door. */
static void pattern_forks(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    size_t last = grid->cols - 1;
    size_t arm = 2;
    while (6 * arm <= last) {
        arm *= 2;
    }
    struct cell middle = {2 * arm, 2 * arm};
    grid_fill(grid, true);
    draw_fork(grid, middle, arm);
    /* The forks may reach past the bottom, where the way out needs a wall above it. */
    for (size_t col = 0; col <= last; col++) {
        grid_put(grid, (struct cell){last - 1, col}, true);
        grid_put(grid, (struct cell){last, col}, true);
    }
    lead_to(grid, middle);
    /* The dead ends are in rows and columns 2, 6, 10 and so on. */
    lead_out(grid, 2 + 4 * (size_t)random_below(random, (uint32_t)(3 * arm / 4)));
}

/* The tests */

#define FULL MAX_CONTEST_SIDE

struct plan {
    struct memory *memory;
    struct random dice[TEST_SIZES];
    struct grid grid, mirror; /* each with room for any case */
};

/* Every second case is mirrored along its diagonal, which swaps right with down. */
struct recipe {
    const char *name, *topic;
    size_t cases, rows, cols;
    enum shape shape;
    pattern_function *pattern; /* in place of the shape */
};

#define LEFT_OVER "state left over between cases"
#define WIDTHS "long answers and narrow integers"
#define FULL_SIDE "sides of 1000"
#define DEEP "deep and wide floods"
#define SWEEP "a wide flood before a long sweep"
#define FRONTS "wide fronts in which one cell matters"
#define ALL_TEN "ten cases at full size"

static const struct recipe small_recipes[] = {
    {"mixed-3x3", LEFT_OVER, 10, 3, 3, .shape = SHAPE_MIXED},
    {"mixed-4x4", LEFT_OVER, 10, 4, 4, .shape = SHAPE_MIXED},
    {"noise-4x5", "oblong and thin grids", 10, 4, 5, .pattern = pattern_noise},
    {"ties-4x5", "ties", 10, 4, 5, .pattern = pattern_ties},
    {"mixed-5x5", LEFT_OVER, 10, 5, 5, .shape = SHAPE_MIXED},
    {"walled-5x6", "several farthest zeros", 10, 5, 6, .pattern = pattern_walled},
    {"winding-5x7", "floods that turn back", 10, 5, 7, .pattern = pattern_winding},
    {"mixed-7x7", LEFT_OVER, 10, 7, 7, .shape = SHAPE_MIXED},
    {"noise-7x8", "oblong and thin grids", 10, 7, 8, .pattern = pattern_noise},
    {"winding-9x9", "floods that turn back", 10, 9, 9, .pattern = pattern_winding},
    {"mixed-12x12", LEFT_OVER, 10, 12, 12, .shape = SHAPE_MIXED},
};

/* Those of a few hundred a side have all that the full-size ones do but the size, so that a slow
 * program meets its faults before its limits. */
static const struct recipe large_recipes[] = {
    {"ones-1x70", WIDTHS, 2, 1, 70, .shape = SHAPE_ONES},
    {"ones-1x1000", FULL_SIDE, 2, 1, FULL, .shape = SHAPE_ONES},
    {"ties-30x40", "ties", 10, 30, 40, .pattern = pattern_ties},
    {"mixed-60x60", WIDTHS, 10, 60, 60, .shape = SHAPE_MIXED},
    {"zeros-2x1000", FULL_SIDE, 2, 2, FULL, .shape = SHAPE_ZEROS},
    {"random-3x1000", FULL_SIDE, 4, 3, FULL, .shape = SHAPE_RANDOM},
    {"winding-6x1000", FULL_SIDE, 4, 6, FULL, .pattern = pattern_winding},
    {"zeros-300x300", DEEP, 1, 300, 300, .shape = SHAPE_ZEROS},
    {"corner-300x300", FRONTS, 2, 300, 300, .pattern = pattern_corner},
    {"needle-300x300", FRONTS, 3, 300, 300, .pattern = pattern_needle},
    {"shore-300x300", FRONTS, 2, 300, 300, .pattern = pattern_shore},
    {"forks-300x300", FRONTS, 4, 300, 300, .pattern = pattern_forks},
    {"walled-300x300", SWEEP, 2, 300, 300, .pattern = pattern_walled},
    {"snake-400x400", DEEP, 2, 400, 400, .shape = SHAPE_SNAKE},
    {"room-600x600", FRONTS, 1, 600, 600, .pattern = pattern_room},
    {"mixed-300x300", WIDTHS, 10, 300, 300, .shape = SHAPE_MIXED},
    {"ones-1000x1000", FULL_SIDE, 1, FULL, FULL, .shape = SHAPE_ONES},
    {"zeros-1000x1000", DEEP, 1, FULL, FULL, .shape = SHAPE_ZEROS},
    {"walled-1000x1000", SWEEP, 1, FULL, FULL, .pattern = pattern_walled},
    {"snake-1000x1000", DEEP, 2, FULL, FULL, .shape = SHAPE_SNAKE},
    {"random-1000x1000", FULL_SIDE, 1, FULL, FULL, .shape = SHAPE_RANDOM},
    {"porous-1000x1000", DEEP, 1, FULL, FULL, .shape = SHAPE_POROUS},
    {"ties-1000x1000", "ties", 1, FULL, FULL, .pattern = pattern_ties},
    {"spiral-999x1000", DEEP, 1, FULL - 1, FULL, .shape = SHAPE_SPIRAL},
    {"maze-1000x1000", DEEP, 1, FULL, FULL, .shape = SHAPE_MAZE},
    {"winding-1000x1000", "floods that turn back", 1, FULL, FULL, .pattern = pattern_winding},
    {"corner-1000x1000", FRONTS, 2, FULL, FULL, .pattern = pattern_corner},
    {"shore-1000x1000", FRONTS, 2, FULL, FULL, .pattern = pattern_shore},
    {"wall-1000x1000", FRONTS, 2, FULL, FULL, .pattern = pattern_wall},
    {"room-1000x1000", FRONTS, 2, FULL, FULL, .pattern = pattern_room},
    {"forks-1000x1000", FRONTS, 4, FULL, FULL, .pattern = pattern_forks},
    {"walled-400x1000", SWEEP, 2, 400, FULL, .pattern = pattern_walled},
    {"ten-zeros", ALL_TEN, 10, FULL, FULL, .shape = SHAPE_ZEROS},
    {"mixed-1000x1000", LEFT_OVER, 10, FULL, FULL, .shape = SHAPE_MIXED},
    {"ten-ones", ALL_TEN, 10, FULL, FULL, .shape = SHAPE_ONES},
    {"ten-walled", ALL_TEN, 10, FULL, FULL, .pattern = pattern_walled},
    {"ten-porous", ALL_TEN, 10, FULL, FULL, .shape = SHAPE_POROUS},
};

const struct round walkout_rounds[ROUNDS] = {
    {"the rules, ties, floods that turn back, and long answers", NAMED_SMALL_TESTS + 4},
    {"thin grids of 1000 a side", NAMED_SMALL_TESTS + 7},
    {"deep floods and wide fronts, at a few hundred a side", NAMED_SMALL_TESTS + 16},
};

static_assert(1 + COUNTEREXAMPLE_KINDS + ARRAY_SIZE(small_recipes) == NAMED_SMALL_TESTS,
              "with the sample");
static_assert(ARRAY_SIZE(large_recipes) == NAMED_LARGE_TESTS, "all of them");

size_t walkout_round_size(size_t number) {
    size_t cases = 0;
    for (size_t i = number > 1 ? walkout_rounds[number - 2].end : 0;
         i < walkout_rounds[number - 1].end; i++) {
        cases += i == 0                  ? SAMPLE_CASES
                 : i < NAMED_SMALL_TESTS ? MAX_CASES
                                         : large_recipes[i - NAMED_SMALL_TESTS].cases;
    }
    return cases;
}

void *walkout_plan_tests(struct memory *memory, uint64_t seed) {
    struct plan *plan = memory_alloc(memory, sizeof *plan);
    *plan = (struct plan){memory, .dice = {{seed}, {~seed}}};
    grid_init(&plan->grid, memory, FULL, FULL);
    grid_init(&plan->mirror, memory, FULL, FULL);
    return plan;
}

static void name_test(struct test *test, const char *name, const char *topic) {
    snprintf(test->name.text, sizeof test->name.text, "%s", name);
    test->topic = topic;
    test->cases = (struct cases){
        sizeof(struct walkout_case),
        .items = memory_alloc_zeroed(test->memory, MAX_CASES * sizeof(struct walkout_case))};
}

static void add_case(struct test *test, const struct grid *grid) {
    assert(test->cases.count < MAX_CASES);
    *grid_at(&test->cases, test->cases.count++) = grid_copy(grid, test->memory);
}

static void add_drawn(struct plan *plan, const char *grids, bool mirrored, struct test *test) {
    for (struct span rest = span_of(grids); !span_is_empty(rest);) {
        counterexample_draw(&plan->grid, span_cut(&rest, ' '), mirrored, FULL, FULL);
        add_case(test, &plan->grid);
    }
}

static const struct grid *mirror(struct plan *plan) {
    const struct grid *grid = &plan->grid;
    grid_resize(&plan->mirror, grid->cols, grid->rows);
    for (size_t row = 0; row < grid->rows; row++) {
        checkpoint();
        for (size_t col = 0; col < grid->cols; col++) {
            grid_put(&plan->mirror, (struct cell){col, row},
                     grid_get(grid, (struct cell){row, col}));
        }
    }
    return &plan->mirror;
}

static void follow_recipe(struct plan *plan, const struct recipe *recipe, struct random *random,
                          struct test *test) {
    name_test(test, recipe->name, recipe->topic);
    for (size_t i = 0; i < recipe->cases; i++) {
        grid_resize(&plan->grid, recipe->rows, recipe->cols);
        if (recipe->pattern) {
            recipe->pattern(&plan->grid, plan->memory, random);
        } else if (recipe->shape == SHAPE_MIXED) {
            mixed_draw(&plan->grid, plan->memory, recipe->rows, recipe->cols, random);
        } else {
            shape_draw(&plan->grid, plan->memory, recipe->shape, random);
        }
        add_case(test, i % 2 ? mirror(plan) : &plan->grid);
    }
}

/* The small ones grow slowly, so that a program which tries every walk gets through many. */
static size_t random_side(enum test_size size, size_t index, struct random *random) {
    static const size_t large_sides[] = {20, 40, 70, 140, 300, FULL};
    return size == TEST_SMALL ? 4 + random_below(random, (uint32_t)min_size(1 + index / 20, 12))
                              : large_sides[random_below(random, ARRAY_SIZE(large_sides))];
}

void walkout_make_test(void *state, enum test_size size, size_t index, struct test *test) {
    struct plan *plan = state;
    struct random fixed = {index};
    if (size == TEST_LARGE && index < NAMED_LARGE_TESTS) {
        follow_recipe(plan, &large_recipes[index], &fixed, test);
    } else if (size == TEST_LARGE || index >= NAMED_SMALL_TESTS) {
        size_t side = random_side(size, index, &plan->dice[size]);
        struct recipe recipe = {"random", "random grids", MAX_CASES,
                                side,     side,           .shape = SHAPE_MIXED};
        follow_recipe(plan, &recipe, &plan->dice[size], test);
    } else if (index == 0) {
        name_test(test, "sample", "the contest's sample");
        add_drawn(plan, "11/11 001/111/101", false, test);
    } else if (index <= COUNTEREXAMPLE_KINDS) {
        const struct counterexamples *group = &counterexamples[index - 1];
        name_test(test, group->name, group->topic);
        add_drawn(plan, group->grids, false, test);
        add_drawn(plan, group->grids, true, test);
    } else {
        follow_recipe(plan, &small_recipes[index - 1 - COUNTEREXAMPLE_KINDS], &fixed, test);
    }
}
