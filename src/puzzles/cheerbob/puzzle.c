#include "api/puzzle.h"
#include "api/check.h"
#include "puzzles/cheerbob/puzzle.h"
#include "puzzles/cheerbob/read/squares.h"

const struct puzzle cheerbob_puzzle = {
    .name = "cheerbob",
    .title = "Cheer Up Bob",
    .solve = &solve_cheerbob,
    .check = &check_cheerbob,
    .generate = &generate_cheerbob,
    .diagnose = &diagnose_cheerbob,
    .tests = &tests_cheerbob,
    .contest = &cheerbob_contest,
    .problems = (const struct problem_kind *const[]){&problem_invalid_preferences,
                                                     &problem_invalid_moves, NULL},
};
