#include "puzzles/walkout/contest/contest.h"

#include "contest/diagnosis.h"
#include "contest/routes.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/puzzle.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/read/builder.h"
#include "puzzles/walkout/solver/walkout.h"

/* So many of the longest answers are still less than the judge lets a program print. */
#define MAX_CASES_ADOPTED 500

static bool read_input(struct call *call, struct cases *cases) {
    return walkout_read_cases(call, cases) &&
           (cases->count > 0 ||
            problem_set(&call->problem, &problem_bad_request, "There is no case in it."));
}

static bool check(struct call *call, const struct cases *cases) {
    if (cases->count > MAX_CASES_ADOPTED) {
        return problem_set(&call->problem, &problem_bad_request,
                           "It has %zu cases, but must have from 1 to %d.", cases->count,
                           MAX_CASES_ADOPTED);
    }
    if (cases->count > MAX_CASES) {
        warnings_add(&call->warnings,
                     "It has %zu cases, and the contest's inputs have at most %zu, so a right "
                     "program may fail it.",
                     cases->count, MAX_CASES);
    }
    for (size_t i = 0; i < cases->count; i++) {
        const struct grid *grid = grid_at(cases, i);
        if (max_size(grid->rows, grid->cols) > MAX_CONTEST_SIDE) {
            return problem_set(&call->problem, &problem_bad_request,
                               "Case %zu is %zu by %zu, but the contest's grids have at most %zu "
                               "rows and columns.",
                               i + 1, grid->rows, grid->cols, MAX_CONTEST_SIDE);
        }
    }
    return true;
}

static void copy_parts(void *item, struct memory *memory) {
    struct grid *grid = &((struct walkout_case *)item)->grid;
    *grid = grid_copy(grid, memory);
}

static void print_input(const struct cases *cases, struct buffer *out) {
    buffer_printf(out, "%zu\n", cases->count);
    for (size_t i = 0; i < cases->count; i++) {
        grid_print(grid_at(cases, i), out);
    }
}

static void print_output(const struct cases *cases, struct buffer *out) {
    for (size_t i = 0; i < cases->count; i++) {
        struct walkout_solution solution;
        walkout_solve(grid_at(cases, i), out->memory, false, &solution);
        buffer_printf(out, "%s\n", solution.answer);
        memory_free(out->memory, solution.answer);
    }
}

static bool could_be_answer(const struct answer *answer) {
    return span_is_empty(span_skip(answer->numbers[0], "01"));
}

static void add_span(cJSON *object, const char *name, struct span text, struct memory *memory) {
    struct buffer copy = {.memory = memory};
    buffer_append(&copy, text.start, span_length(text));
    json_add_text(object, name, buffer_span(&copy).start);
}

static void add_json(const struct diagnosis *diagnosis, cJSON *object) {
    size_t index = diagnosis->blamed - 1;
    add_span(object, "expected", answer_at(&diagnosis->expected, index)->numbers[0],
             diagnosis->memory);
    if (diagnosis->printed.count == diagnosis->expected.count) {
        add_span(object, "got", answer_at(&diagnosis->printed, index)->numbers[0],
                 diagnosis->memory);
    }
}

const struct contest walkout_contest = {
    .memory_limit = 64 * MIB,
    .read = read_input,
    .check = check,
    .copy_parts = copy_parts,
    .print_input = print_input,
    .print_output = print_output,
    .named = {NAMED_SMALL_TESTS, NAMED_LARGE_TESTS},
    .plan = walkout_plan_tests,
    .make_test = walkout_make_test,
    .rounds = walkout_rounds,
    .round_count = ROUNDS,
    .shrink = walkout_shrink,
    .answer_width = 1,
    .answer_name = "case",
    .could_be_answer = could_be_answer,
    .find_mistake = walkout_find_mistake,
    .add_json = add_json,
    .example = "{\"input\": \"1\\n2 2\\n01\\n11\\n\", \"output\": \"11\\n\"}",
    .invalid = &problem_invalid_grid,
};

static bool run_diagnose(struct call *call) {
    return reply_with_diagnosis(call, &walkout_contest);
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
