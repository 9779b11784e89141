#include "diagnosis/slips.h"

#include <strings.h>

#define CONVINCING_DIGITS 24 /* so many are not found in order by chance */

static size_t count_missing(const struct exam *exam) {
    return exam->right.count - exam->pairing.paired;
}

static size_t count_surplus(const struct exam *exam) {
    return exam->pairing.printed.count - exam->pairing.paired;
}

static size_t first_missing(const struct exam *exam) {
    return pairing_first_missing(&exam->pairing, &exam->right);
}

static bool stops_early(const struct exam *exam) {
    return count_missing(exam) > 0 && first_missing(exam) == exam->pairing.paired;
}

/* The lines that are no answer, and the answers that have no case. */
static struct clutter all_extra_lines(const struct exam *exam) {
    const struct pairing *pairing = &exam->pairing;
    struct clutter extra = pairing->printed.extra_lines;
    size_t next = 0;
    for (size_t i = 0; count_surplus(exam) > 0 && i < pairing->printed.count; i++) {
        const struct answer *answer = &pairing->printed.at[i];
        if (answer == pairing->given[next]) {
            next++;
        } else {
            clutter_add(&extra, answer_text(answer), answer->line);
        }
    }
    return extra;
}

/* As in "Case 1:", with the answer on the next line. */
static bool has_labels_above(const struct exam *exam) {
    const struct clutter *extra = &exam->pairing.printed.extra_lines;
    return exam->examiner->most_lines == 0 && extra->count == exam->right.count &&
           count_surplus(exam) == 0 && span_length(extra->text) > strlen("case") &&
           strncasecmp(extra->text.start, "case", strlen("case")) == 0;
}

static void tell_of_layout(struct exam *exam, bool with_count) {
    const struct answers *printed = &exam->pairing.printed;
    const struct clutter *labels =
        has_labels_above(exam) ? &printed->extra_lines : &printed->labels;
    struct clutter extra = with_count ? all_extra_lines(exam) : printed->extra_lines;
    if (labels->count > 0) {
        exam_say(exam,
                 "Line %zu has \"%s\", but the contest wants the numbers alone, with no labels, "
                 "prompts or punctuation.",
                 labels->line, excerpt(labels->text).text);
    }
    /* After a crash, the other lines are most likely its message. */
    if (printed->errors.count > 0) {
        exam_say(exam, "Line %zu looks like an error message: \"%s\".", printed->errors.line,
                 excerpt(printed->errors.text).text);
    } else if (extra.count > 0 && !has_labels_above(exam)) {
        exam_say(exam, "Line %zu, \"%s\", does not belong in the output.", extra.line,
                 excerpt(extra.text).text);
        if (extra.count > 1) {
            exam_say(exam, "There are %zu such lines in all.", extra.count);
        }
        exam_say(exam, "Print nothing but the answers; debugging can go to stderr.");
    }
    if (printed->share_lines) {
        exam_say(exam, "It does not give each %s one line of its own.", exam->examiner->unit);
    }
}

/* Of neighbours with one answer, any could be the one that was left out. */
static size_t first_alike(const struct exam *exam, size_t index) {
    size_t first = index;
    while (first > 0 && answer_equals(&exam->right.at[first - 1], &exam->right.at[index])) {
        first--;
    }
    return first;
}

static bool all_missing_are_alike(const struct exam *exam, size_t first) {
    bool alike = true;
    for (size_t i = first; alike && i < exam->right.count; i++) {
        alike = exam->pairing.given[i] || answer_equals(&exam->right.at[i], &exam->right.at[first]);
    }
    return alike;
}

static void tell_of_missing(struct exam *exam) {
    const char *unit = exam->examiner->unit;
    size_t missing = count_missing(exam);
    if (missing == 0) {
        return;
    }
    size_t index = first_missing(exam);
    size_t alike = first_alike(exam, index);
    if (stops_early(exam)) {
        exam_say(exam, "It stops at %s %zu of %zu, and has no answer from there on.", unit,
                 index + 1, exam->right.count);
    } else if (missing > 1) {
        exam_say(exam, "It has no line for %zu of the %zu %ss. The first of those may be %s %zu.",
                 missing, exam->right.count, unit, unit, index + 1);
        if (all_missing_are_alike(exam, index)) {
            exam_say(exam, "Each of them has the answer %s.",
                     excerpt(answer_text(&exam->right.at[index])).text);
        }
    } else if (alike < index) {
        exam_say(exam,
                 "It has no line for one %s. That may be any from %s %zu to %s %zu, which have the "
                 "same answer.",
                 unit, unit, alike + 1, unit, index + 1);
    } else {
        exam_say(exam, "It has no line for %s %zu, which should be \"%s\".", unit, index + 1,
                 excerpt(answer_text(&exam->right.at[index])).text);
    }
}

void mention_slips(struct exam *exam, bool with_count) {
    const struct answers *printed = &exam->pairing.printed;
    size_t uncounted = with_count ? count_missing(exam) + count_surplus(exam) : 0;
    if (printed->count == 0 ||
        (uncounted + printed->labels.count + printed->extra_lines.count == 0 &&
         !printed->share_lines)) {
        return;
    }
    if (exam->pairing.equal < exam->pairing.paired || !with_count) {
        exam_say(exam, "There is more to mend.");
    }
    if (with_count) {
        tell_of_missing(exam);
    }
    tell_of_layout(exam, with_count);
}

/* Whether the surplus could as well be part of a wrong output that holds the right one by chance.
 */
static bool may_be_chance(const struct exam *exam) {
    return count_surplus(exam) > 0 && exam->key.length < exam->right.count + CONVINCING_DIGITS;
}

static const char *choose_slip(const struct exam *exam) {
    const struct answers *printed = &exam->pairing.printed;
    size_t most_lines = exam->examiner->most_lines;
    if (exam->pairing.equal < exam->pairing.paired) {
        return NULL;
    }
    if (printed->count == 0) {
        /* Where a case has several lines, none at all is what a search that fails would print. */
        bool is_silent = printed->extra_lines.count == printed->chatter && most_lines == 0;
        return is_silent || printed->errors.count > 0 ? STOPPED_EARLY : NULL;
    }
    if (count_missing(exam) > 0) {
        return stops_early(exam) ? STOPPED_EARLY : count_missing(exam) == 1 ? "missing_line" : NULL;
    }
    if (count_surplus(exam) > 0) {
        /* A longer answer may well hold the right one, and so may a much longer output. */
        bool is_other_answer =
            printed->count <= most_lines ||
            (most_lines == 0 && may_be_chance(exam) &&
             count_surplus(exam) > 4 * exam->right.count + 4 && printed->extra_lines.count == 0);
        return is_other_answer ? NULL : "extra_lines";
    }
    if (printed->labels.count > 0 || has_labels_above(exam)) {
        return LABELS;
    }
    return printed->extra_lines.count > 0 ? "extra_lines" : NULL;
}

bool blame_a_slip(struct exam *exam) {
    struct diagnosis *diagnosis = &exam->diagnosis;
    const struct answers *printed = &exam->pairing.printed;
    if (!(diagnosis->cause = choose_slip(exam))) {
        return false;
    }
    if (count_missing(exam) > 0) {
        diagnosis->blamed = exam->examiner->most_lines > 0 ? 1 : first_missing(exam) + 1;
    }
    if (printed->count == 0) {
        exam_say(exam,
                 printed->extra_lines.count > 0
                     ? "It printed no answer."
                     : "It printed nothing. It may have crashed, or it may use files in place "
                       "of stdin and stdout.");
    } else {
        exam_say(exam, may_be_chance(exam)       ? "The answers may be right, among other lines."
                       : count_missing(exam) > 0 ? "The answers that it printed are right."
                                                 : "The answers themselves are right.");
        tell_of_missing(exam);
    }
    tell_of_layout(exam, true);
    if (printed->count > 0 && stops_early(exam) && printed->errors.count == 0) {
        exam_say(exam, "It may have crashed or ended there, or the output may be cut off.");
    }
    return true;
}
