#include "api/puzzle.h"
#include "api/check.h"
#include "puzzles/walkout/puzzle.h"
#include "puzzles/walkout/read/builder.h"

const struct puzzle walkout_puzzle = {
    .name = "walkout",
    .title = "Walk Out",
    .solve = &solve_walkout,
    .check = &check_walkout,
    .generate = &generate_walkout,
    .diagnose = &diagnose_walkout,
    .tests = &tests_walkout,
    .contest = &walkout_contest,
    .problems =
        (const struct problem_kind *const[]){&problem_invalid_grid, &problem_invalid_moves, NULL},
    .settings = "max_cells|max_side|simd",
};
