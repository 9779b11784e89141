#include "puzzles/walkout/contest/contest.h"

#include "api/rounds.h"
#include "diagnosis/route.h"
#include "puzzles/walkout/contest/examiner.h"
#include "puzzles/walkout/contest/shrink.h"
#include "puzzles/walkout/contest/tests.h"
#include "puzzles/walkout/operations.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/read/limits.h"

/* So many of the longest answers are still less than the judge lets a program print. */
#define MOST_CASES_ADOPTED 500

static bool adopt(struct call *call, struct test *test) {
    struct cases cases;
    if (!walkout_read_cases(call, &cases)) {
        return false;
    }
    if (cases.count == 0 || cases.count > MOST_CASES_ADOPTED) {
        return problem_set(&call->problem, &problem_bad_request,
                           "It has %zu cases, but must have from 1 to %d.", cases.count,
                           MOST_CASES_ADOPTED);
    }
    if (cases.count > MOST_CASES) {
        warnings_add(
            &call->warnings,
            "It has %zu cases, and the contest at most %zu, so a right program may fail it.",
            cases.count, MOST_CASES);
    }
    test->cases = cases.count;
    buffer_printf(&test->input, "%zu\n", cases.count);
    for (size_t i = 0; i < cases.count; i++) {
        const struct grid *grid = &((struct walkout_case *)cases_at(&cases, i))->grid;
        if (max_size(grid->rows, grid->cols) > LONGEST_SIDE) {
            return problem_set(&call->problem, &problem_bad_request,
                               "Case %zu is %zu by %zu, but the contest's sides end at %zu.", i + 1,
                               grid->rows, grid->cols, LONGEST_SIDE);
        }
        grid_print(grid, &test->input);
    }
    return true;
}

const struct contest walkout_contest = {
    .memory_limit = 64 * MIB,
    .named = {NAMED_SMALL_TESTS, NAMED_LARGE_TESTS},
    .plan = walkout_plan_tests,
    .write_test = walkout_write_test,
    .adopt = adopt,
    .shrink = walkout_shrink,
    .examiner = &walkout_examiner,
    .rounds = walkout_rounds,
    .round_count = ROUNDS,
};

static bool run_diagnose(struct call *call) {
    return diagnose_request(call, &walkout_examiner, &problem_invalid_grid);
}

const struct operation diagnose_walkout = {.run = run_diagnose};

static bool run_tests(struct call *call) {
    return reply_with_round(call, &walkout_contest);
}

const struct operation tests_walkout = {
    .run = run_tests,
    .takes_no_body = true,
    .options = round_options,
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT),
};
