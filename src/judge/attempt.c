#include "judge/attempt.h"

#include <signal.h>
#include <stdio.h>

#include "contest/words.h"
#include "judge/program/errors.h"

void attempt_init(struct attempt *attempt, struct judge *judge, const struct cases *cases) {
    *attempt =
        (struct attempt){judge, cases, {.memory = &judge->memory}, {.memory = &judge->memory}};
    judge_contest(judge)->print_input(cases, &attempt->input);
    judge_contest(judge)->print_output(cases, &attempt->expected);
}

void attempt_finish(struct attempt *attempt) {
    buffer_clear(&attempt->input);
    buffer_clear(&attempt->expected);
}

static bool is_out_of_heap(const struct judge *judge, const struct run *run) {
    const struct language *language = program_language(judge->program);
    return language && language->out_of_heap && span_search(run_errors(run), language->out_of_heap);
}

static bool printed_right(const struct attempt *attempt, const struct run *run, bool finished) {
    struct span expected = buffer_span(&attempt->expected);
    if (!finished) {
        return starts_alike(expected, run_output(run));
    }
    return (attempt->judge->settings->exact ? span_equals : same_words)(expected, run_output(run));
}

struct outcome attempt_run(const struct attempt *attempt, struct resources resources) {
    const struct judge *judge = attempt->judge;
    const struct run *run = program_run(judge->program, buffer_span(&attempt->input), resources);
    struct limits allowed = judge_allowed(judge).limits;
    struct outcome outcome = {
        .end = run->end,
        .status = run->status,
        .out_of_heap = is_out_of_heap(judge, run),
        .had_too_many_threads = run->had_too_many_threads,
        .cpu = run->cpu,
        .memory = run->memory,
        .errors_written = run->errors_written,
    };
    bool too_large = run->memory > allowed.memory || outcome.out_of_heap;
    /* In a small container the kernel may end it before the supervisor does. */
    if (too_large && run->end == RUN_SIGNALLED && run->status == SIGKILL) {
        outcome.end = RUN_OUT_OF_MEMORY;
    }
    outcome.finished =
        (outcome.end == RUN_EXITED || outcome.end == RUN_SIGNALLED) && !outcome.out_of_heap;
    if (run->end >= RUN_NOT_STARTED) {
        outcome.verdict = VERDICT_NONE;
    } else if (outcome.finished && !run_succeeded(run)) {
        outcome.verdict = VERDICT_RUNTIME_ERROR;
    } else if (run->end == RUN_OUTPUT_LIMIT || !printed_right(attempt, run, outcome.finished)) {
        outcome.verdict = VERDICT_WRONG_ANSWER;
    } else if (too_large && outcome.end != RUN_OUT_OF_CPU) {
        outcome.verdict = VERDICT_MEMORY_LIMIT;
    } else if (run->cpu > allowed.cpu || !outcome.finished) {
        outcome.verdict = VERDICT_TIME_LIMIT;
    }
    return outcome;
}

static void replace(struct buffer *buffer, struct span text) {
    buffer_clear(buffer);
    buffer_append(buffer, text.start, span_length(text));
}

void attempt_keep(const struct attempt *attempt, struct outcome outcome) {
    struct failure *failure = &attempt->judge->failure;
    const struct run *run = attempt->judge->program->runner->run;
    failure->run.outcome = outcome;
    failure->files_left = run->files_left;
    failure->cases =
        contest_copy(judge_contest(attempt->judge), attempt->cases, &attempt->judge->memory);
    replace(&failure->input, buffer_span(&attempt->input));
    replace(&failure->expected, buffer_span(&attempt->expected));
    replace(&failure->got, run_output(run));
    buffer_clear(&failure->errors);
    errors_copy(run, &failure->errors);
}

enum cause find_cause(const struct judge *judge, const struct cases *cases, struct span input,
                      struct span output, struct buffer *detail) {
    struct memory memory = {0};
    struct diagnosis diagnosis = {judge_contest(judge), &memory, cases, input, .output = output};
    diagnose(&diagnosis);
    if (detail) {
        buffer_append_text(detail, buffer_span(&diagnosis.detail).start);
    }
    memory_release(&memory, NULL);
    return diagnosis.cause;
}

/* A run that was stopped is stopped soon after the limit this time, but not at it: an input that is
 * only just too slow would pass when its owner tried it. */
struct resources resources_to_repeat(const struct judge *judge, const struct outcome *outcome) {
    struct resources resources = {judge_allowed(judge).limits, judge->heap};
    struct limits *limits = &resources.limits;
    limits->cpu += limits->cpu / 4;
    limits->memory += limits->memory / 4;
    if (outcome->finished) {
        limits->cpu = 2 * outcome->cpu > limits->cpu ? 2 * outcome->cpu : limits->cpu;
        limits->memory = max_size(limits->memory, 2 * outcome->memory);
    }
    return resources;
}

void report_progress(const struct judge *judge, const char *format, ...) {
    if (judge->settings->show_progress) {
        char text[128];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        judge->settings->show_progress(text);
    }
}
