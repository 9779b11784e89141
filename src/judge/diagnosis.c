#include "judge/diagnosis.h"

#include <signal.h>
#include <stdio.h>

#include "judge/reference.h"

#define AMPLE_STACK GIB
#define REPEATS 5

struct phrase in_megabytes(size_t bytes) {
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%g MB", (double)divide_up(10 * bytes, MIB) / 10);
    return phrase;
}

struct phrase in_seconds(int64_t ns) {
    struct phrase phrase;
    int64_t milliseconds = (ns + NS_PER_MS - 1) / NS_PER_MS;
    snprintf(phrase.text, sizeof phrase.text, "%g s", (double)milliseconds / 1000);
    return phrase;
}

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

static void diagnose_answer(struct judge *judge) {
    struct failure *failure = &judge->failure;
    struct span got = buffer_span(&failure->got);
    if (failure->end == RUN_FLOODED) {
        buffer_printf(&failure->diagnosis, "It was stopped when it had printed more than %s.",
                      in_megabytes(MOST_OUTPUT).text);
    } else if (span_is_empty(span_skip(got, WHITE_SPACE))) {
        buffer_printf(&failure->diagnosis, "It printed nothing for this input.%s",
                      judge->coverage.tests[TEST_SMALL] == 1
                          ? " It has to read stdin, and write to stdout."
                          : "");
    } else if (same_words(buffer_span(&failure->expected), got)) {
        diagnose_spacing(failure);
    } else {
        struct call call;
        reference_init(&call, judge->puzzle, judge->input_settings, buffer_span(&failure->input));
        judge->puzzle->contest->diagnose(&call, got);
        struct span text = span_trim_end(buffer_span(&call.reply), " ");
        buffer_append(&failure->diagnosis, text.start, span_length(text));
        call_finish(&call);
    }
}

/* In how many of a few more runs on the failing input the program ends as it did. */
static size_t count_repeats(struct judge *judge, struct limits limits) {
    const struct failure *failure = &judge->failure;
    size_t repeats = 0;
    for (size_t i = 0; i < REPEATS; i++) {
        const struct run *run = runner_run(judge->runner, buffer_span(&failure->input), limits);
        repeats += run->end == failure->end && run->status == failure->status;
    }
    return repeats;
}

static bool only_lacks_stack(struct judge *judge) {
    struct limits ample = judge->settings.limits;
    ample.stack = AMPLE_STACK;
    ample.memory += AMPLE_STACK / 2;
    ample.cpu *= 2;
    for (size_t i = 0; i < REPEATS; i++) {
        if (runner_run(judge->runner, buffer_span(&judge->failure.input), ample)->end !=
            RUN_EXITED) {
            return false;
        }
    }
    return true;
}

static const char *usual_cause(int signal) {
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        return " Look for an index past the end of an array, or recursion that never ends.";
    case SIGFPE:
        return " Look for a division by zero.";
    case SIGABRT:
        return " Look for a failed assertion, an uncaught exception, or a write past the end of an "
               "array.";
    default:
        return "";
    }
}

static void diagnose_crash(struct judge *judge) {
    struct failure *failure = &judge->failure;
    struct buffer *out = &failure->diagnosis;
    if (failure->end == RUN_EXITED) {
        buffer_printf(out, "It exited with status %d, and not 0.", failure->status);
        if (same_words(buffer_span(&failure->expected), buffer_span(&failure->got))) {
            buffer_append_text(out, " Its output is right.");
        }
        return;
    }
    buffer_printf(out, "It was killed by signal %d (%s).", failure->status,
                  strsignal(failure->status));
    if (count_repeats(judge, judge->settings.limits) < REPEATS) {
        buffer_append_text(out, " That happens only in some runs on this input, so look for an "
                                "index past the end of an array, or a variable that is never set.");
    } else if (failure->status == SIGSEGV && only_lacks_stack(judge)) {
        buffer_printf(out,
                      " With a larger stack it is not, so it recurses too deeply for %s, or keeps "
                      "a large array in a function.",
                      in_megabytes(judge->settings.limits.stack).text);
    } else {
        buffer_append_text(out, usual_cause(failure->status));
    }
}

void diagnose_failure(struct judge *judge) {
    struct failure *failure = &judge->failure;
    struct limits limits = judge->settings.limits;
    if (judge->verdict == VERDICT_WRONG_ANSWER) {
        diagnose_answer(judge);
    } else if (judge->verdict == VERDICT_RUNTIME_ERROR) {
        diagnose_crash(judge);
    } else if (judge->verdict == VERDICT_MEMORY_LIMIT) {
        buffer_printf(&failure->diagnosis,
                      "It used more than %s of memory. That counts its runtime too: Java needs a "
                      "cap such as -Xmx32m, or a higher --memory-limit.",
                      in_megabytes(limits.memory).text);
    } else if (failure->end == RUN_OUT_OF_WALL_TIME) {
        buffer_printf(&failure->diagnosis,
                      "It had not ended after %s, and had used only %s of CPU, so it sleeps or "
                      "waits for something.",
                      in_seconds(wall_limit(limits)).text, in_seconds(failure->cpu).text);
    } else {
        buffer_printf(&failure->diagnosis,
                      "It used more than %s of CPU. That counts starting it too, and compiling if "
                      "the command does that. A slower language may need a higher --time-limit.",
                      in_seconds(limits.cpu).text);
    }
}
