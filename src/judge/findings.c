#include "judge/findings.h"

#include <signal.h>

#include "contest/words.h"
#include "judge/attempt.h"
#include "judge/program/errors.h"
#include "judge/report.h"
#include "judge/sanitizers.h"

#define AMPLE_STACK GIB
#define REPEATS 5
#define MUCH_ON_STDERR MIB

/* Limits */

static void report_time(struct judge *judge) {
    const struct record *slowest = &judge->coverage.slowest;
    int64_t allowed = judge_allowed(judge).limits.cpu;
    if (slowest->outcome.cpu > allowed) {
        buffer_printf(&judge->failure.diagnosis,
                      " At worst it needed %s of CPU for test %s, and the limit is %s.",
                      in_seconds(slowest->outcome.cpu).text, slowest->test.text,
                      in_seconds(allowed).text);
    }
}

static void report_memory(struct judge *judge) {
    const struct record *largest = &judge->coverage.largest;
    struct resources allowed = judge_allowed(judge);
    struct buffer *out = &judge->failure.diagnosis;
    if (judge->heap > allowed.heap) {
        buffer_printf(out, " It ran out of heap at %s, and the limit is %s.",
                      in_megabytes(judge->heap / 2).text, in_megabytes(allowed.heap).text);
        if (!judge->coverage.stopped.outcome.out_of_heap) {
            buffer_printf(out, " It was run again with %s.", in_megabytes(judge->heap).text);
        }
    } else if (largest->outcome.memory > allowed.limits.memory) {
        buffer_printf(out, " At worst it needed %s of memory for test %s, and the limit is %s.",
                      in_megabytes(largest->outcome.memory).text, largest->test.text,
                      in_megabytes(allowed.limits.memory).text);
    }
}

static void report_stop(struct judge *judge) {
    const struct record *stopped = &judge->coverage.stopped;
    const struct outcome *outcome = &stopped->outcome;
    struct limits allowed = judge_allowed(judge).limits;
    struct buffer *out = &judge->failure.diagnosis;
    buffer_printf(out, " It had not finished test %s when ", stopped->test.text);
    if (outcome->out_of_heap) {
        buffer_printf(out, "a heap of %s was full.", in_megabytes(judge->heap).text);
    } else if (outcome->end == RUN_OUT_OF_MEMORY) {
        buffer_printf(out, "it was stopped at %s of memory, and the limit is %s.",
                      in_megabytes(outcome->memory).text, in_megabytes(allowed.memory).text);
    } else if (outcome->end == RUN_IDLE) {
        buffer_printf(out, "it had used no CPU for %s, so it sleeps or waits for something.",
                      in_seconds(allowed.idle).text);
    } else {
        buffer_printf(out, "it was stopped after %s, and the limit is %s of CPU.",
                      in_seconds(outcome->cpu).text, in_seconds(allowed.cpu).text);
    }
}

static void report_coverage(struct judge *judge) {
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
static void report_input(struct judge *judge) {
    struct failure *failure = &judge->failure;
    const struct outcome *outcome = &failure->run.outcome;
    if (failure->input.length < failure->first_length) {
        buffer_printf(
            &failure->diagnosis,
            " The input that is shown is shrunk from test %s, and is still over the limit.",
            failure->run.test.text);
    } else if (outcome->finished) {
        buffer_printf(&failure->diagnosis, " The first test over a limit, %s, took %s and %s.",
                      failure->run.test.text, in_seconds(outcome->cpu).text,
                      in_megabytes(outcome->memory).text);
    }
}

static void report_stderr(struct judge *judge) {
    const struct record *max = &judge->failure.run;
    const struct record *others[] = {&judge->coverage.slowest, &judge->coverage.stopped};
    for (size_t i = 0; i < ARRAY_SIZE(others); i++) {
        max = others[i]->outcome.errors_written > max->outcome.errors_written ? others[i] : max;
    }
    if (max->outcome.errors_written >= MUCH_ON_STDERR) {
        buffer_printf(&judge->failure.diagnosis, " In test %s it wrote %s to stderr.",
                      max->test.text, in_megabytes(max->outcome.errors_written).text);
        phrase_add(&judge->failure.summary, "writes much to stderr", true, "");
    }
}

static void report_limits(struct judge *judge) {
    const struct coverage *coverage = &judge->coverage;
    const struct program *program = judge->program;
    struct buffer *out = &judge->failure.diagnosis;
    if (judge_answers_right(judge)) {
        buffer_printf(out, "All that it printed was right, on %zu finished test%s.",
                      coverage->finished, plural(coverage->finished));
    } else {
        buffer_append_text(out, "It finished no test.");
    }
    report_input(judge);
    report_time(judge);
    report_memory(judge);
    if (coverage->unfinished > 0) {
        report_stop(judge);
    }
    report_stderr(judge);
    report_coverage(judge);
    if (program->command && program->language) {
        buffer_printf(out,
                      " A command gets no allowance for its runtime, as a %s source file does.",
                      program->language->name);
    }
}

/* Wrong answers */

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

static void report_spacing(struct failure *failure) {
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

static bool has_line(struct span text, struct span line) {
    while (!span_is_empty(text)) {
        if (span_equals(span_cut(&text, '\n'), line)) {
            return true;
        }
    }
    return false;
}

/* Whether on the first few tests it prints no line that it did not print on the failing input. Then
 * nothing in that input's right answer is to the point. */
static bool ignores_its_input(struct judge *judge) {
    const struct contest *contest = judge_contest(judge);
    struct memory memory = {0};
    void *plan = contest->plan(&memory, judge->settings->seed);
    bool is_same = judge->failure.got.length > 0;
    for (size_t i = 0; is_same && i < REPEATS; i++) {
        struct buffer input = {.memory = &memory};
        struct test test = contest_named_test(contest, plan, i, &memory);
        contest->print_input(&test.cases, &input);
        const struct run *run =
            program_run(judge->program, buffer_span(&input), judge_allowed(judge));
        is_same = run_succeeded(run) && run->output_length > 0;
        for (struct span rest = run_output(run); is_same && !span_is_empty(rest);) {
            is_same = has_line(buffer_span(&judge->failure.got), span_cut(&rest, '\n'));
        }
    }
    memory_release(&memory, NULL);
    return is_same;
}

/* Only --exact, or the judge's stopping it, makes an output wrong in a way that others cannot
 * see. */
static void report_output(struct judge *judge) {
    struct failure *failure = &judge->failure;
    struct span got = buffer_span(&failure->got);
    if (failure->run.outcome.end == RUN_OUTPUT_LIMIT) {
        buffer_printf(&failure->diagnosis, "It was stopped when it had printed more than %s.",
                      in_megabytes(MAX_OUTPUT).text);
    } else if (same_words(buffer_span(&failure->expected), got)) {
        judge->cause = CAUSE_LINE_BREAKS;
        report_spacing(failure);
    } else if (judge->cause == CAUSE_WRONG_ANSWER && ignores_its_input(judge)) {
        buffer_printf(
            &failure->diagnosis,
            "What it prints does not change with the input. On each of the first %d tests it "
            "printed nothing but \"%s\".",
            REPEATS, excerpt(span_trim(got, WHITE_SPACE)).text);
    } else {
        find_cause(judge, &failure->cases, buffer_span(&failure->input), got, &failure->diagnosis);
    }
    if (failure->run.outcome.end != RUN_OUTPUT_LIMIT && !failure->run.outcome.finished) {
        buffer_append_text(&judge->warnings,
                           "It also had not finished this input at its limits.\n");
    }
    if (failure->needs_several_cases) {
        buffer_append_text(&judge->warnings,
                           "It gets each of these cases right when that is the only one.\n");
    }
}

/* Crashes */

/* Whether a few more runs on the failing input all end so. */
static bool always_ends(struct judge *judge, struct resources resources, enum run_end end,
                        int status) {
    for (size_t i = 0; i < REPEATS; i++) {
        const struct run *run =
            program_run(judge->program, buffer_span(&judge->failure.input), resources);
        if (run->end != end || run->status != status) {
            return false;
        }
    }
    return true;
}

static bool succeeds_with_ample_stack(struct judge *judge) {
    struct resources ample = resources_to_repeat(judge, &judge->failure.run.outcome);
    ample.limits.stack = min_size(AMPLE_STACK, judge->program->runner->max_stack);
    ample.limits.memory += AMPLE_STACK / 2;
    ample.limits.cpu *= 2;
    return always_ends(judge, ample, RUN_EXITED, 0);
}

static void report_end(struct failure *failure) {
    int status = failure->run.outcome.status;
    if (failure->run.outcome.end == RUN_SIGNALLED) {
        buffer_printf(&failure->diagnosis, "It was killed by signal %d (%s).", status,
                      strsignal(status));
        phrase_add(&failure->summary, strsignal(status), true, "");
    } else {
        buffer_printf(&failure->diagnosis, "It exited with status %d, and not 0.", status);
        snprintf(failure->summary.text, sizeof failure->summary.text, "exit status %d", status);
    }
    if (failure->run.outcome.end == RUN_SIGNALLED && status == SIGXFSZ) {
        buffer_printf(&failure->diagnosis, " A confined program may write %s to files.",
                      in_megabytes(MAX_BYTES_WRITTEN).text);
    }
    if (failure->run.outcome.had_too_many_threads) {
        buffer_printf(&failure->diagnosis, " A confined program may have %d threads at a time.",
                      MAX_THREADS);
    }
    if (same_words(buffer_span(&failure->expected), buffer_span(&failure->got))) {
        buffer_append_text(&failure->diagnosis, " Its output is right.");
    }
}

/* The experiments are whether it always ends so, and whether more stack saves it. An error that the
 * sanitizers find comes first, as a larger stack can hide that by luck. */
static void investigate_crash(struct judge *judge) {
    struct failure *failure = &judge->failure;
    const struct outcome *outcome = &failure->run.outcome;
    const char *error = judge->fault.error.text;
    report_progress(judge, "Investigating the crash");
    if (!always_ends(judge, resources_to_repeat(judge, outcome), outcome->end, outcome->status)) {
        buffer_append_text(&failure->diagnosis, " That happens only in some runs on this input.");
    } else if ((!*error || strcmp(error, "stack-overflow") == 0) &&
               succeeds_with_ample_stack(judge)) {
        buffer_printf(
            &failure->diagnosis,
            " With a far larger stack it runs to its end, so it recurses too deeply for %s, "
            "or keeps a large array in a function.",
            in_megabytes(judge->settings->limits.stack).text);
        failure->summary = (struct phrase){"needs more stack"};
        rerun_failure_with_sanitizers(judge, true);
    }
}

/* A thread can die of one while the program goes on, so this is for any verdict. */
static void report_exception(struct judge *judge) {
    const struct program *program = judge->program;
    struct failure *failure = &judge->failure;
    struct span errors = buffer_span(&failure->errors);
    struct span message =
        program->language ? errors_find_message(errors, &program->language->trace) : span_of("");
    if (span_is_empty(message)) {
        return;
    }
    buffer_append_text(&failure->diagnosis, " Its stderr has \"");
    append_shown(&failure->diagnosis,
                 (struct span){message.start, message.start + min_size(span_length(message), 200)},
                 "");
    buffer_append_text(&failure->diagnosis, "\"");
    judge->fault.line =
        program->command ? 0
                         : errors_find_line(errors, &program->language->trace, program->names.file);
    buffer_printf(&failure->diagnosis, judge->fault.line ? ", from %s:%zu." : ".",
                  program_title(program).text, judge->fault.line);
    failure->summary = (struct phrase){""};
    phrase_add(&failure->summary, excerpt(message).text, true, "");
}

void write_findings(struct judge *judge) {
    struct failure *failure = &judge->failure;
    bool has_crashed = judge->verdict == VERDICT_RUNTIME_ERROR;
    if (has_crashed) {
        report_end(failure);
    } else {
        if (is_limit(judge->verdict)) {
            report_limits(judge);
        } else {
            report_output(judge);
        }
    }
    report_exception(judge);
    if (!is_limit(judge->verdict) || !failure->run.outcome.finished) {
        rerun_failure_with_sanitizers(judge, false);
    }
    if (has_crashed) {
        investigate_crash(judge);
    }
    if (*judge->fault.error.text) {
        buffer_printf(has_crashed ? &failure->diagnosis : &judge->warnings,
                      has_crashed ? " The sanitizers stop it at %s:%zu: %s."
                                  : "On this input the sanitizers stop it at %s:%zu: %s.\n",
                      program_title(judge->program).text, judge->fault.line,
                      judge->fault.error.text);
    }
    if (*failure->files_left.text) {
        buffer_append_text(&failure->diagnosis, " It left in its folder: ");
        append_shown(&failure->diagnosis, span_of(failure->files_left.text), "");
        buffer_append_text(&failure->diagnosis, ".");
    }
    if (has_crashed && !judge->program->command && judge->program->runner->confines) {
        buffer_append_text(
            &failure->diagnosis,
            " It ran confined, so it could not start a process, share memory, use the network, or "
            "use files outside its own folder, as tmpfile() does; --unconfined allows those.");
    }
}
