#include "base/util.h"
#include "oracles.h"
#include "puzzles/walkout/generate/shapes.h"
#include "unit.h"

static char cells[300 * 300];

static struct plain_grid draw(enum shape shape, int rows, int cols, uint64_t seed) {
    struct memory memory = {0};
    struct grid grid;
    grid_init(&grid, &memory, (size_t)rows, (size_t)cols);
    shape_draw(&grid, &memory, shape, &(struct random){seed});
    for (size_t row = 0; row < grid.rows; row++) {
        grid_print_row(&grid, row, cells + row * grid.cols);
    }
    memory_release(&memory, NULL);
    return (struct plain_grid){rows, cols, cells};
}

static int count_zeros(struct plain_grid grid) {
    int zeros = 0;
    for (int i = 0; i < grid.rows * grid.cols; i++) {
        zeros += grid.cells[i] == '0';
    }
    return zeros;
}

/* Fails unless the zeros are one tree that holds the start. Returns the most branches at a cell. */
static int assert_tree(struct plain_grid grid) {
    static int queue[ARRAY_SIZE(cells)];
    int zeros = count_zeros(grid);
    int tail = 1;
    int ends = 0;
    int max = 0;
    assert_int_equal(grid.cells[0], '0');
    grid.cells[0] = '.';
    for (int head = 0; head < tail; head++) {
        int branches = 0;
        for (const char *direction = "UDLR"; *direction; direction++) {
            int next = oracle_step(grid, queue[head], *direction);
            branches += next >= 0 && grid.cells[next] != '1';
            if (next >= 0 && grid.cells[next] == '0') {
                grid.cells[next] = '.';
                queue[tail++] = next;
            }
        }
        ends += branches;
        max = branches > max ? branches : max;
    }
    assert_int_equal(tail, zeros);
    assert_int_equal(ends / 2, zeros - 1);
    return max;
}

TEST(corridors_are_connected_and_one_cell_wide) {
    for (enum shape shape = SHAPE_SNAKE; shape <= SHAPE_MAZE; shape++) {
        for (int size = 1; size < 24 * 24; size++) {
            struct plain_grid grid = draw(shape, 1 + size / 24, 1 + size % 24, (uint64_t)size);
            int area = grid.rows * grid.cols;
            assert_int_equal(cells[area - 1], '1');
            assert_true(grid.rows < 8 || grid.cols < 8 || 5 * count_zeros(grid) > 2 * area - 25);
            assert_true(assert_tree(grid) <= (shape == SHAPE_MAZE ? 4 : 2));
        }
    }
}

TEST(densities) {
    assert_int_equal(count_zeros(draw(SHAPE_ZEROS, 300, 300, 1)), 90000);
    assert_int_equal(count_zeros(draw(SHAPE_ONES, 300, 300, 1)), 0);
    assert_in_range(count_zeros(draw(SHAPE_RANDOM, 300, 300, 1)), 44100, 45900);
    assert_in_range(count_zeros(draw(SHAPE_POROUS, 300, 300, 1)), 55000, 56900);
    assert_int_equal(count_zeros(draw(SHAPE_POROUS, 20, 20, 1)), 399);
}

/* The first outputs of SplitMix64 from seed 0, so that every machine draws the same grids. */
TEST(random_numbers_are_portable) {
    struct random random = {0};
    assert_int_equal(random_next(&random), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(random_next(&random), UINT64_C(0x6e789e6aa1b965f4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corridors_are_connected_and_one_cell_wide),
        cmocka_unit_test(densities),
        cmocka_unit_test(random_numbers_are_portable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
