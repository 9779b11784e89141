#include "diagnosis/diagnosis.h"

#include "diagnosis/slips.h"
#include "diagnosis/words.h"

static bool is_natural_count(const struct exam *exam, size_t count) {
    size_t most = exam->examiner->most_lines;
    return most > 0 ? count <= most : count == exam->right.count;
}

/* Among many numbers some are right by chance, so a surplus counts against a reading. */
static ptrdiff_t fit_of(const struct exam *exam, const struct pairing *pairing) {
    size_t count = pairing->printed.count;
    size_t surplus = min_size(count - pairing->paired, exam->right.count);
    size_t bonus = is_natural_count(exam, count) ? 3 : 0;
    return (ptrdiff_t)(2 * pairing->equal + bonus) - (ptrdiff_t)surplus;
}

static void drop_empty_end(const struct exam *exam, struct answers *answers) {
    while (answers->count > exam->right.count &&
           span_is_empty(answers->at[answers->count - 1].numbers[0])) {
        answers->count--;
    }
}

/* Any text has numbers in it, so a reading that passes over text needs some evidence. A program
 * labels most of its answers, or prompts before the first; and they are about right, or as many as
 * they should be. */
static bool is_credible(const struct exam *exam, const struct pairing *pairing,
                        enum layout layout) {
    const struct answers *printed = &pairing->printed;
    const struct clutter *labels = &printed->labels;
    bool is_natural = is_natural_count(exam, printed->count);
    if (printed->count == 0) {
        return false;
    }
    if (layout >= LAYOUT_ANY_TEXT) {
        return exam->examiner->most_lines == 0 && printed->errors.count == 0 && is_natural;
    }
    bool is_regular = 2 * labels->count > printed->count || labels->line == printed->at[0].line;
    return labels->count == 0 ||
           (is_regular && (is_natural || 2 * pairing->equal > pairing->paired));
}

/* Of equal fits the plainest layout wins. If none is credible, the bare one stays. */
static void choose_layout(struct exam *exam) {
    ptrdiff_t best = PTRDIFF_MIN;
    for (enum layout layout = 0; layout < LAYOUTS; layout++) {
        struct pairing pairing = {0};
        answers_read(&pairing.printed, exam->memory, exam->output, exam->echoed,
                     exam->examiner->width, layout);
        drop_empty_end(exam, &pairing.printed);
        pairing_make(&pairing, exam->memory, &exam->right);
        ptrdiff_t fit = is_credible(exam, &pairing, layout) ? fit_of(exam, &pairing) : PTRDIFF_MIN;
        if (layout == LAYOUT_BARE || fit > best) {
            pairing_finish(&exam->pairing, exam->memory);
            exam->pairing = pairing;
            best = fit;
        } else {
            pairing_finish(&pairing, exam->memory);
        }
    }
}

/* Returns whether the output has just the right digits, which leaves only what is between them. */
static bool tell_of_spacing(struct exam *exam) {
    struct diagnosis *diagnosis = &exam->diagnosis;
    struct span key = buffer_span(&exam->key);
    const char *unit = exam->examiner->unit;
    struct span first_line = {key.start, span_find(key, '\n')};
    size_t words = count_words(key);
    diagnosis->right = same_words(key, exam->output);
    if (diagnosis->right && same_lines(key, exam->output)) {
        exam_say(exam, "The output is right.");
    } else if (diagnosis->right) {
        diagnosis->cause = LINE_BREAKS;
        exam_say(exam,
                 "The answers are right, but it does not give each %s one line of its own. That "
                 "passes here, but many judges reject it.",
                 unit);
    } else if (same_but_for(key, exam->output, WHITE_SPACE) && words != count_words(exam->output)) {
        diagnosis->cause = LINE_BREAKS;
        exam_say(exam,
                 "The digits are right, but %s. The first line should be just \"%s\", and each %s "
                 "should end with a line break.",
                 words > count_words(exam->output) ? "the numbers are run together"
                                                   : "there is white space within a number",
                 excerpt(first_line).text, unit);
    } else if (!same_but_for(key, exam->output, WHITE_SPACE) &&
               same_but_for(key, exam->output, WHITE_SPACE "[](){},;'\"")) {
        diagnosis->cause = LABELS;
        exam_say(
            exam,
            "The digits are right, but they stand among brackets or commas, as when a list is "
            "printed whole. The first line should be just \"%s\", and each %s should have a line.",
            excerpt(first_line).text, unit);
    }
    return diagnosis->right || diagnosis->cause;
}

/* A program that dies with its output half written can stop within a number. */
static struct span without_cut_word(struct span key, struct span output) {
    struct span whole = span_trim_end(output, "0123456789");
    size_t words = count_words(output);
    if (whole.end == output.end || words < 2 || words >= count_words(key) ||
        !starts_alike(key, output)) {
        return output;
    }
    struct span right = span_of("");
    for (size_t i = 0; i < words; i++) {
        right = span_take_word(&key, WHITE_SPACE);
    }
    return span_length(right) > (size_t)(output.end - whole.end) ? whole : output;
}

bool diagnose(struct exam *exam, const struct examiner *examiner, struct call *call,
              struct span output) {
    struct memory *memory = &call->memory;
    *exam = (struct exam){examiner, memory, output, .key = {.memory = memory},
                          .diagnosis.detail = {.memory = memory}};
    struct span echo = through_copy(output, buffer_span(&call->body));
    size_t copied_words = span_is_empty(echo) ? 0 : count_words(buffer_span(&call->body));
    if (!examiner->solve(call, exam)) {
        return false;
    }
    answers_read(&exam->right, memory, buffer_span(&exam->key), 0, examiner->width, LAYOUT_BARE);
    if (tell_of_spacing(exam)) {
        return true;
    }
    exam->output = without_cut_word(buffer_span(&exam->key), output);
    /* A grid of one row, with no sizes before it, could as well be meant as its own answer. */
    if (copied_words > count_words(buffer_span(&exam->key))) {
        exam->echoed = span_length(echo);
        exam_say(exam, "The output has a copy of the input, in which no answer is looked for.");
    }
    choose_layout(exam);
    if (!blame_a_slip(exam)) {
        bool count_is_told = examiner->examine(exam);
        mention_slips(exam, !count_is_told);
    }
    return true;
}
