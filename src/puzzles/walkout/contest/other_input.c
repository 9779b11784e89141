/* A faulty program's answer still has something of its own grid: it is nearly the right one, or
 * some walk there writes it. An answer to another grid has that only by chance. How often chance
 * does it depends on the grids, so it is measured: each answer is also tried on the grids that
 * follow its own. The output belongs to this input if it suits its own grids clearly better than
 * those. */
#include "puzzles/walkout/contest/other_input.h"

#include "puzzles/walkout/read/case.h"

#define MOST_SHIFTS 8
#define FEWEST_CASES 4 /* for "nearly all are wrong" to mean anything */

/* The ways in which an answer can suit a case. */
enum {
    RIGHT_LENGTH,  /* within a digit */
    FULL_LENGTH,   /* as long as a walk with no free zeros, within a digit */
    PART_OF_RIGHT, /* the right one, with a digit or two more or less at one end */
    WALKED,        /* a walk right and down writes it on its way to the exit */
    SIGNS,
};

static bool is_well_formed(struct span number) {
    return span_is(number, "0") ||
           (span_starts_with(number, "1") && span_is_empty(span_skip(number, "01")));
}

static bool is_within(size_t a, size_t b, size_t most) {
    return max_size(a, b) - min_size(a, b) <= most;
}

static bool share_an_end(struct span a, struct span b) {
    size_t length = min_size(span_length(a), span_length(b));
    return is_within(span_length(a), span_length(b), 2) &&
           (memcmp(a.start, b.start, length) == 0 ||
            memcmp(a.end - length, b.end - length, length) == 0);
}

/* As a program does that always prints one thing, or never clears its answer. */
static bool repeats_last(struct span answer, struct span last) {
    size_t length = span_length(last);
    return span_equals(answer, last) || (length > 2 && span_length(answer) > length &&
                                         memcmp(answer.start, last.start, length) == 0);
}

/* Goes back from the exit. `alive` has a flag for each row, and one more. */
static bool is_walked(const struct grid *grid, struct span digits, bool *alive) {
    size_t last = grid_last_diagonal(grid);
    bool any = span_length(digits) <= last + 1;
    memset(alive, 0, grid->rows);
    alive[grid->rows] = true;
    for (size_t back = 0; any && back < span_length(digits); back++) {
        checkpoint();
        size_t diagonal = last - back;
        size_t bottom = diagonal_bottom_row(grid, diagonal);
        bool digit = *(digits.end - 1 - back) == '1';
        any = false;
        for (size_t row = diagonal_top_row(grid, diagonal); row <= bottom; row++) {
            alive[row] = (alive[row] || alive[row + 1]) &&
                         grid_get(grid, (struct cell){row, diagonal - row}) == digit;
            any |= alive[row];
        }
        alive[bottom + 1] = false;
    }
    return any;
}

/* Counts the signs when each answer is tried on the case `shift` places after its own. */
static void count_signs(const struct exam *exam, size_t count, size_t shift, double *signs) {
    for (size_t i = 0; i < count; i++) {
        size_t index = (i + shift) % count;
        const struct grid *grid = &((struct walkout_case *)cases_at(&exam->cases, index))->grid;
        struct span printed = exam->pairing.printed.at[i].numbers[0];
        struct span right = exam->right.at[index].numbers[0];
        bool *alive = memory_alloc(exam->memory, grid->rows + 1);
        signs[RIGHT_LENGTH] += is_within(span_length(printed), span_length(right), 1);
        signs[FULL_LENGTH] += is_within(span_length(printed), grid_last_diagonal(grid) + 1, 1);
        signs[PART_OF_RIGHT] += share_an_end(printed, right);
        signs[WALKED] += is_walked(grid, printed, alive);
        memory_free(exam->memory, alive);
    }
}

/* Whether a sign shows two standard deviations more often than by chance, and for a good part of
 * the cases that chance leaves. */
static bool beats_chance(double seen, double chance, double count) {
    double excess = seen - chance;
    return excess > 1 && excess >= 0.3 * (count - chance) &&
           excess * excess > 4 * chance * (count - chance) / count;
}

static bool suits_its_grids(const struct exam *exam, size_t count) {
    double own[SIGNS] = {0};
    double others[SIGNS] = {0};
    size_t shifts = min_size(count - 1, MOST_SHIFTS);
    count_signs(exam, count, 0, own);
    for (size_t shift = 1; shift <= shifts; shift++) {
        count_signs(exam, count, shift * (count - 1) / shifts, others);
    }
    bool suits = own[WALKED] > 0.9 * (double)count || own[RIGHT_LENGTH] > 0.9 * (double)count;
    for (size_t sign = 0; sign < SIGNS; sign++) {
        suits |= beats_chance(own[sign], others[sign] / (double)shifts, (double)count);
    }
    return suits;
}

bool fits_other_input(const struct exam *exam) {
    const struct answers *printed = &exam->pairing.printed;
    size_t count = min_size(printed->count, exam->right.count);
    size_t equal = 0;
    size_t repeats = 0;
    for (size_t i = 0; i < printed->count; i++) {
        if (!is_well_formed(printed->at[i].numbers[0])) {
            return false;
        }
        equal += i < count && answer_equals(&printed->at[i], &exam->right.at[i]);
        repeats += i > 0 && repeats_last(printed->at[i].numbers[0], printed->at[i - 1].numbers[0]);
    }
    bool same_count = printed->count == exam->right.count;
    if (count == 0 || printed->errors.count > 0 || (same_count && 2 * repeats >= count)) {
        return false;
    }
    if (count < FEWEST_CASES) {
        return !same_count && equal < count;
    }
    /* With lines lost or added, the right answers may be there, but out of step. */
    bool is_shifted = printed->count <= 2 * exam->right.count && 2 * exam->pairing.equal > count;
    return 2 * equal <= count && !is_shifted && !suits_its_grids(exam, count);
}
