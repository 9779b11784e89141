/* Reduces a failing input by delta debugging: it tries a smaller input, and keeps it if the program
 * still fails. */
#include "base/random.h"
#include "puzzles/walkout/contest/contest.h"
#include "puzzles/walkout/solver/walkout.h"

#define SMALL_ENOUGH 20       /* cells: a person can work such a grid out by hand */
#define MAX_CELLS_TO_FLIP 144 /* cells: up to here, single cells are worth a run each */
#define PLACES_TO_CUT 12
#define PERTURBATION_STEPS 150

struct shrinker {
    struct shrinking *judge;
    struct memory *memory;
    struct random random;
    size_t count;
    struct walkout_case *cases;
    struct grid *grid; /* the one being worked on */
};

/* A stretch of rows or of columns. */
struct gap {
    size_t start, length;
};

static size_t area(const struct grid *grid) {
    return grid->rows * grid->cols;
}

static bool fails_on(struct shrinker *shrinker, struct walkout_case *items, size_t count) {
    struct cases cases = {sizeof *items, .items = items, .count = count};
    return !shrinker->judge->is_over && shrinker->judge->still_fails(shrinker->judge, &cases);
}

static void drop_cases(struct shrinker *shrinker) {
    struct walkout_case *cases = shrinker->cases;
    for (size_t i = 0; shrinker->count > 1 && i < shrinker->count; i++) {
        if (fails_on(shrinker, &cases[i], 1)) {
            cases[0] = cases[i];
            shrinker->count = 1;
        }
    }
    for (size_t i = shrinker->count; shrinker->count > 2 && i-- > 0;) {
        struct walkout_case dropped = cases[i];
        size_t after = (shrinker->count - 1 - i) * sizeof *cases;
        memmove(&cases[i], &cases[i + 1], after);
        if (fails_on(shrinker, cases, shrinker->count - 1)) {
            shrinker->count--;
        } else {
            memmove(&cases[i + 1], &cases[i], after);
            cases[i] = dropped;
        }
    }
}

/* Puts `candidate` in the place of the grid if the program still fails, and frees the other. */
static bool adopt(struct shrinker *shrinker, struct grid candidate) {
    struct grid before = *shrinker->grid;
    *shrinker->grid = candidate;
    bool adopted = fails_on(shrinker, shrinker->cases, shrinker->count);
    *shrinker->grid = adopted ? candidate : before;
    grid_finish(adopted ? &before : &candidate, shrinker->memory);
    return adopted;
}

static bool try_without(struct shrinker *shrinker, struct gap rows, struct gap cols) {
    const struct grid *grid = shrinker->grid;
    if (shrinker->judge->is_over || rows.length >= grid->rows || cols.length >= grid->cols) {
        return false;
    }
    struct grid cut;
    grid_init(&cut, shrinker->memory, grid->rows - rows.length, grid->cols - cols.length);
    for (size_t row = 0; row < cut.rows; row++) {
        for (size_t col = 0; col < cut.cols; col++) {
            struct cell from = {row + (row < rows.start ? 0 : rows.length),
                                col + (col < cols.start ? 0 : cols.length)};
            grid_put(&cut, (struct cell){row, col}, grid_get(grid, from));
        }
    }
    return adopt(shrinker, cut);
}

/* Cuts out stretches of rows or columns, from long ones down to single ones. */
static void cut_lines(struct shrinker *shrinker, bool of_rows) {
    const struct gap none = {0, 0};
    const size_t *side = of_rows ? &shrinker->grid->rows : &shrinker->grid->cols;
    for (size_t length = *side - 1; length > 0; length = length / 2) {
        for (struct gap gap = {0, length}; length < *side && gap.start + length <= *side;) {
            if (!try_without(shrinker, of_rows ? gap : none, of_rows ? none : gap)) {
                size_t last = *side - length;
                size_t next = gap.start + max_size(length, *side / PLACES_TO_CUT);
                gap.start = gap.start < last ? min_size(next, last) : next;
            }
        }
    }
}

/* Some faults need a square, or two diagonals to stay in step. */
static void cut_crosses(struct shrinker *shrinker) {
    const struct grid *grid = shrinker->grid;
    for (size_t i = 0; i < area(grid) && area(grid) <= MAX_CELLS_TO_FLIP && grid->rows > 1; i++) {
        try_without(shrinker, (struct gap){i / grid->cols, 1}, (struct gap){i % grid->cols, 1});
    }
}

/* If the fault is in the answer's length, one row that spells the answer shows it too. */
static void try_the_answer_as_a_row(struct shrinker *shrinker) {
    if (shrinker->grid->rows == 1 || area(shrinker->grid) <= SMALL_ENOUGH) {
        return;
    }
    struct walkout_solution solution;
    struct grid row;
    walkout_solve(shrinker->grid, shrinker->memory, false, &solution);
    grid_init(&row, shrinker->memory, 1, min_size(strlen(solution.answer), MAX_CONTEST_SIDE));
    for (size_t col = 0; col < row.cols; col++) {
        grid_put(&row, (struct cell){0, col}, solution.answer[col] == '1');
    }
    adopt(shrinker, row);
    memory_free(shrinker->memory, solution.answer);
}

static bool try_flipped(struct shrinker *shrinker, size_t index) {
    struct grid *grid = shrinker->grid;
    struct cell cell = {index / grid->cols, index % grid->cols};
    grid_put(grid, cell, !grid_get(grid, cell));
    bool adopted = fails_on(shrinker, shrinker->cases, shrinker->count);
    grid_put(grid, cell, grid_get(grid, cell) == adopted);
    return adopted;
}

/* Afterwards each zero that is left matters to the fault. */
static void close_zeros(struct shrinker *shrinker) {
    const struct grid *grid = shrinker->grid;
    for (size_t i = area(grid) <= MAX_CELLS_TO_FLIP ? area(grid) : 0; i-- > 0;) {
        if (!grid_get(grid, (struct cell){i / grid->cols, i % grid->cols})) {
            try_flipped(shrinker, i);
        }
    }
}

/* Where no cut works, changing cells that do not matter often opens the way for one. */
static void perturb(struct shrinker *shrinker) {
    const struct grid *grid = shrinker->grid;
    struct random *random = &shrinker->random;
    for (size_t step = 0; step < PERTURBATION_STEPS && area(grid) > SMALL_ENOUGH &&
                          area(grid) <= MAX_CELLS_TO_FLIP && min_size(grid->rows, grid->cols) > 1;
         step++) {
        if (try_flipped(shrinker, random_below(random, (uint32_t)area(grid)))) {
            struct gap row = {random_below(random, (uint32_t)grid->rows), 1};
            struct gap col = {random_below(random, (uint32_t)grid->cols), 1};
            if (try_without(shrinker, row, (struct gap){0, 0}) ||
                try_without(shrinker, (struct gap){0, 0}, col)) {
                return;
            }
        }
    }
}

static size_t total_area(const struct shrinker *shrinker) {
    size_t total = 0;
    for (size_t i = 0; i < shrinker->count; i++) {
        total += area(&shrinker->cases[i].grid);
    }
    return total;
}

static void cut_rows_and_columns(struct shrinker *shrinker) {
    cut_lines(shrinker, true);
    cut_lines(shrinker, false);
}

static bool is_right_alone(struct shrinker *shrinker) {
    bool right = true;
    for (size_t i = 0; right && i < shrinker->count; i++) {
        right = !fails_on(shrinker, &shrinker->cases[i], 1) && shrinker->judge->passed;
    }
    return right && !shrinker->judge->is_over;
}

void walkout_shrink(struct cases *cases, struct memory *memory, struct shrinking *shrinking) {
    /* The cheap moves come first, and it starts again from those whenever a move gains anything. */
    static void (*const moves[])(struct shrinker *) = {
        try_the_answer_as_a_row, cut_rows_and_columns, cut_crosses, perturb, close_zeros,
        cut_rows_and_columns,
    };
    struct shrinker shrinker = {shrinking, memory, .count = cases->count, .cases = cases->items};
    drop_cases(&shrinker);
    cases->count = shrinker.count;
    for (size_t move = 0; move < ARRAY_SIZE(moves) && !shrinking->is_over;) {
        size_t before = total_area(&shrinker);
        for (size_t i = shrinker.count; i-- > 0;) {
            shrinker.grid = &shrinker.cases[i].grid;
            moves[move](&shrinker);
        }
        move = total_area(&shrinker) < before ? 0 : move + 1;
    }
    shrinking->needs_several_cases = shrinker.count > 1 && is_right_alone(&shrinker);
}
