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

/* Text that is no number passes for an answer only if each case then has just one. */
static bool is_possible(const struct exam *exam, struct answers *answers, enum layout layout) {
    if (layout < LAYOUT_ANY_TEXT) {
        return answers->count > 0;
    }
    while (answers->count > exam->right.count &&
           span_is_empty(answers->at[answers->count - 1].numbers[0])) {
        answers->count--;
    }
    return exam->examiner->most_lines == 0 && answers->errors.count == 0 &&
           answers->count == exam->right.count;
}

/* Of equal fits the plainest layout wins. If none is possible, the bare one stays. */
static bool choose_layout(struct exam *exam) {
    ptrdiff_t best = PTRDIFF_MIN;
    for (enum layout layout = 0; layout < LAYOUTS; layout++) {
        struct pairing pairing = {0};
        if (!answers_read(&pairing.printed, exam->memory, exam->output, exam->examiner->width,
                          layout)) {
            return false;
        }
        bool possible = is_possible(exam, &pairing.printed, layout);
        if (!pairing_make(&pairing, exam->memory, &exam->right)) {
            return false;
        }
        ptrdiff_t fit = possible ? fit_of(exam, &pairing) : PTRDIFF_MIN;
        if (layout == LAYOUT_BARE || fit > best) {
            pairing_finish(&exam->pairing, exam->memory);
            exam->pairing = pairing;
            best = fit;
        } else {
            pairing_finish(&pairing, exam->memory);
        }
    }
    return true;
}

/* Returns whether the output has just the right digits, which leaves only its white space. */
static bool tell_of_spacing(struct exam *exam) {
    struct diagnosis *diagnosis = &exam->diagnosis;
    struct span key = buffer_span(&exam->key);
    const char *unit = exam->examiner->unit;
    diagnosis->right = same_words(key, exam->output);
    if (diagnosis->right && same_lines(key, exam->output)) {
        exam_say(exam, "The output is right.");
    } else if (diagnosis->right) {
        diagnosis->cause = LINE_BREAKS;
        exam_say(exam,
                 "The answers are right, but it does not give each %s one line of its own. That "
                 "passes here, but many judges reject it.",
                 unit);
    } else if (same_but_for_spaces(key, exam->output) &&
               count_words(key) != count_words(exam->output)) {
        diagnosis->cause = LINE_BREAKS;
        exam_say(exam,
                 "The digits are right, but %s. The first line should be just \"%s\", and each %s "
                 "should end with a line break.",
                 count_words(key) > count_words(exam->output)
                     ? "the numbers are run together"
                     : "there is white space within a number",
                 excerpt(span_cut(&key, '\n')).text, unit);
    }
    return diagnosis->right || diagnosis->cause;
}

bool diagnose(struct exam *exam, const struct examiner *examiner, struct call *call,
              struct span output) {
    struct memory *memory = &call->memory;
    *exam = (struct exam){examiner, memory, output, .key = {.memory = memory},
                          .diagnosis.detail = {.memory = memory}};
    if (!examiner->solve(call, exam) || !answers_read(&exam->right, memory, buffer_span(&exam->key),
                                                      examiner->width, LAYOUT_BARE)) {
        return false;
    }
    if (!tell_of_spacing(exam) && choose_layout(exam) && !blame_a_slip(exam)) {
        bool count_is_told = examiner->examine(exam);
        mention_slips(exam, !count_is_told);
    }
    return memory->failure == MEMORY_OK && !should_stop();
}
