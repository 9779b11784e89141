#include "judge/advice.h"

#include "judge/figures.h"

#define CLOSE_FACTOR 2 /* tuning can win about this much */

/* A command is given none of what its source would be. */
static void suggest_source(struct judge *judge) {
    const struct program *program = judge->program;
    struct buffer *out = &judge->failure.diagnosis;
    if (program->command && program->language) {
        buffer_printf(out,
                      " A command's runtime counts against the limits. Give the judge the source "
                      "file, and %s gets an allowance%s, as in a contest.",
                      program->language->name,
                      program->language->heap_factor ? " and a cap on its heap" : "");
    } else if (program->command && judge->verdict == VERDICT_TIME_LIMIT) {
        buffer_append_text(out, " If it was compiled without -O2, that alone can make it several "
                                "times slower. Give the judge the source file, and it is built as "
                                "in a contest.");
    }
}

/* Returns whether it did. */
static bool tell_of_time(struct judge *judge) {
    const struct record *slowest = &judge->coverage.slowest;
    int64_t allowed = judge_allowed(judge).limits.cpu;
    if (slowest->outcome.cpu <= allowed) {
        return false;
    }
    buffer_printf(
        &judge->failure.diagnosis, " At worst it needed %s of CPU for test %s, and may have %s.",
        in_seconds(slowest->outcome.cpu).text, slowest->test.text, in_seconds(allowed).text);
    return true;
}

static bool tell_of_memory(struct judge *judge) {
    const struct record *largest = &judge->coverage.largest;
    struct resources allowed = judge_allowed(judge);
    struct buffer *out = &judge->failure.diagnosis;
    if (judge->heap > allowed.heap) {
        buffer_printf(out, " It ran out of heap at %s, and may have %s.",
                      in_megabytes(judge->heap / 2).text, in_megabytes(allowed.heap).text);
        if (!judge->coverage.stopped.outcome.out_of_heap) {
            buffer_printf(out, " It went on with %s.", in_megabytes(judge->heap).text);
        }
        return true;
    }
    if (largest->outcome.memory <= allowed.limits.memory) {
        return false;
    }
    buffer_printf(out, " At worst it needed %s of memory for test %s, and may have %s.",
                  in_megabytes(largest->outcome.memory).text, largest->test.text,
                  in_megabytes(allowed.limits.memory).text);
    return true;
}

static void tell_of_stop(struct judge *judge) {
    const struct record *stopped = &judge->coverage.stopped;
    const struct outcome *outcome = &stopped->outcome;
    struct limits allowed = judge_allowed(judge).limits;
    struct buffer *out = &judge->failure.diagnosis;
    buffer_printf(out, " It had not finished test %s when ", stopped->test.text);
    if (outcome->out_of_heap) {
        buffer_printf(out, "a heap of %s was full.", in_megabytes(judge->heap).text);
    } else if (outcome->end == RUN_OUT_OF_MEMORY) {
        buffer_printf(out, "it was stopped at %s of memory, and it may have %s.",
                      in_megabytes(outcome->memory).text, in_megabytes(allowed.memory).text);
    } else if (outcome->end == RUN_IDLE) {
        buffer_printf(out, "it had used no CPU for %s, so it sleeps or waits for something.",
                      in_seconds(allowed.idle).text);
    } else {
        buffer_printf(out, "it was stopped after %s, and it may have %s of CPU.",
                      in_seconds(outcome->cpu).text, in_seconds(allowed.cpu).text);
    }
}

static void advise_on_time(struct judge *judge, bool finished_late) {
    const struct language *language = judge->program->language;
    const struct coverage *coverage = &judge->coverage;
    struct buffer *out = &judge->failure.diagnosis;
    if (!finished_late) {
        buffer_append_text(out,
                           " So a loop may never end, or its method takes far too many steps.");
    } else if (coverage->unfinished == 0 && judge_tests_missed(judge) == 0 &&
               coverage->slowest.outcome.cpu <= CLOSE_FACTOR * judge_allowed(judge).limits.cpu) {
        buffer_printf(out, " That time is close enough for tuning, or for a faster machine.%s%s",
                      language ? " " : "", language ? language->if_slow : "");
    } else if (language) {
        buffer_printf(out, " %s", language->if_far_too_slow);
    }
}

static void tell_of_coverage(struct judge *judge) {
    struct buffer *out = &judge->failure.diagnosis;
    size_t missed = judge_tests_missed(judge);
    size_t unfinished = judge->coverage.unfinished;
    if (unfinished > 1) {
        buffer_printf(out, " It left %zu tests unfinished in all.", unfinished);
    }
    if (missed > 0) {
        buffer_printf(out, " %zu of the named tests %s not run.", missed,
                      missed == 1 ? "was" : "were");
    }
}

/* The figures that follow are of the worst tests, which need not be the one that is shown. */
static void tell_of_input(struct judge *judge) {
    struct failure *failure = &judge->failure;
    const struct outcome *outcome = &failure->run.outcome;
    if (failure->input.length < failure->first_length) {
        buffer_printf(
            &failure->diagnosis,
            " The input that is shown is cut down from test %s, and is still over the limit.",
            failure->run.test.text);
    } else if (outcome->finished) {
        buffer_printf(&failure->diagnosis, " The first test over a limit, %s, took %s and %s.",
                      failure->run.test.text, in_seconds(outcome->cpu).text,
                      in_megabytes(outcome->memory).text);
    }
}

void advise_on_limits(struct judge *judge) {
    const struct coverage *coverage = &judge->coverage;
    const struct outcome *stopped = &coverage->stopped.outcome;
    const struct language *language = judge->program->language;
    struct buffer *out = &judge->failure.diagnosis;
    if (judge_answers_right(judge)) {
        buffer_printf(out, "All that it printed was right, on %zu finished test%s.",
                      coverage->finished, plural(coverage->finished));
    } else {
        buffer_append_text(out, "It finished no test.");
    }
    tell_of_input(judge);
    bool slow = tell_of_time(judge);
    bool large = tell_of_memory(judge);
    if (coverage->unfinished > 0) {
        tell_of_stop(judge);
    }
    if (slow || large) {
        suggest_source(judge);
    }
    if (slow || stopped->end == RUN_OUT_OF_CPU) {
        advise_on_time(judge, slow);
    }
    if (stopped->end == RUN_OUT_OF_MEMORY || stopped->out_of_heap) {
        buffer_append_text(out, " Look for a list or a queue that grows without end.");
    } else if (large && language) {
        buffer_printf(out, " %s", language->if_large);
    }
    tell_of_coverage(judge);
}
