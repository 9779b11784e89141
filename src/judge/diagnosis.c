#include "judge/diagnosis.h"

#include "judge/figures.h"
#include "judge/reference.h"

bool same_words(struct span a, struct span b) {
    for (;;) {
        struct span word = span_take_word(&a, WHITE_SPACE);
        if (!span_equals(word, span_take_word(&b, WHITE_SPACE))) {
            return false;
        }
        if (span_is_empty(word)) {
            return true;
        }
    }
}

bool same_lines(struct span a, struct span b) {
    while (!span_is_empty(a) || !span_is_empty(b)) {
        a = span_skip(a, WHITE_SPACE);
        b = span_skip(b, WHITE_SPACE);
        if (!same_words(span_cut(&a, '\n'), span_cut(&b, '\n'))) {
            return false;
        }
    }
    return true;
}

bool starts_alike(struct span whole, struct span start) {
    for (struct span word; !span_is_empty(word = span_take_word(&start, WHITE_SPACE));) {
        struct span right = span_take_word(&whole, WHITE_SPACE);
        if (word.end == start.end && span_length(right) > span_length(word)) {
            right.end = right.start + span_length(word);
        }
        if (!span_equals(word, right)) {
            return false;
        }
    }
    return true;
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

void diagnose_answer(struct judge *judge) {
    struct failure *failure = &judge->failure;
    struct span got = buffer_span(&failure->got);
    if (failure->run.outcome.end == RUN_FLOODED) {
        buffer_printf(&failure->diagnosis, "It was stopped when it had printed more than %s.",
                      in_megabytes(MOST_OUTPUT).text);
    } else if (span_is_empty(span_skip(got, WHITE_SPACE))) {
        buffer_printf(&failure->diagnosis, "It printed nothing for this input.%s",
                      failure->number == 1 ? " It has to read stdin, and write to stdout." : "");
    } else if (same_words(buffer_span(&failure->expected), got)) {
        diagnose_spacing(failure);
    } else {
        struct call call;
        reference_init(&call, judge->settings->puzzle, judge->settings->input,
                       buffer_span(&failure->input));
        judge_contest(judge)->diagnose(&call, got);
        struct span text = span_trim_end(buffer_span(&call.reply), " ");
        buffer_append(&failure->diagnosis, text.start, span_length(text));
        call_finish(&call);
    }
}
