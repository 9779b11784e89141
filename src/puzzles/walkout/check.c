#include "puzzles/walkout/check.h"

#include <stdlib.h>

#include "api/call.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/puzzle.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/solver/walkout.h"

/* Claims */

struct comparison {
    const struct grid *grid;
    struct walkout_steps steps;
    struct span claim;
    size_t
        first_wrong; /* the digit, from 1; past the shorter one if that is a start of the other */
    struct claim_verdict *verdict;
};

static void judge_non_number(struct comparison *comparison) {
    const char *answer = comparison->steps.solution.answer;
    uint64_t number;
    if (span_is_empty(comparison->claim)) {
        verdict_set(
            comparison->verdict, "not_a_number", "It is empty, which is not a binary number.%s",
            comparison->steps.digits == 0 ? " Here a walk writes only zeros, which is printed as 0."
                                          : "");
        return;
    }
    verdict_set(comparison->verdict, "not_a_number", "\"%s\" is not a binary number.",
                excerpt(comparison->claim).text);
    if (comparison->steps.digits <= 64 && span_to_number(comparison->claim, &number) &&
        number == strtoull(answer, NULL, 2)) {
        verdict_append(comparison->verdict, "It is the answer in decimal.");
    }
}

static void judge_leading_zeros(struct comparison *comparison) {
    struct span bare = span_skip(comparison->claim, "0");
    bare.start -= span_is_empty(bare);
    size_t zeros = (size_t)(bare.start - comparison->claim.start);
    verdict_set(
        comparison->verdict, "leading_zeros",
        "It starts with %zu zero%s too many: the answer has no leading zeros. Without %s it is %s.",
        zeros, plural(zeros), zeros == 1 ? "that" : "those",
        span_equals(bare, span_of(comparison->steps.solution.answer)) ? "right" : "still wrong");
}

/* Says what fixes the answer's length. */
static void add_length_reason(struct comparison *comparison) {
    const struct walkout_steps *steps = &comparison->steps;
    struct cell far = steps_cell_on(steps, steps->kept.first_diagonal);
    bool up = strchr(steps->solution.path, 'U');
    bool left = strchr(steps->solution.path, 'L');
    if (grid_get(comparison->grid, (struct cell){0, 0})) {
        verdict_append(
            comparison->verdict,
            "The start is a 1, so no zero is free: a best walk goes only right and down, and "
            "writes a digit on each cell, the first and the last included.");
    } else if (steps->digits == 0) {
        verdict_append(comparison->verdict, "Zeros lead from the start all the way to the exit.");
    } else if (far.row + far.col == 0) {
        verdict_append(comparison->verdict,
                       "The start is a 0 with no other beside it, and is %zu step%s from the exit.",
                       steps->digits, plural(steps->digits));
    } else {
        verdict_append(
            comparison->verdict,
            "Zeros lead from the start as far as row %zu, column %zu, which is %zu step%s from "
            "the exit, and no farther.",
            far.row + 1, far.col + 1, steps->digits, plural(steps->digits));
    }
    if (up || left) {
        verdict_append(comparison->verdict, "The way there has to turn back: it steps %s.",
                       up && left ? "up and left"
                       : up       ? "up"
                                  : "left");
    }
}

static void judge_length(struct comparison *comparison, size_t digits) {
    const struct walkout_steps *steps = &comparison->steps;
    bool longer = digits > steps->digits;
    verdict_set(comparison->verdict, longer ? "too_long" : "too_short",
                "It is too %s:", longer ? "long" : "short");
    if (digits == 0 || steps->digits == 0) {
        verdict_append(comparison->verdict,
                       digits ? "the answer is 0." : "no walk writes only zeros.");
    } else {
        verdict_append(comparison->verdict, "it has %zu digit%s, and the answer has %zu.", digits,
                       plural(digits), steps->digits);
    }
    if (comparison->first_wrong <= min_size(digits, steps->digits)) {
        verdict_append(comparison->verdict, "Digit %zu is the first that differs.",
                       comparison->first_wrong);
    }
    add_length_reason(comparison);
}

/* A walk that writes as few digits as the answer goes right and down from the farthest zeros. This
 * follows all of those that write the claim, and returns the digit at which the last ends, or 0. */
static size_t find_dead_end(const struct comparison *comparison, bool *alive) {
    const struct grid *grid = comparison->grid;
    const struct walkout_steps *steps = &comparison->steps;
    size_t start = steps_diagonal_of(steps, comparison->first_wrong - 1);
    for (size_t row = diagonal_top_row(grid, start); row <= diagonal_bottom_row(grid, start);
         row++) {
        alive[row] = trail_has(&steps->kept, (struct cell){row, start - row});
    }
    for (size_t number = comparison->first_wrong; number <= steps->digits; number++) {
        checkpoint();
        size_t diagonal = steps_diagonal_of(steps, number);
        bool digit = comparison->claim.start[number - 1] == '1';
        bool any = false;
        for (size_t row = diagonal_bottom_row(grid, diagonal) + 1;
             row-- > diagonal_top_row(grid, diagonal);) {
            alive[row] = (alive[row] || (row > 0 && alive[row - 1])) &&
                         grid_get(grid, (struct cell){row, diagonal - row}) == digit;
            any |= alive[row];
        }
        if (!any) {
            return number;
        }
    }
    return 0;
}

/* Both start with a 1, so the first wrong digit is a later one. */
static void judge_digits(struct comparison *comparison, struct memory *memory) {
    bool *alive = memory_alloc_zeroed(memory, comparison->grid->rows * sizeof *alive);
    size_t wrong = comparison->first_wrong;
    size_t dead_end = find_dead_end(comparison, alive);
    struct cell zero =
        steps_cell_on(&comparison->steps, steps_diagonal_of(&comparison->steps, wrong));
    verdict_set(comparison->verdict, dead_end ? "no_walk" : "not_smallest", "%s",
                dead_end ? "No walk writes this number."
                         : "A walk writes this number, but it is not the smallest.");
    if (comparison->claim.start[wrong - 1] == '1') {
        verdict_append(
            comparison->verdict,
            "Digit %zu is the first wrong one: it is 1, but after the same digits a walker can "
            "step on the 0 at row %zu, column %zu.",
            wrong, zero.row + 1, zero.col + 1);
    } else {
        verdict_append(
            comparison->verdict,
            "Digit %zu is the first wrong one: it is 0, but after the same digits every step "
            "right or down is on a 1.",
            wrong);
    }
    if (dead_end > wrong) {
        verdict_append(comparison->verdict,
                       "And no walk that follows it so far can write its digit %zu.", dead_end);
    }
    memory_free(memory, alive);
}

void walkout_judge_claim(const struct grid *grid, struct memory *memory, struct span claim,
                         struct claim_verdict *verdict) {
    struct comparison comparison = {grid, .claim = claim = span_trim(claim, WHITE_SPACE), 1,
                                    verdict};
    walkout_trace(grid, memory, &comparison.steps);
    const char *answer = comparison.steps.solution.answer;
    while (comparison.first_wrong <= span_length(claim) &&
           claim.start[comparison.first_wrong - 1] == answer[comparison.first_wrong - 1] &&
           answer[comparison.first_wrong - 1]) {
        comparison.first_wrong++;
    }
    size_t digits = span_equals_nocase(claim, "0") ? 0 : span_length(claim);
    if (span_equals(claim, span_of(answer))) {
        verdict_set(verdict, NULL, "That is the answer.");
    } else if (span_is_empty(claim) || !span_is_empty(span_skip(claim, "01"))) {
        judge_non_number(&comparison);
    } else if (digits > 0 && *claim.start == '0') {
        judge_leading_zeros(&comparison);
    } else if (digits != comparison.steps.digits) {
        judge_length(&comparison, digits);
    } else {
        judge_digits(&comparison, memory);
    }
    walkout_steps_finish(&comparison.steps, memory);
}

/* The operation */

static cJSON *hint_to_json(const char *continuation) {
    if (!continuation || !*continuation) {
        return cJSON_CreateNull();
    }
    cJSON *hint = cJSON_CreateObject();
    json_add(hint, "step", cJSON_CreateString((char[]){*continuation, '\0'}));
    json_add_count(hint, "steps_left", strlen(continuation));
    return hint;
}

static void json_add_verdict(cJSON *document, const struct walkout_verdict *verdict,
                             enum reveal reveal) {
    if (reveal == REVEAL_ALL) {
        json_add_text(document, "answer", verdict->answer);
    }
    json_add_text(document, "written", verdict->written);
    json_add(document, "position", cell_to_json(verdict->position));
    json_add(document, "at_exit", cJSON_CreateBool(verdict->at_exit));
    json_add(document, "optimal", cJSON_CreateBool(verdict->optimal));
    if (reveal >= REVEAL_HINT) {
        json_add(document, "first_mistake", json_count_or_null(verdict->first_mistake));
        json_add(document, "hint", hint_to_json(verdict->continuation));
    }
}

static bool run(struct call *call) {
    struct walkout_attempt attempt = {.reveal = REVEAL_ALL};
    if (!call_read_query(call, &attempt) || !call_read(call, &walkout_attempt_format, &attempt)) {
        return false;
    }
    int64_t started = work_clock();
    struct walkout_verdict verdict;
    struct claim_verdict claim;
    walkout_check(&attempt.grid, &call->memory, attempt.path, attempt.reveal >= REVEAL_HINT,
                  &verdict);
    if (attempt.claim.data) {
        walkout_judge_claim(&attempt.grid, &call->memory, buffer_span(&attempt.claim), &claim);
    }
    call_solved(call, work_clock() - started);

    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    json_add_verdict(document, &verdict, (enum reveal)attempt.reveal);
    if (attempt.claim.data) {
        json_add_claim(document, &claim, (enum reveal)attempt.reveal);
    }
    call_reply(call, document);
    json_scope_finish(&scope);
    return true;
}

const struct operation check_walkout = {.run = run, .options = check_options};
