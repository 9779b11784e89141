#include "puzzles/walkout/contest/examiner.h"

#include "puzzles/walkout/claim.h"
#include "puzzles/walkout/contest/numerals.h"
#include "puzzles/walkout/contest/other_input.h"
#include "puzzles/walkout/read/bodies.h"
#include "puzzles/walkout/solver/walkout.h"

/* A guess at what became of the right numbers on their way out. */
struct theory {
    bool in_decimal;
    const struct narrow_type *type; /* or NULL */
};

/* What a theory makes of the answers that have a case. */
struct fit {
    struct theory theory;
    size_t explained, unexplained;      /* of those that are not plainly right */
    size_t smallest_explained, culprit; /* cases from 1; the second is the smallest unexplained */
    size_t full;    /* unexplained ones that suit or fill the type, where the answer is longer */
    bool is_filled; /* one of those does more than suit it */
    bool refuted;   /* it printed a number that the type cannot hold */
    bool has_other_digits; /* than 0 and 1, in an explained one */
};

static const struct grid *grid_at(const struct exam *exam, size_t index) {
    return &((struct walkout_case *)cases_at(&exam->cases, index))->grid;
}

static bool solve(struct call *call, struct exam *exam) {
    if (!walkout_read_cases(call, &exam->cases)) {
        return false;
    }
    for (size_t i = 0; i < exam->cases.count; i++) {
        struct walkout_solution solution;
        walkout_solve(grid_at(exam, i), exam->memory, false, &solution);
        buffer_printf(&exam->key, "%s\n", solution.answer);
        memory_free(exam->memory, solution.answer);
    }
    return exam->cases.count > 0 ||
           problem_set(&call->problem, &problem_bad_request, "There is no case in it.");
}

static void keep_smaller(const struct exam *exam, size_t *number, size_t index) {
    const struct grid *grid = grid_at(exam, index);
    const struct grid *best = *number ? grid_at(exam, *number - 1) : NULL;
    if (!best || grid->rows * grid->cols < best->rows * best->cols) {
        *number = index + 1;
    }
}

/* The program's number for a case, in binary. It may be held in `room`. */
static struct span number_at(const struct exam *exam, size_t index, bool in_decimal,
                             struct buffer *room) {
    struct span printed = exam->pairing.given[index]->numbers[0];
    buffer_clear(room);
    if (!in_decimal) {
        return printed;
    }
    bool is_negative = span_starts_with(printed, "-");
    buffer_append_text(room, is_negative ? "-" : "");
    decimal_to_binary((struct span){printed.start + is_negative, printed.end},
                      span_length(exam->right.at[index].numbers[0]) + 64, room);
    return room->length > is_negative ? buffer_span(room) : printed;
}

static struct fit try_theory(const struct exam *exam, struct theory theory) {
    const struct narrow_type *type = theory.type;
    struct fit fit = {.theory = theory};
    struct buffer room = {.memory = exam->memory};
    for (size_t i = 0; i < exam->right.count; i++) {
        checkpoint();
        if (!exam->pairing.given[i]) {
            continue;
        }
        struct span printed = exam->pairing.given[i]->numbers[0];
        struct span right = exam->right.at[i].numbers[0];
        struct span number = number_at(exam, i, theory.in_decimal, &room);
        enum evidence evidence = type ? type->weigh(type, right, number) : EVIDENCE_NONE;
        bool holds = type ? evidence == EVIDENCE_EXACT : span_equals(right, number);
        if (!holds) {
            fit.unexplained++;
            keep_smaller(exam, &fit.culprit, i);
        } else if (!span_equals(type ? number : printed, right)) {
            fit.explained++;
            keep_smaller(exam, &fit.smallest_explained, i);
        }
        fit.has_other_digits |= holds && !span_is_empty(span_skip(printed, "-01"));
        fit.refuted |= evidence == EVIDENCE_AGAINST;
        fit.full += evidence == EVIDENCE_SUITS || evidence == EVIDENCE_FILLS;
        fit.is_filled |= evidence == EVIDENCE_FILLS;
    }
    buffer_clear(&room);
    return fit;
}

/* The simplest theory that leaves the least unexplained. A program that compares numbers which have
 * overflowed picks another walk, so filling the type counts for it too, if it does so each time. */
static struct fit best_theory(const struct exam *exam) {
    struct fit best = try_theory(exam, (struct theory){false, NULL});
    struct fit decimal = try_theory(exam, (struct theory){true, NULL});
    /* A count or a length is now and then the answer in base ten, so that must explain most. */
    if (decimal.has_other_digits &&
        decimal.unexplained < min_size(best.unexplained, decimal.explained + 1)) {
        best = decimal;
    }
    struct fit wide = best;
    for (const struct narrow_type *type = narrow_types; type->bits && best.unexplained; type++) {
        struct fit fit = try_theory(exam, (struct theory){wide.theory.in_decimal, type});
        bool is_better = fit.unexplained < best.unexplained ||
                         (!best.theory.type && fit.full == fit.unexplained);
        /* One long answer that fits, among many wrong ones, may do so by chance. */
        bool is_chance = fit.explained < 2 && fit.unexplained - fit.full > fit.explained;
        bool has_support = fit.explained > 0 || fit.is_filled;
        best = is_better && has_support && !fit.refuted && !is_chance ? fit : best;
    }
    return best;
}

static void tell_of_decimal(struct exam *exam, bool is_all) {
    exam_say(exam, is_all
                       ? "The numbers are right, but they are in base ten. Print them in binary, "
                         "as the digits that the walk writes."
                       : "It also prints in base ten, and should print in binary.");
}

static void tell_of_overflow(struct exam *exam, const struct fit *fit, bool is_all) {
    const struct narrow_type *type = fit->theory.type;
    size_t number = fit->explained > 0 ? fit->smallest_explained : fit->culprit;
    bool is_sure = fit->explained > 1;
    exam_say(exam, "%s %s the answer in %s.", is_all ? "It" : "Besides that, it",
             is_sure ? "keeps" : "may keep", type->name);
    if (fit->explained > 0) {
        exam_say(exam, "The answer to case %zu has %zu digits, and it printed %s %zu bits.", number,
                 span_length(exam->right.at[number - 1].numbers[0]), type->loss, type->bits);
    } else {
        exam_say(exam,
                 "It is wrong wherever the answer has more than %zu digits, and never prints "
                 "more than that.",
                 type->digits);
    }
    exam_say(exam, "The contest's answers have up to 1,999 digits, so build each as a string.");
    exam->diagnosis.blamed = is_all ? number : exam->diagnosis.blamed;
}

static void tell_of_claim(struct exam *exam, struct span claim) {
    struct claim_verdict verdict;
    walkout_judge_claim(grid_at(exam, exam->diagnosis.blamed - 1), exam->memory, claim, &verdict);
    exam_say(exam, "%s", verdict.detail);
}

static void tell_of_other_input(struct exam *exam) {
    size_t count = exam->pairing.printed.count;
    exam->diagnosis.cause = "other_input";
    exam_say(exam, "This may be the output for some other input:");
    if (count != exam->right.count) {
        exam_say(exam, "it has %zu answer%s for %zu case%s.", count, plural(count),
                 exam->right.count, plural(exam->right.count));
    } else {
        exam_say(exam, "its answers suit these grids no better than by chance.");
    }
    exam_say(exam,
             count == 1
                 ? "Does the program loop over the cases, and end each answer with a line break?"
                 : "Was the program run on an earlier test? Does it open a file of its own, such "
                   "as in.txt?");
}

/* With several lines lost or added and many wrong, it is not known which answer is whose. Only the
 * first that differs is then sure to show a fault. */
static bool is_out_of_step(const struct exam *exam, const struct fit *fit) {
    const struct pairing *pairing = &exam->pairing;
    size_t gap = max_size(pairing->printed.count, exam->right.count) - pairing->paired;
    return gap > 1 && pairing->printed.errors.count == 0 && 5 * fit->unexplained > pairing->paired;
}

static void tell_of_lost_step(struct exam *exam) {
    const struct answers *printed = &exam->pairing.printed;
    size_t index = 0;
    while (index + 1 < exam->pairing.paired &&
           answer_equals(&printed->at[index], &exam->right.at[index])) {
        index++;
    }
    exam->diagnosis.blamed = index + 1;
    exam->pairing.given[index] = &printed->at[index];
    exam_say(
        exam,
        "It has %zu answer%s for %zu case%s, so they may be out of step. The first that differs "
        "is on line %zu.",
        printed->count, plural(printed->count), exam->right.count, plural(exam->right.count),
        printed->at[index].line);
    tell_of_claim(exam, printed->at[index].numbers[0]);
}

static bool examine(struct exam *exam) {
    struct diagnosis *diagnosis = &exam->diagnosis;
    const struct pairing *pairing = &exam->pairing;
    diagnosis->cause = WRONG_ANSWER;
    if (pairing->printed.count == 0) {
        exam_say(exam, "It printed no number at all. Line %zu is \"%s\".",
                 pairing->printed.extra_lines.line,
                 excerpt(pairing->printed.extra_lines.text).text);
        return true;
    }
    struct fit fit = best_theory(exam);
    bool is_all = fit.unexplained == fit.full && (fit.theory.type || fit.theory.in_decimal);
    if (is_all) {
        diagnosis->cause = fit.theory.type ? "overflow" : "decimal";
    } else if (!fit.theory.in_decimal && fits_other_input(exam)) {
        tell_of_other_input(exam);
        return true;
    } else if (fit.unexplained == 0) {
        diagnosis->blamed = pairing_first_missing(pairing, &exam->right) % exam->right.count + 1;
        exam_say(exam, "The answers that it printed are right.");
    } else if (is_out_of_step(exam, &fit) && !fit.theory.in_decimal) {
        tell_of_lost_step(exam);
        return true;
    } else {
        struct buffer room = {.memory = exam->memory};
        diagnosis->blamed = fit.culprit;
        tell_of_claim(exam, number_at(exam, fit.culprit - 1, fit.theory.in_decimal, &room));
    }
    if (fit.theory.type) {
        tell_of_overflow(exam, &fit, is_all);
    }
    if (fit.theory.in_decimal) {
        tell_of_decimal(exam, is_all && !fit.theory.type);
    }
    return false;
}

static void add_json(const struct exam *exam, cJSON *object) {
    size_t index = exam->diagnosis.blamed - 1;
    const struct answer *given = exam->pairing.given[index];
    exam_add_text(exam, object, "expected", exam->right.at[index].numbers[0]);
    if (given) {
        exam_add_text(exam, object, "got", given->numbers[0]);
    }
}

const struct examiner walkout_examiner = {
    .example = "{\"input\": \"1\\n2 2\\n01\\n11\\n\", \"output\": \"11\\n\"}",
    .width = 1,
    .unit = "case",
    .solve = solve,
    .examine = examine,
    .add_json = add_json,
};
