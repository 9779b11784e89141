#include "judge/sanitizers.h"

#include <signal.h>

#include "judge/attempt.h"
#include "judge/program/errors.h"

#define AMPLE_STACK (512 * MIB)
#define AMPLE_MEMORY (2 * GIB)

/* No contest minds a leak. An abort gets a stack trace, which places a failed assertion. */
static const struct command_line run_sanitized = {
    "env ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1 "
    "UBSAN_OPTIONS=print_stacktrace=1 ../sanitized"};

/* Where a report says what went wrong, the most telling first. */
static const struct {
    const char *opening, *meaning;
} reports[] = {
    {": runtime error: ", ""},
    {"Assertion '", "the C++ library's check fails, as for a bad index or an empty queue: "},
    {"Assertion `", "an assertion fails: "},
    {"terminate called after throwing an instance of '", "nothing catches "},
    {"ERROR: AddressSanitizer: ", ""},
};

static bool build(struct judge *judge) {
    const struct language *language = program_language(judge->program);
    if (!language || !language->build_sanitized) {
        return false;
    }
    if (judge->sanitized_build == BUILD_UNTRIED) {
        report_progress(judge, "Building with the sanitizers");
        bool built = run_succeeded(program_build(judge->program, language->build_sanitized));
        judge->sanitized_build = built ? BUILD_MADE : BUILD_FAILED;
        if (!built) {
            buffer_append_text(&judge->warnings,
                               "It could not be built with -fsanitize=address,undefined, so it was "
                               "not checked for indexes out of bounds.\n");
        }
    }
    return judge->sanitized_build == BUILD_MADE;
}

static struct span up_to(struct span text, const char *end) {
    const char *at = span_search(text, end);
    return (struct span){text.start, at ? at : text.end};
}

/* The rest of the report's first line, without the addresses. */
static struct phrase describe(const char *meaning, struct span report) {
    struct phrase phrase = {""};
    struct span rest = up_to(up_to(report, "\n"), "' failed.");
    rest = up_to(up_to(rest, " on address "), " on unknown address ");
    rest = *meaning ? span_trim_end(rest, "'") : rest;
    char *out = stpcpy(phrase.text, meaning);
    while (!span_is_empty(rest) && out < phrase.text + sizeof phrase.text - sizeof "\\u00000") {
        out = escape_character(&rest, out);
    }
    return phrase;
}

/* A report that names no line of the source is the sanitizers' own trouble, and is ignored. */
static struct fault read_report(const struct program *program, struct span errors) {
    for (size_t i = 0; i < ARRAY_SIZE(reports); i++) {
        const char *at = span_search(errors, reports[i].opening);
        if (at) {
            struct trace_format trace = {reports[i].opening, ":", false};
            at += strlen(reports[i].opening);
            return (struct fault){errors_find_line(errors, &trace, program->names.file),
                                  describe(reports[i].meaning, (struct span){at, errors.end})};
        }
    }
    return (struct fault){0};
}

/* Returns whether the run showed either an error or that there is none. The status alone says
 * nothing: that of a `void main` differs from build to build. */
static bool run(struct judge *judge, struct span input, int64_t cpu, bool lacks_stack) {
    struct limits limits = judge_allowed(judge).limits;
    limits.cpu = cpu;
    limits.idle += 10 * NS_PER_SECOND;
    limits.memory += AMPLE_MEMORY;
    /* A frame of this build may be smaller than an optimised one, into which calls are inlined. */
    limits.stack = lacks_stack ? limits.stack / 2 : max_size(limits.stack, AMPLE_STACK);
    const struct run *result =
        runner_run_line(judge->program->runner, run_sanitized, judge->program->toolchain->tool,
                        TO_TEST, input, limits);
    struct buffer errors = {.memory = &judge->memory};
    errors_copy(result, &errors);
    struct fault fault = read_report(judge->program, buffer_span(&errors));
    /* Only the real build can show that the program lacks stack. */
    bool has_segfault =
        judge->verdict == VERDICT_RUNTIME_ERROR && judge->failure.run.outcome.status == SIGSEGV;
    if (fault.line > 0 && (has_segfault || strcmp(fault.error.text, "stack-overflow") != 0)) {
        judge->fault = fault;
    }
    buffer_clear(&errors);
    return judge->fault.line > 0 || run_succeeded(result) ||
           (result->end == RUN_EXITED && result->errors_length == 0);
}

void rerun_failure_with_sanitizers(struct judge *judge, bool lacks_stack) {
    if (build(judge)) {
        report_progress(judge, "Running with the sanitizers");
        int64_t cpu = judge_allowed(judge).limits.cpu + judge->settings->extra_time / 8;
        run(judge, buffer_span(&judge->failure.input), cpu, lacks_stack);
    }
}

static bool check_test(struct judge *judge, const struct test *test, int64_t deadline) {
    report_progress(judge, "With the sanitizers: %s", test->name.text);
    int64_t left = deadline - clock_now();
    struct buffer input = {.memory = &judge->memory};
    judge_contest(judge)->print_input(&test->cases, &input);
    bool checked = left > 0 && run(judge, buffer_span(&input), left, false);
    buffer_clear(&input);
    if (judge->fault.line > 0) {
        buffer_printf(&judge->warnings,
                      "It passed by luck. On test %s the sanitizers stop it at %s:%zu: %s. Another "
                      "compiler or machine may turn that into a crash or a wrong answer.\n",
                      test->name.text, program_title(judge->program).text, judge->fault.line,
                      judge->fault.error.text);
    } else if (!checked) {
        buffer_printf(&judge->warnings,
                      "With the sanitizers it did not get through test %s, so from there on it was "
                      "not checked for indexes out of bounds.%s\n",
                      test->name.text,
                      clock_now() < deadline ? "" : " That needs a longer --extra-time.");
    }
    return checked && judge->fault.line == 0;
}

void rerun_tests_with_sanitizers(struct judge *judge) {
    const struct judge_settings *settings = judge->settings;
    const struct contest *contest = judge_contest(judge);
    void *plan = build(judge) ? contest->plan(&judge->memory, settings->seed) : NULL;
    int64_t deadline = clock_now() + settings->extra_time;
    bool clean = plan != NULL;
    for (size_t i = 0; clean && i < settings->given_count; i++) {
        clean = check_test(judge, &settings->given[i], deadline);
    }
    for (size_t i = 0; clean && i < contest_named_count(contest); i++) {
        struct memory memory = {0};
        struct test test = contest_named_test(contest, plan, i, &memory);
        clean = check_test(judge, &test, deadline);
        memory_release(&memory, NULL);
    }
}
