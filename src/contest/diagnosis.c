#include "contest/diagnosis.h"

#include <stdio.h>

#include "contest/words.h"

const struct cause_name cause_names[CAUSES] = {
    [CAUSE_NONE] = {NULL, ""},
    [CAUSE_LINE_BREAKS] = {"line_breaks", "wrong line breaks"},
    [CAUSE_LABELS] = {"labels", "prints a prompt or labels"},
    [CAUSE_EXTRA_LINES] = {"extra_lines", "prints extra lines"},
    [CAUSE_MISSING_LINE] = {"missing_line", "leaves out a line"},
    [CAUSE_STOPPED_EARLY] = {"stopped_early", "stops early"},
    [CAUSE_OTHER_INPUT] = {"other_input", "answers another input"},
    [CAUSE_OVERFLOW] = {"overflow", "overflows"},
    [CAUSE_DECIMAL] = {"decimal", "prints in base ten"},
    [CAUSE_SWAPPED] = {"swapped", "prints the column first"},
    [CAUSE_ZERO_BASED] = {"zero_based", "counts squares from 0"},
    [CAUSE_ORDER] = {"order", "prints the moves out of order"},
    [CAUSE_WRONG_ANSWER] = {"wrong_answer", "a wrong result"},
};

void diagnosis_say(struct diagnosis *diagnosis, const char *format, ...) {
    char sentence[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    buffer_printf(&diagnosis->detail, "%s%s", diagnosis->detail.length > 0 ? " " : "", sentence);
}

/* Returns whether the output has just the right digits, which leaves only what is between them. */
static bool match_digits(struct diagnosis *diagnosis, struct span expected) {
    struct span output = diagnosis->output;
    const char *name = diagnosis->contest->answer_name;
    struct excerpt first = excerpt((struct span){expected.start, span_find(expected, '\n')});
    diagnosis->right = same_words(expected, output);
    if (diagnosis->right && same_lines(expected, output)) {
        diagnosis_say(diagnosis, "The output is right.");
    } else if (diagnosis->right) {
        diagnosis->cause = CAUSE_LINE_BREAKS;
        diagnosis_say(
            diagnosis,
            "The answers are right, but it does not give each %s one line of its own. That "
            "passes here, but many judges reject it.",
            name);
    } else if (same_but_for(expected, output, WHITE_SPACE)) {
        size_t words = count_words(expected);
        if (words == count_words(output)) {
            return false;
        }
        diagnosis->cause = CAUSE_LINE_BREAKS;
        diagnosis_say(diagnosis,
                      "The digits are right, but %s. The first line should be just \"%s\".",
                      words > count_words(output) ? "the numbers are run together"
                                                  : "there is white space within a number",
                      first.text);
    } else if (same_but_for(expected, output, WHITE_SPACE "[](){},;'\"")) {
        diagnosis->cause = CAUSE_LABELS;
        diagnosis_say(
            diagnosis,
            "The digits are right, but they stand among brackets or commas. The first line "
            "should be just \"%s\", and each %s should have a line.",
            first.text, name);
    }
    return diagnosis->right || diagnosis->cause;
}

/* How many answers are right when they are counted off from the top, with the expected ones from
 * `skipped` on moved up by one. */
static size_t count_right(const struct answers *printed, const struct answers *expected,
                          size_t skipped) {
    size_t count = 0;
    while (
        count < printed->count && count + (count >= skipped) < expected->count &&
        answer_equals(answer_at(printed, count), answer_at(expected, count + (count >= skipped)))) {
        count++;
    }
    return count;
}

static void report_extra_text(struct diagnosis *diagnosis, const struct answers *printed) {
    if (printed->labels.count > 0) {
        diagnosis_say(
            diagnosis,
            "Line %zu has \"%s\", but the contest wants the numbers alone, with no labels, "
            "prompts or punctuation.",
            printed->labels.line, excerpt(printed->labels.text).text);
    }
    const struct extra_text *other = &printed->other_lines;
    if (other->count > 0) {
        diagnosis_say(diagnosis, "Line %zu, \"%s\", does not belong in the output.", other->line,
                      excerpt(other->text).text);
    }
    if (other->count > 1) {
        diagnosis_say(diagnosis, "There are %zu such lines in all.", other->count);
    }
}

/* Any text has numbers in it, so a layout counts only if the output keeps to it. Every second line
 * is no pattern with one answer, and a program that labels its answers does so from the first. */
static bool follows_layout(enum layout layout, const struct readings *readings, size_t width) {
    const struct answers *printed = &readings->in[layout];
    if (layout == LAYOUT_ODD || layout == LAYOUT_EVEN) {
        return printed->count > 1 && readings->in[LAYOUT_BARE].count == 2 * printed->count;
    }
    return !(printed->labels.count > 0 && readings->starts_bare) &&
           (layout != LAYOUT_TOKEN_STREAM || readings->numbers % width == 0);
}

/* Returns whether in some layout the output has all the right answers, and no others. */
static bool match_layout(struct diagnosis *diagnosis, const struct readings *readings) {
    size_t count = diagnosis->expected.count;
    for (enum layout layout = 0; layout < LAYOUT_WITH_BLANKS; layout++) {
        const struct answers *printed = &readings->in[layout];
        if (printed->count == count &&
            follows_layout(layout, readings, diagnosis->contest->answer_width) &&
            count_right(printed, &diagnosis->expected, SIZE_MAX) == count) {
            const struct extra_text *other = &printed->other_lines;
            bool has_labels_above = other->count == count && other->text.end[-1] == ':';
            diagnosis->cause =
                printed->labels.count > 0 || has_labels_above ? CAUSE_LABELS : CAUSE_EXTRA_LINES;
            diagnosis_say(diagnosis, "The answers themselves are right.");
            report_extra_text(diagnosis, printed);
            return true;
        }
    }
    return false;
}

/* Pairing lines with cases */

#define MANY_WRONG 8
#define SHORT_RUN 3

static bool is_printed_at(const struct diagnosis *diagnosis, size_t line, size_t index) {
    return line < diagnosis->printed.count && answer_equals(answer_at(&diagnosis->printed, line),
                                                            answer_at(&diagnosis->expected, index));
}

/* If one line is left out and another is added, the right answers between them move by a line. Two
 * cases that differ within such a run are doubtful, and so is all of it. Among many wrong lines,
 * though, a short run comes about by chance. */
static void doubt_moved_runs(struct diagnosis *diagnosis, bool moved_up) {
    size_t count = diagnosis->expected.count;
    size_t by_chance = diagnosis->differing > MANY_WRONG ? SHORT_RUN : 1;
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        size_t differing = !is_printed_at(diagnosis, first, first);
        while (last + 1 < count && is_printed_at(diagnosis, last + !moved_up, last + moved_up)) {
            checkpoint();
            last++;
            differing += !is_printed_at(diagnosis, last, last);
        }
        if (differing > by_chance) {
            memset(diagnosis->is_surely_wrong + first, false, last + 1 - first);
        }
    }
}

/* Compares each line with the case in its place. Returns whether any case is surely wrong. A line
 * that is no answer need not be the case's own, if the line beside it could be that. */
static bool pair_in_order(struct diagnosis *diagnosis) {
    size_t count = diagnosis->expected.count;
    if (diagnosis->printed.count != count) {
        return false;
    }
    diagnosis->differing = 0;
    diagnosis->is_surely_wrong = memory_alloc(diagnosis->memory, count);
    for (size_t i = 0; i < count; i++) {
        checkpoint();
        const struct answer *line = answer_at(&diagnosis->printed, i);
        bool differs = !is_printed_at(diagnosis, i, i);
        bool is_answer =
            !span_is_empty(line->numbers[0]) && diagnosis->contest->could_be_answer(line);
        bool is_beside = is_printed_at(diagnosis, i - 1, i) || is_printed_at(diagnosis, i + 1, i);
        diagnosis->differing += differs;
        diagnosis->is_surely_wrong[i] = differs && (is_answer || !is_beside);
    }
    doubt_moved_runs(diagnosis, true);
    doubt_moved_runs(diagnosis, false);
    return memchr(diagnosis->is_surely_wrong, true, count);
}

/* Settles which lines are the program's answers, without looking at what they should be. */
static void choose_answers(struct diagnosis *diagnosis, const struct readings *readings) {
    const struct answers *in = readings->in;
    size_t count = diagnosis->expected.count;
    diagnosis->printed = in[LAYOUT_BARE];
    diagnosis->is_unambiguous = true;
    if (readings->lines > 0 && readings->is_uniform) {
        diagnosis->printed = in[LAYOUT_AFTER_TEXT];
    } else if (readings->lines == 1 && in[LAYOUT_TOKEN_STREAM].labels.count == 0 &&
               readings->numbers % diagnosis->contest->answer_width == 0 &&
               in[LAYOUT_BARE].count == 0) {
        diagnosis->printed = in[LAYOUT_TOKEN_STREAM];
    } else if (diagnosis->cases->count == count && in[LAYOUT_WITH_BLANKS].count == count &&
               in[LAYOUT_BARE].other_lines.count == 0) {
        diagnosis->printed = in[LAYOUT_WITH_BLANKS];
    } else {
        diagnosis->is_unambiguous = !readings->has_other_candidates;
    }
}

/* Where each case has a line, one that is not a well-formed answer counts only if it surely stands
 * in place of an answer. Returns whether such lines had made up the count. */
static bool drop_malformed_lines(struct diagnosis *diagnosis, const struct readings *readings) {
    size_t count = diagnosis->expected.count;
    bool made_up = diagnosis->printed.count == count;
    diagnosis->numbers = diagnosis->printed;
    if (diagnosis->cases->count != count || pair_in_order(diagnosis) ||
        (readings->in[LAYOUT_BARE].count == 0 && diagnosis->printed.count > 0)) {
        return false; /* the last is so if the answers have labels, or share a line */
    }
    diagnosis->printed = readings->in[LAYOUT_PLAUSIBLE];
    pair_in_order(diagnosis);
    return made_up;
}

/* Returns whether the output is the right one without its end, or without one line. If other lines
 * have `made_up` the count, the program did not stop. */
static bool match_lost_lines(struct diagnosis *diagnosis, bool made_up) {
    const struct answers *printed = &diagnosis->printed;
    const struct answers *expected = &diagnosis->expected;
    const char *name = diagnosis->contest->answer_name;
    size_t last = count_right(printed, expected, SIZE_MAX);
    if (printed->count == 0 || printed->count >= expected->count) {
        return false;
    }
    if (last == printed->count && !made_up) {
        diagnosis->cause = CAUSE_STOPPED_EARLY;
        diagnosis->blamed = min_size(last + 1, diagnosis->cases->count);
        diagnosis_say(
            diagnosis,
            "The answers that it printed are right. It stops at %s %zu of %zu, and has no "
            "answer from there on.",
            name, last + 1, expected->count);
        return true;
    }
    if (printed->count + 1 < expected->count || (printed->other_lines.count > 0 && !made_up) ||
        count_right(printed, expected, last) < printed->count) {
        return false;
    }
    size_t first = last;
    while (first > 0 && answer_equals(answer_at(expected, first - 1), answer_at(expected, last))) {
        first--;
    }
    diagnosis->cause = CAUSE_MISSING_LINE;
    diagnosis->blamed = first < last ? 0 : min_size(last + 1, diagnosis->cases->count);
    struct excerpt missing = excerpt(answer_text(answer_at(expected, last)));
    diagnosis_say(diagnosis, "The answers that it printed are right.");
    if (first < last) {
        diagnosis_say(diagnosis,
                      "It has no line for one of %ss %zu to %zu, which all have the answer \"%s\".",
                      name, first + 1, last + 1, missing.text);
    } else {
        diagnosis_say(diagnosis, "It has no line for %s %zu, which should be \"%s\".", name,
                      last + 1, missing.text);
    }
    return true;
}

/* An output that is pasted from a terminal starts with what was typed. Returns the line on which
 * the rest starts. A grid of one row, with no sizes before it, could as well be meant as its own
 * answer. */
static size_t skip_echoed_input(struct diagnosis *diagnosis, struct span expected) {
    struct span copy = echoed_prefix(diagnosis->output, diagnosis->input);
    if (span_is_empty(copy) || count_words(diagnosis->input) <= count_words(expected)) {
        return 1;
    }
    size_t line = 1;
    for (; !span_is_empty(copy); line++) {
        checkpoint();
        span_cut(&copy, '\n');
        span_cut(&diagnosis->output, '\n');
    }
    return line;
}

void diagnose(struct diagnosis *diagnosis) {
    const struct contest *contest = diagnosis->contest;
    struct buffer text = {.memory = diagnosis->memory};
    diagnosis->detail = text;
    contest->print_output(diagnosis->cases, &text);
    struct span expected = buffer_span(&text);
    if (match_digits(diagnosis, expected)) {
        return;
    }
    struct readings readings;
    answers_read(&readings, contest, diagnosis->memory, expected, 1, SIZE_MAX);
    diagnosis->expected = readings.in[LAYOUT_BARE];
    size_t first_line = skip_echoed_input(diagnosis, expected);
    if (first_line > 1 && span_is_empty(span_skip(diagnosis->output, WHITE_SPACE))) {
        diagnosis->cause = CAUSE_WRONG_ANSWER;
        diagnosis_say(diagnosis, "This is a copy of the input, and has no answer in it.");
        return;
    }
    if (first_line > 1) {
        diagnosis_say(diagnosis,
                      "The output has a copy of the input, in which no answer is looked for.");
    }
    answers_read(&readings, contest, diagnosis->memory, diagnosis->output, first_line,
                 diagnosis->expected.count + MAX_SURPLUS);
    if (match_layout(diagnosis, &readings)) {
        return;
    }
    choose_answers(diagnosis, &readings);
    bool made_up = drop_malformed_lines(diagnosis, &readings);
    if (!match_lost_lines(diagnosis, made_up)) {
        diagnosis->cause = CAUSE_WRONG_ANSWER;
        contest->find_mistake(diagnosis);
    }
    report_extra_text(diagnosis, &diagnosis->printed);
}
