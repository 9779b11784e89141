#include "judge/output.h"

#include "diagnosis/diagnosis.h"
#include "diagnosis/words.h"
#include "judge/figures.h"
#include "judge/reference.h"

const char *find_cause(const struct judge *judge, struct span input, struct span output,
                       struct buffer *detail) {
    struct call call;
    struct exam exam;
    reference_init(&call, judge->settings->puzzle, judge->settings->input, input);
    diagnose(&exam, judge_contest(judge)->examiner, &call, output);
    if (detail) {
        buffer_append_text(detail, buffer_span(&exam.diagnosis.detail).start);
    }
    call_finish(&call);
    return exam.diagnosis.cause;
}

static struct phrase name_next_byte(struct span rest) {
    struct phrase phrase = {"the end"};
    if (!span_is_empty(rest)) {
        const char *name = *rest.start == '\n'   ? "a line feed"
                           : *rest.start == '\r' ? "a carriage return"
                           : *rest.start == ' '  ? "a space"
                                                 : NULL;
        snprintf(phrase.text, sizeof phrase.text, name ? "%s" : "\"%s\"",
                 name ? name : excerpt((struct span){rest.start, rest.start + 1}).text);
    }
    return phrase;
}

static void diagnose_spacing(struct failure *failure) {
    struct span expected = buffer_span(&failure->expected);
    struct span got = buffer_span(&failure->got);
    size_t line = 1;
    for (; !span_is_empty(expected) && !span_is_empty(got) && *expected.start == *got.start;
         got.start++) {
        line += *expected.start++ == '\n';
    }
    buffer_printf(&failure->diagnosis,
                  "The words are right, but line %zu has %s where %s should be.", line,
                  name_next_byte(got).text, name_next_byte(expected).text);
}

/* Only --exact, or the judge's stopping it, makes an output wrong in a way that others cannot see.
 */
void diagnose_answer(struct judge *judge) {
    struct failure *failure = &judge->failure;
    struct span got = buffer_span(&failure->got);
    if (failure->run.outcome.end == RUN_FLOODED) {
        buffer_printf(&failure->diagnosis, "It was stopped when it had printed more than %s.",
                      in_megabytes(MOST_OUTPUT).text);
    } else if (same_words(buffer_span(&failure->expected), got)) {
        judge->cause = LINE_BREAKS;
        diagnose_spacing(failure);
    } else {
        find_cause(judge, buffer_span(&failure->input), got, &failure->diagnosis);
    }
    if (failure->run.outcome.end != RUN_FLOODED && !failure->run.outcome.finished) {
        buffer_append_text(&judge->warnings,
                           "It also had not finished this input at its limits.\n");
    }
    if (failure->needs_several_cases) {
        buffer_append_text(
            &judge->warnings,
            "It gets each of these cases right when that is the only one. Is something "
            "left over from the case before?\n");
    }
}
