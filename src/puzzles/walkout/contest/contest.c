#include "puzzles/walkout/contest/contest.h"

#include "puzzles/walkout/claim.h"
#include "puzzles/walkout/contest/shrink.h"
#include "puzzles/walkout/contest/tests.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/read/bodies.h"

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

static size_t count_words(struct span text) {
    size_t count = 0;
    while (!span_is_empty(span_take_word(&text, WHITE_SPACE))) {
        count++;
    }
    return count;
}

static void diagnose(struct call *call, struct span output) {
    struct cases cases;
    if (!walkout_read_cases(call, &cases)) {
        return;
    }
    size_t words = count_words(output);
    if (words != cases.count) {
        buffer_printf(&call->reply,
                      "It printed %zu word%s for %zu case%s, but each case needs one number and "
                      "nothing else. ",
                      words, plural(words), cases.count, plural(cases.count));
    }
    if (words < cases.count && words > 0) {
        buffer_append_text(
            &call->reply,
            "Does it read every case, and is anything left over from the one before? ");
    }
    for (size_t i = 0; i < min_size(cases.count, words); i++) {
        const struct walkout_case *item = cases_at(&cases, i);
        struct claim_verdict verdict;
        if (walkout_judge_claim(&item->grid, &call->memory, span_take_word(&output, WHITE_SPACE),
                                &verdict) &&
            verdict.reason) {
            if (cases.count > 1) {
                buffer_printf(&call->reply, "Case %zu of %zu: ", i + 1, cases.count);
            }
            buffer_printf(&call->reply, "%s%s", verdict.detail,
                          i > 0 ? " Is something left over from the case before?" : "");
            return;
        }
    }
}

const struct contest walkout_contest = {
    .memory_limit = 64 * MIB,
    .named = {NAMED_SMALL_TESTS, NAMED_LARGE_TESTS},
    .plan = walkout_plan_tests,
    .write_test = walkout_write_test,
    .adopt = adopt,
    .shrink = walkout_shrink,
    .diagnose = diagnose,
};
