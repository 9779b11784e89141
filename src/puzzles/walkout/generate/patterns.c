#include "puzzles/walkout/generate/patterns.h"

#include "base/unwind.h"
#include "puzzles/walkout/generate/shapes.h"

/* Direction i ^ 1 is the way back from direction i. */
static const char directions[] = "RLDU";

void fill_randomly(struct grid *grid, size_t first, uint32_t percent_zeros, struct random *random) {
    for (size_t row = 0; row < grid->rows; row++) {
        checkpoint();
        for (size_t col = first > row ? first - row : 0; col < grid->cols; col++) {
            grid_put(grid, (struct cell){row, col}, random_below(random, 100) >= percent_zeros);
        }
    }
}

/* Whether a corridor may grow into `cell` without touching another. */
static bool is_carvable(const struct grid *grid, struct cell cell) {
    return grid_get(grid, cell) && grid_zeros_beside(grid, cell) == 1;
}

/* Carves one step on from `at`, and returns its direction; or 4 if there is none. */
static unsigned carve_step(struct grid *grid, struct cell *at, struct random *random) {
    uint8_t untried[] = {0, 1, 2, 3};
    for (uint32_t left = 4; left > 0; left--) {
        uint32_t pick = random_below(random, left);
        struct cell next = *at;
        if (grid_step(grid, &next, directions[untried[pick]]) && is_carvable(grid, next)) {
            grid_put(grid, next, false);
            *at = next;
            return untried[pick];
        }
        untried[pick] = untried[left - 1];
    }
    return 4;
}

size_t carve_corridors(struct grid *grid, struct memory *memory, size_t goal,
                       struct random *random) {
    char *way_back = memory_alloc(memory, grid->rows * grid->cols);
    struct cell at = {0, 0};
    size_t reached = 0;
    grid_fill(grid, true);
    grid_put(grid, at, false);
    for (size_t depth = 0; reached < goal;) {
        checkpoint();
        unsigned direction = carve_step(grid, &at, random);
        if (direction < 4) {
            way_back[depth++] = directions[direction ^ 1];
            reached = max_size(reached, at.row + at.col);
        } else if (depth > 0) {
            grid_step(grid, &at, way_back[--depth]);
        } else {
            break;
        }
    }
    memory_free(memory, way_back);
    return reached;
}

/* A diagonal in the second half of the grid. */
static size_t late_diagonal(const struct grid *grid, struct random *random) {
    size_t last = grid_last_diagonal(grid);
    return last - random_below(random, (uint32_t)(last / 2 + 1));
}

void pattern_noise(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    fill_randomly(grid, 0, 35 + random_below(random, 45), random);
    grid_put(grid, (struct cell){0, 0}, random_below(random, 5) == 0);
}

void pattern_ties(struct grid *grid, struct memory *memory, struct random *random) {
    (void)memory;
    /* About one zero to a diagonal, so that few of them are in reach. */
    size_t side = min_size(grid->rows, grid->cols);
    fill_randomly(grid, 0, (uint32_t)max_size(1, min_size(35, 150 / side)), random);
}

void pattern_winding(struct grid *grid, struct memory *memory, struct random *random) {
    size_t reached = carve_corridors(grid, memory, late_diagonal(grid, random), random);
    fill_randomly(grid, reached + 2, 40, random);
}

void pattern_walled(struct grid *grid, struct memory *memory, struct random *random) {
    size_t last = grid_last_diagonal(grid);
    size_t wall = last / 3 + 1 + random_below(random, (uint32_t)(last / 3 + 1));
    pattern_ties(grid, memory, random);
    for (size_t row = 0; row < grid->rows && row <= wall; row++) {
        checkpoint();
        for (size_t col = 0; col < grid->cols && row + col <= wall; col++) {
            grid_put(grid, (struct cell){row, col}, row + col == wall);
        }
    }
}

/* Mixed cases
 *
 * The judge's small cases: grids of varied sizes and kinds.
 *
 * A seed's bytes are promised for good, so neither the table nor the dice here may change. */

#define RULES "the edges of the rules"

const struct counterexamples counterexamples[] = {
    {"one-or-two-cells", RULES, "0 1 01 10 00"},
    {"exit-on-zeros", RULES, "00/00 00/10 00/11 01/11 000/110/110"},
    {"start-is-one", RULES, "11 10/00 100/000/000 100/001 1000/1110"},
    {"oblong", "oblong and thin grids", "00101 10010 0001 010/010 0110/0110"},
    {"ties", "ties", "11/11/01 10/01/00 110/010 1101/1111/0100/1101 1100/1110/0101/0100"},
    {"farthest-zeros", "several farthest zeros",
     "000/011 0101/0001 00/01/11/00 0000/0011/0101/0100 00000/00011/01011/01101/01111"},
    {"turning-back", "floods that turn back",
     "01000/00010 010001/000110 01000/01010/00011 010001/010111/000110 "
     "0000001/1111101/0000101/0110001/0011111/1000000"},
    {"zeros-that-touch-at-corners", RULES, "01/10 0100/0010 011/101/110 010/101/010 0110/1001"},
};

bool counterexample_draw(struct grid *grid, struct span text, bool mirrored, size_t max_rows,
                         size_t max_cols) {
    struct span rest = text;
    size_t width = span_length(span_cut(&rest, '/'));
    size_t height = (span_length(text) + 1) / (width + 1);
    size_t rows = mirrored ? width : height;
    size_t cols = mirrored ? height : width;
    if (rows > max_rows || cols > max_cols) {
        return false;
    }
    grid_resize(grid, rows, cols);
    for (size_t i = 0; i < height * width; i++) {
        struct cell cell = {i / width, i % width};
        grid_put(grid, mirrored ? (struct cell){cell.col, cell.row} : cell,
                 text.start[i + cell.row] == '1');
    }
    return true;
}

static bool draw_any_counterexample(struct grid *grid, size_t max_rows, size_t max_cols,
                                    struct random *random) {
    struct span rest = span_of(counterexamples[random_below(random, COUNTEREXAMPLE_KINDS)].grids);
    struct span text = span_cut(&rest, ' ');
    for (uint32_t skip = random_below(random, 5); skip > 0; skip--) {
        text = span_cut(&rest, ' ');
    }
    return counterexample_draw(grid, text, random_below(random, 2), max_rows, max_cols);
}

/* Mostly in the upper half of what is allowed, and now and then 1 or 2. */
static size_t choose_side(size_t max, struct random *random) {
    bool thin = random_below(random, 12) == 0;
    return thin ? 1 + random_below(random, (uint32_t)min_size(max, 2))
                : max - random_below(random, (uint32_t)divide_up(2 * max, 3));
}

void mixed_draw(struct grid *grid, struct memory *memory, size_t max_rows, size_t max_cols,
                struct random *random) {
    static pattern_function *const patterns[] = {
        pattern_noise,   pattern_noise,   pattern_noise, pattern_winding,
        pattern_winding, pattern_winding, pattern_ties,  pattern_walled,
    };
    size_t kind = random_below(random, ARRAY_SIZE(patterns) + 3);
    if (kind > ARRAY_SIZE(patterns) && draw_any_counterexample(grid, max_rows, max_cols, random)) {
        return;
    }
    size_t rows = choose_side(max_rows, random);
    grid_resize(grid, rows, choose_side(max_cols, random));
    if (kind < ARRAY_SIZE(patterns)) {
        patterns[kind](grid, memory, random);
    } else {
        shape_draw(grid, memory, random_below(random, SHAPE_MAZE + 1), random);
    }
}
