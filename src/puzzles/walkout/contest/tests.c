/* The inputs that a program for Walk Out is tried on. */
#include "puzzles/walkout/contest/contest.h"

#include <assert.h>
#include <stdio.h>

#include "puzzles/walkout/contest/fronts.h"
#include "puzzles/walkout/levels/mixed.h"
#include "puzzles/walkout/levels/patterns.h"
#include "puzzles/walkout/levels/shapes.h"

#define FULL LONGEST_SIDE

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

static_assert(1 + CLASSICS + LENGTH(small_recipes) == NAMED_SMALL_TESTS, "with the sample");
static_assert(LENGTH(large_recipes) == NAMED_LARGE_TESTS, "all of them");

size_t walkout_round_size(size_t number) {
    size_t cases = 0;
    for (size_t i = number > 1 ? walkout_rounds[number - 2].end : 0;
         i < walkout_rounds[number - 1].end; i++) {
        cases += i == 0                  ? SAMPLE_CASES
                 : i < NAMED_SMALL_TESTS ? MOST_CASES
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
        .items = memory_alloc_zeroed(test->memory, MOST_CASES * sizeof(struct walkout_case))};
}

static void add_case(struct test *test, const struct grid *grid) {
    assert(test->cases.count < MOST_CASES);
    *grid_at(&test->cases, test->cases.count++) = grid_copy(grid, test->memory);
}

static void add_drawn(struct plan *plan, const char *grids, bool mirrored, struct test *test) {
    for (struct span rest = span_of(grids); !span_is_empty(rest);) {
        classic_draw(&plan->grid, span_cut(&rest, ' '), mirrored, FULL, FULL);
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
                              : large_sides[random_below(random, LENGTH(large_sides))];
}

void walkout_make_test(void *state, enum test_size size, size_t index, struct test *test) {
    struct plan *plan = state;
    struct random fixed = {index};
    if (size == TEST_LARGE && index < NAMED_LARGE_TESTS) {
        follow_recipe(plan, &large_recipes[index], &fixed, test);
    } else if (size == TEST_LARGE || index >= NAMED_SMALL_TESTS) {
        size_t side = random_side(size, index, &plan->dice[size]);
        struct recipe recipe = {"random", "random grids", MOST_CASES,
                                side,     side,           .shape = SHAPE_MIXED};
        follow_recipe(plan, &recipe, &plan->dice[size], test);
    } else if (index == 0) {
        name_test(test, "sample", "the contest's sample");
        add_drawn(plan, "11/11 001/111/101", false, test);
    } else if (index <= CLASSICS) {
        const struct classics *group = &classics[index - 1];
        name_test(test, group->name, group->topic);
        add_drawn(plan, group->grids, false, test);
        add_drawn(plan, group->grids, true, test);
    } else {
        follow_recipe(plan, &small_recipes[index - 1 - CLASSICS], &fixed, test);
    }
}
