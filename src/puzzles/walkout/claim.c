#include "puzzles/walkout/claim.h"

#include <stdlib.h>

#include "puzzles/walkout/solver/walkout.h"

struct hearing {
    const struct grid *grid;
    struct walkout_steps steps;
    struct span claim;
    size_t
        first_wrong; /* the digit, from 1; past the shorter one if that is a start of the other */
    struct claim_verdict *verdict;
};

static void judge_stranger(struct hearing *hearing) {
    const char *answer = hearing->steps.solution.answer;
    uint64_t number;
    if (span_is_empty(hearing->claim)) {
        claim_say(hearing->verdict, "not_a_number", "It is empty, which is not a binary number.%s",
                  hearing->steps.digits == 0
                      ? " Here a walk writes only zeros, which is printed as 0."
                      : "");
        return;
    }
    claim_say(hearing->verdict, "not_a_number", "\"%s\" is not a binary number.",
              excerpt(hearing->claim).text);
    if (hearing->steps.digits <= 64 && span_to_number(hearing->claim, &number) &&
        number == strtoull(answer, NULL, 2)) {
        claim_add(hearing->verdict, "It is the answer in decimal.");
    }
}

static void judge_leading_zeros(struct hearing *hearing) {
    struct span bare = span_skip(hearing->claim, "0");
    bare.start -= span_is_empty(bare);
    size_t zeros = (size_t)(bare.start - hearing->claim.start);
    claim_say(
        hearing->verdict, "leading_zeros",
        "It starts with %zu zero%s too many: the answer has no leading zeros. Without %s it is %s.",
        zeros, plural(zeros), zeros == 1 ? "that" : "those",
        span_equals(bare, span_of(hearing->steps.solution.answer)) ? "right" : "still wrong");
    if (!grid_get(hearing->grid, (struct cell){0, 0})) {
        claim_add(hearing->verdict, "The program may print the zeros that the walk starts with, or "
                                    "stop following them too soon.");
    }
}

/* Says what fixes the answer's length. */
static void add_length_reason(struct hearing *hearing) {
    const struct walkout_steps *steps = &hearing->steps;
    struct cell far = steps_cell_on(steps, steps->kept.first_diagonal);
    bool up = strchr(steps->solution.path, 'U');
    bool left = strchr(steps->solution.path, 'L');
    if (grid_get(hearing->grid, (struct cell){0, 0})) {
        claim_add(hearing->verdict,
                  "The start is a 1, so no zero is free: a best walk goes only right and down, and "
                  "writes a digit on each cell, the first and the last included.");
    } else if (steps->digits == 0) {
        claim_add(hearing->verdict, "Zeros lead from the start all the way to the exit.");
    } else if (far.row + far.col == 0) {
        claim_add(hearing->verdict,
                  "The start is a 0 with no other beside it, and is %zu step%s from the exit.",
                  steps->digits, plural(steps->digits));
    } else {
        claim_add(
            hearing->verdict,
            "Zeros lead from the start as far as row %zu, column %zu, which is %zu step%s from "
            "the exit, and no farther.",
            far.row + 1, far.col + 1, steps->digits, plural(steps->digits));
    }
    if (up || left) {
        claim_add(hearing->verdict, "The way there has to turn back: it steps %s.",
                  up && left ? "up and left"
                  : up       ? "up"
                             : "left");
    }
}

static void judge_length(struct hearing *hearing, size_t digits) {
    const struct walkout_steps *steps = &hearing->steps;
    bool longer = digits > steps->digits;
    claim_say(hearing->verdict, longer ? "too_long" : "too_short",
              "It is too %s:", longer ? "long" : "short");
    if (digits == 0 || steps->digits == 0) {
        claim_add(hearing->verdict, digits ? "the answer is 0." : "no walk writes only zeros.");
    } else {
        claim_add(hearing->verdict, "it has %zu digit%s, and the answer has %zu.", digits,
                  plural(digits), steps->digits);
    }
    if (hearing->first_wrong <= min_size(digits, steps->digits)) {
        claim_add(hearing->verdict, "Digit %zu is the first that differs.", hearing->first_wrong);
    }
    add_length_reason(hearing);
}

/* A walk that writes as few digits as the answer goes right and down from the farthest zeros. This
 * follows all of those that write the claim, and returns the digit at which the last ends, or 0. */
static size_t find_dead_end(const struct hearing *hearing, bool *alive) {
    const struct grid *grid = hearing->grid;
    const struct walkout_steps *steps = &hearing->steps;
    size_t start = steps_diagonal_of(steps, hearing->first_wrong - 1);
    for (size_t row = diagonal_top_row(grid, start); row <= diagonal_bottom_row(grid, start);
         row++) {
        alive[row] = trail_has(&steps->kept, (struct cell){row, start - row});
    }
    for (size_t number = hearing->first_wrong; number <= steps->digits && !should_stop();
         number++) {
        size_t diagonal = steps_diagonal_of(steps, number);
        bool digit = hearing->claim.start[number - 1] == '1';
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
static bool judge_digits(struct hearing *hearing, struct memory *memory) {
    bool *alive = memory_alloc_zeroed(memory, hearing->grid->rows * sizeof *alive);
    if (!alive) {
        return false;
    }
    size_t wrong = hearing->first_wrong;
    size_t dead_end = find_dead_end(hearing, alive);
    struct cell zero = steps_cell_on(&hearing->steps, steps_diagonal_of(&hearing->steps, wrong));
    claim_say(hearing->verdict, dead_end ? "no_walk" : "not_smallest", "%s",
              dead_end ? "No walk writes this number."
                       : "A walk writes this number, but it is not the smallest.");
    if (hearing->claim.start[wrong - 1] == '1') {
        claim_add(
            hearing->verdict,
            "Digit %zu is the first wrong one: it is 1, but after the same digits a walker can "
            "step on the 0 at row %zu, column %zu.",
            wrong, zero.row + 1, zero.col + 1);
    } else {
        claim_add(hearing->verdict,
                  "Digit %zu is the first wrong one: it is 0, but after the same digits every step "
                  "right or down is on a 1.",
                  wrong);
    }
    if (dead_end > wrong) {
        claim_add(hearing->verdict, "And no walk that follows it so far can write its digit %zu.",
                  dead_end);
    }
    memory_free(memory, alive);
    return true;
}

bool walkout_judge_claim(const struct grid *grid, struct memory *memory, struct span claim,
                         struct claim_verdict *verdict) {
    struct hearing hearing = {grid, .claim = claim = span_trim(claim, WHITE_SPACE), 1, verdict};
    if (!walkout_retrace(grid, memory, &hearing.steps)) {
        return false;
    }
    const char *answer = hearing.steps.solution.answer;
    while (hearing.first_wrong <= span_length(claim) &&
           claim.start[hearing.first_wrong - 1] == answer[hearing.first_wrong - 1] &&
           answer[hearing.first_wrong - 1]) {
        hearing.first_wrong++;
    }
    size_t digits = span_is(claim, "0") ? 0 : span_length(claim);
    bool ok = true;
    if (span_equals(claim, span_of(answer))) {
        claim_say(verdict, NULL, "That is the answer.");
    } else if (span_is_empty(claim) || !span_is_empty(span_skip(claim, "01"))) {
        judge_stranger(&hearing);
    } else if (digits > 0 && *claim.start == '0') {
        judge_leading_zeros(&hearing);
    } else if (digits != hearing.steps.digits) {
        judge_length(&hearing, digits);
    } else {
        ok = judge_digits(&hearing, memory);
    }
    walkout_steps_finish(&hearing.steps, memory);
    return ok;
}
