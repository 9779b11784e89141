#include <stdlib.h>

#include "base/util.h"
#include "oracles.h"
#include "puzzles/walkout/generate/shapes.h"
#include "puzzles/walkout/read/pack.h"
#include "puzzles/walkout/solver/walkout.h"
#include "unit.h"

#define MAX_LENGTH 200000

static char cells[1100 * 1100];
static struct random dice = {2015};

static int roll(int min, int max) {
    return min + (int)random_below(&dice, (uint32_t)(max - min + 1));
}

static struct plain_grid random_grid(int rows, int cols, int percent_zeros) {
    for (int i = 0; i < rows * cols; i++) {
        cells[i] = roll(0, 99) < percent_zeros ? '0' : '1';
    }
    return (struct plain_grid){rows, cols, cells};
}

/* The bits past the last column mean nothing, so they are filled with noise. */
static struct grid pack_grid(struct plain_grid plain, struct memory *memory, bool simd) {
    struct grid grid;
    grid_init(&grid, memory, (size_t)plain.rows, (size_t)plain.cols);
    for (size_t row = 0; row < grid.rows; row++) {
        uint64_t *words = grid_row(&grid, row);
        assert_true(
            pack_choose(simd && cpu_has_avx2())(plain.cells + row * grid.cols, grid.cols, words));
        words[grid.pitch - 1] ^= grid.cols % 64 ? random_next(&dice) << grid.cols % 64 : 0;
    }
    return grid;
}

static void assert_path_writes(struct plain_grid grid, const char *path, const char *answer) {
    const char *digit = answer[0] == '0' ? "" : answer;
    bool leading = true;
    int at = 0;
    for (;; at = oracle_step(grid, at, *path++)) {
        assert_true(at >= 0);
        leading = leading && grid.cells[at] == '0';
        if (!leading) {
            assert_int_equal(grid.cells[at], *digit++);
        }
        if (!*path) {
            break;
        }
    }
    assert_int_equal(*digit, '\0');
    assert_int_equal(at, grid.rows * grid.cols - 1);
}

static void assert_solves(struct plain_grid plain, const char *answer, size_t steps) {
    struct memory memory = {0};
    struct walkout_solution solutions[3];
    for (int i = 0; i < 3; i++) {
        struct grid grid = pack_grid(plain, &memory, i % 2);
        walkout_solve(&grid, &memory, i < 2, &solutions[i]);
        assert_string_equal(solutions[i].answer, answer);
    }
    assert_string_equal(solutions[0].path, solutions[1].path);
    assert_null(solutions[2].path);
    assert_int_equal(strlen(solutions[0].path), steps);
    assert_path_writes(plain, solutions[0].path, answer);
    memory_release(&memory, NULL);
}

static const char *in_binary(uint64_t number) {
    static char text[65];
    char *start = text + 64;
    do {
        *--start = (char)('0' + number % 2);
        number /= 2;
    } while (number > 0);
    return start;
}

static struct score best_score(struct plain_grid grid) {
    return oracle_dijkstra(grid, 0, (struct score){grid.cells[0] == '1', 0});
}

static void compare_with_dijkstra(struct plain_grid grid) {
    struct score best = best_score(grid);
    assert_solves(grid, in_binary(best.number), best.steps);
}

static void compare_with_queue(struct plain_grid grid) {
    static char answer[MAX_LENGTH];
    size_t steps = oracle_queue(grid, answer);
    assert_solves(grid, answer, steps);
}

TEST(known_answers) {
    assert_solves((struct plain_grid){2, 2, "1111"}, "111", 2);
    assert_solves((struct plain_grid){3, 3, "001111101"}, "101", 4);
    assert_solves((struct plain_grid){5, 5, "0000011110000000111100000"}, "0", 16);
}

TEST(every_grid_up_to_4x4) {
    for (int rows = 1; rows <= 4; rows++) {
        for (int cols = 1; cols <= 4; cols++) {
            for (int bits = 0; bits < 1 << rows * cols; bits++) {
                for (int i = 0; i < rows * cols; i++) {
                    cells[i] = (char)('0' + (bits >> i & 1));
                }
                compare_with_dijkstra((struct plain_grid){rows, cols, cells});
            }
        }
    }
}

TEST(random_small_grids) {
    for (int i = 0; i < 1500; i++) {
        int rows = roll(1, 24);
        int cols = roll(1, 24);
        compare_with_dijkstra(random_grid(rows, cols, roll(20, 85)));
    }
}

TEST(sizes_around_tiles_words_and_blocks) {
    static const int sides[] = {1, 2, 7, 8, 9, 63, 64, 65, 127, 128, 129, 255, 256, 257};
    static const int densities[] = {0, 3, 50, 59, 63, 100};
    for (size_t i = 0; i < ARRAY_SIZE(sides) * ARRAY_SIZE(sides); i++) {
        for (size_t d = 0; d < ARRAY_SIZE(densities); d++) {
            struct plain_grid grid = random_grid(sides[i / ARRAY_SIZE(sides)],
                                                 sides[i % ARRAY_SIZE(sides)], densities[d]);
            cells[0] = d % 2 || densities[d] > 50 ? '0' : '1';
            compare_with_queue(grid);
        }
    }
}

/* Straight lines that cross, touch and end anywhere: what slides and strides have to get right. */
TEST(corridors) {
    for (int round = 0; round < 400; round++) {
        int rows = roll(10, 260);
        int cols = roll(10, 260);
        struct plain_grid grid = random_grid(rows, cols, round % 3);
        int at = 0;
        cells[0] = '0';
        for (int lines = roll(2, 150); lines > 0; lines--) {
            char direction = "UDLRDR"[roll(0, 5)];
            for (int steps = roll(1, 120); steps > 0 && oracle_step(grid, at, direction) >= 0;
                 steps--) {
                at = oracle_step(grid, at, direction);
                cells[at] = roll(0, 999) ? '0' : '1';
            }
        }
        compare_with_queue(grid);
    }
}

static bool is_zero_in_pattern(int pattern, int row, int col, int period, struct plain_grid grid) {
    bool on_top_right = row == 0 || col == grid.cols - 1;
    bool on_bottom_left = col == 0 || row == grid.rows - 1;
    switch (pattern) {
    case 0: /* staircases */
        return (row - col + period * grid.cols) % period < period - 1 || row == 0 || col == 0;
    case 1: /* zigzags */
        return row == 0 || (col + abs(row % (2 * period) - period)) % 5 < 3;
    case 2: /* a snake along the diagonals */
        return (row + col) % period < period - 1 ||
               ((row + col) / period % 2 ? on_bottom_left : on_top_right);
    case 3: /* a snake along the columns */
        return col % period < period - 1 || row == (col / period % 2 ? 0 : grid.rows - 1);
    case 4: /* fishbones */
        return row == 0 || col % (period + 1) == 0 || (row % 2 == 0 && col % (period + 1) != 2);
    case 5: /* teeth that rise from a floor, which is reached by the left edge */
        return col == 0 || row == grid.rows / 2 || (row < grid.rows / 2 && col % period == 0);
    default: /* a lattice */
        return row % period == 0 || col % period == 0;
    }
}

/* Each pattern either way round, with or without a wall, a margin and a few flaws. */
TEST(patterns_of_many_sizes) {
    for (int round = 0; round < 7 * 2 * 250; round++) {
        int longest = round % 5 ? 70 : 270;
        struct plain_grid grid = {roll(1, longest), roll(1, longest), cells};
        struct plain_grid turned = {grid.cols, grid.rows, cells};
        int period = roll(2, 6) + (round % 11 ? 0 : 60);
        int wall = roll(1, 2 * (grid.rows + grid.cols));
        int margin = roll(0, 1) * roll(1, 3);
        int flaws = roll(0, 1) * roll(1, 30);
        for (int at = 0; at < grid.rows * grid.cols; at++) {
            int row = at / grid.cols;
            int col = at % grid.cols;
            bool zero = round % 2 ? is_zero_in_pattern(round % 7, row, col, period, grid)
                                  : is_zero_in_pattern(round % 7, col, row, period, turned);
            zero = zero && row + col != wall && row < grid.rows - margin;
            cells[at] = zero != (roll(0, 999) < flaws) ? '0' : '1';
        }
        compare_with_queue(grid);
    }
}

/* A corridor runs down and then up. One flipped cell, in any row, blocks it or opens its wall. */
TEST(one_flaw_anywhere_along_a_straight_corridor) {
    enum {
        ROWS = 140,
        COLS = 150
    };
    for (int flaw = 0; flaw < ROWS * 6; flaw++) {
        for (int at = 0; at < ROWS * COLS; at++) {
            int row = at / COLS;
            int col = at % COLS;
            bool corridor = col == 0 || col == 2 || (col == 1 && row == ROWS - 2);
            bool continuation = (row == 0 && col >= 2) || (col >= 4 && row == flaw / 6);
            cells[at] = row < ROWS - 1 && (corridor || continuation) ? '0' : '1';
        }
        cells[flaw / 6 * COLS + flaw % 6] ^= 1;
        compare_with_queue((struct plain_grid){ROWS, COLS, cells});
    }
}

/* The outline comes to the farthest diagonal in several places, and each of them counts. */
TEST(all_zeros_but_for_the_exits_corner) {
    for (int round = 0; round < 300; round++) {
        int rows = roll(140, 220);
        int cols = roll(140, 220);
        int corner = roll(5, 60);
        int percent_ones = roll(30, 70);
        memset(cells, '0', (size_t)rows * (size_t)cols);
        for (int i = 0; i < corner * corner; i++) {
            int at = (rows - 1 - i / corner) * cols + cols - 1 - i % corner;
            cells[at] = roll(0, 99) < percent_ones ? '1' : '0';
        }
        compare_with_queue((struct plain_grid){rows, cols, cells});
    }
}

TEST(every_shape_large_and_thin) {
    static const size_t sizes[][2] = {{1000, 1000}, {301, 403}, {100000, 1},
                                      {1, 100000},  {3, 5000},  {5000, 9}};
    for (size_t i = 0; i < ARRAY_SIZE(sizes) * SHAPE_COUNT; i++) {
        struct memory memory = {0};
        struct grid grid;
        grid_init(&grid, &memory, sizes[i / SHAPE_COUNT][0], sizes[i / SHAPE_COUNT][1]);
        shape_draw(&grid, &memory, i % SHAPE_COUNT, &dice);
        for (size_t row = 0; row < grid.rows; row++) {
            grid_print_row(&grid, row, cells + row * grid.cols);
        }
        compare_with_queue((struct plain_grid){(int)grid.rows, (int)grid.cols, cells});
        memory_release(&memory, NULL);
    }
}

TEST(a_thin_grid_costs_its_cells) {
    struct budget budget = {.limit = 8 * MIB};
    struct memory memory = {.budget = &budget};
    struct plain_grid plain = random_grid(100000, 1, 0);
    memset(cells, '0', 50000);
    struct grid grid = pack_grid(plain, &memory, true);
    struct walkout_solution solution;
    walkout_solve(&grid, &memory, true, &solution);
    assert_int_equal(strlen(solution.answer), 50000);
    memory_release(&memory, NULL);
}

/* A walk is lost once the best that can still be made of it is no longer the answer. */
static void check_random_walk(struct plain_grid plain) {
    uint64_t answer = best_score(plain).number;
    struct score score = {plain.cells[0] == '1', 0};
    char path[24] = "";
    size_t first_mistake = 0;
    int at = 0;
    for (int tries = roll(0, 23); tries > 0; tries--) {
        char direction = "UDLRDRDR"[roll(0, 7)];
        if (oracle_step(plain, at, direction) >= 0) {
            at = oracle_step(plain, at, direction);
            path[score.steps++] = direction;
            score.number = 2 * score.number + (plain.cells[at] == '1');
            if (!first_mistake && oracle_dijkstra(plain, at, score).number != answer) {
                first_mistake = score.steps;
            }
        }
    }
    struct memory memory = {0};
    struct grid grid = pack_grid(plain, &memory, true);
    struct walkout_verdict verdict;
    walkout_check(&grid, &memory, path, true, &verdict);
    if (first_mistake) {
        assert_null(verdict.continuation);
    } else {
        char whole[64];
        stpcpy(stpcpy(whole, path), verdict.continuation);
        assert_path_writes(plain, whole, verdict.answer);
        assert_int_equal(strlen(whole), oracle_dijkstra(plain, at, score).steps);
    }
    assert_string_equal(verdict.answer, in_binary(answer));
    assert_string_equal(verdict.written, in_binary(score.number));
    assert_int_equal(verdict.first_mistake, first_mistake);
    assert_int_equal(verdict.at_exit, at == plain.rows * plain.cols - 1);
    assert_int_equal(verdict.optimal, verdict.at_exit && score.number == answer);
    memory_release(&memory, NULL);
}

TEST(checking_agrees_with_brute_force) {
    for (int i = 0; i < 40000; i++) {
        int rows = roll(1, 6);
        int cols = roll(1, 6);
        check_random_walk(random_grid(rows, cols, roll(0, 100)));
    }
}

TEST(packing_finds_any_other_character_anywhere) {
    for (size_t count = 1; count <= 200; count++) {
        char *digits = malloc(count); /* exactly, so that ASan sees a read past the end */
        uint64_t row[4];
        for (size_t i = 0; i < 2 * count; i++) {
            memcpy(digits, random_grid(1, (int)count, 50).cells, count);
            digits[i / 2] = (char)(digits[i / 2] ^ 2 << roll(0, 6));
            assert_false(pack_choose(i % 2 && cpu_has_avx2())(digits, count, row));
        }
        free(digits);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),
        cmocka_unit_test(every_grid_up_to_4x4),
        cmocka_unit_test(random_small_grids),
        cmocka_unit_test(sizes_around_tiles_words_and_blocks),
        cmocka_unit_test(corridors),
        cmocka_unit_test(patterns_of_many_sizes),
        cmocka_unit_test(one_flaw_anywhere_along_a_straight_corridor),
        cmocka_unit_test(all_zeros_but_for_the_exits_corner),
        cmocka_unit_test(every_shape_large_and_thin),
        cmocka_unit_test(a_thin_grid_costs_its_cells),
        cmocka_unit_test(checking_agrees_with_brute_force),
        cmocka_unit_test(packing_finds_any_other_character_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
