#include "judge/search.h"

#include <stdio.h>

#include "judge/diagnosis.h"
#include "judge/reference.h"

/* Small tests go first for this many runs or this share of the budget, so that a slow program still
 * hears about its logic. Counting runs keeps a search the same from one machine to the next. */
#define SMALL_TESTS_FIRST 200
#define SMALL_PERCENT_FIRST 40

static enum verdict verdict_on(const struct judge *judge, const struct run *run,
                               struct span expected) {
    switch (run->end) {
    case RUN_NOT_STARTED:
        return VERDICT_NONE;
    case RUN_OUT_OF_CPU:
    case RUN_OUT_OF_WALL_TIME:
        return VERDICT_TIME_LIMIT;
    case RUN_OUT_OF_MEMORY:
        return VERDICT_MEMORY_LIMIT;
    case RUN_FLOODED:
        return VERDICT_WRONG_ANSWER;
    default:
        if (run->end == RUN_SIGNALLED || run->status != 0) {
            return VERDICT_RUNTIME_ERROR;
        }
        bool right = (judge->settings.exact ? span_equals : same_words)(expected, run_output(run));
        return right ? VERDICT_ACCEPTED : VERDICT_WRONG_ANSWER;
    }
}

static void keep(struct judge *judge, struct buffer *buffer, struct span text) {
    buffer->memory = &judge->memory;
    buffer_clear(buffer);
    buffer_append(buffer, text.start, span_length(text));
}

/* Runs the program. Its failure is recorded if it is the first, or has the same verdict as that. */
static enum verdict try_input(struct judge *judge, struct span input, struct limits limits) {
    struct buffer expected = {.memory = &judge->memory};
    if (!reference_solve(judge->puzzle, judge->input_settings, input, &expected)) {
        return VERDICT_NONE;
    }
    const struct run *run = runner_run(judge->runner, input, limits);
    enum verdict verdict = verdict_on(judge, run, buffer_span(&expected));
    if (verdict != VERDICT_ACCEPTED &&
        (judge->verdict == VERDICT_ACCEPTED || judge->verdict == verdict)) {
        struct failure *failure = &judge->failure;
        keep(judge, &failure->input, input);
        keep(judge, &failure->expected, buffer_span(&expected));
        keep(judge, &failure->got, run_output(run));
        keep(judge, &failure->errors, run_errors(run));
        failure->end = run->end;
        failure->status = run->status;
        failure->cpu = run->cpu;
    }
    buffer_clear(&expected);
    return verdict;
}

static void report_progress(const struct judge *judge, const char *doing, size_t count,
                            const char *name) {
    if (judge->show_progress) {
        char text[128];
        snprintf(text, sizeof text, "%s %zu: %s", doing, count, name);
        judge->show_progress(text);
    }
}

static void note_coverage(struct judge *judge, const struct test *test) {
    struct coverage *coverage = &judge->coverage;
    const struct run *run = judge->runner->run;
    coverage->cases += test->cases;
    coverage->worst_cpu = run->cpu > coverage->worst_cpu ? run->cpu : coverage->worst_cpu;
    coverage->worst_memory = max_size(coverage->worst_memory, run->memory);
    size_t i = 0;
    while (i < coverage->topic_count && strcmp(coverage->topics[i], test->topic) != 0) {
        i++;
    }
    if (i == coverage->topic_count && i < LENGTH(coverage->topics)) {
        coverage->topics[coverage->topic_count++] = test->topic;
    }
}

static void run_next_test(struct judge *judge, void *plan, enum test_size size) {
    size_t *tests = judge->coverage.tests;
    struct test test = {.input = {.memory = &judge->memory}};
    judge->puzzle->contest->write_test(plan, size, tests[size]++, &test);
    report_progress(judge, "Test", tests[TEST_SMALL] + tests[TEST_LARGE], test.name);
    judge->verdict = judge->memory.failure == MEMORY_OK
                         ? try_input(judge, buffer_span(&test.input), judge->settings.limits)
                         : VERDICT_NONE;
    memcpy(judge->failure.test, test.name, sizeof test.name);
    note_coverage(judge, &test);
    buffer_clear(&test.input);
}

/* After the first small tests come the named large ones, and then both sizes share the time. */
static enum test_size choose_size(const struct judge *judge, const int64_t *spent) {
    const size_t *tests = judge->coverage.tests;
    const size_t *named = judge->puzzle->contest->named;
    bool small_first = tests[TEST_SMALL] < SMALL_TESTS_FIRST &&
                       spent[TEST_SMALL] < judge->settings.budget / 100 * SMALL_PERCENT_FIRST;
    if (named[TEST_LARGE] == 0 || small_first) {
        return TEST_SMALL;
    }
    return tests[TEST_LARGE] < named[TEST_LARGE] || spent[TEST_LARGE] < spent[TEST_SMALL]
               ? TEST_LARGE
               : TEST_SMALL;
}

struct shrinking {
    struct trial trial; /* first, so that a trial can be cast to this */
    struct judge *judge;
    int64_t end;
};

static bool still_fails(struct trial *trial, struct span input) {
    struct shrinking *shrinking = (struct shrinking *)trial;
    struct judge *judge = shrinking->judge;
    struct limits limits = judge->settings.limits;
    /* An input that is only just too slow would pass when its owner tried it. */
    limits.cpu += judge->verdict == VERDICT_TIME_LIMIT ? limits.cpu / 4 : 0;
    report_progress(judge, "Shrinking, run", ++judge->failure.shrinking_runs, judge->failure.test);
    bool fails = try_input(judge, input, limits) == judge->verdict;
    trial->is_over = clock_now() >= shrinking->end;
    return fails;
}

/* A slow program may fail a large test before it has seen all the named small ones, and one of
 * those is quicker to find than to shrink to. */
static void try_missed_small_tests(struct judge *judge, void *plan, struct trial *trial) {
    const struct contest *contest = judge->puzzle->contest;
    size_t next = judge->coverage.tests[TEST_SMALL];
    bool found = judge->coverage.tests[TEST_LARGE] == 0 || judge->verdict != VERDICT_WRONG_ANSWER;
    for (; !found && !trial->is_over && next < contest->named[TEST_SMALL] / 2; next++) {
        struct test test = {.input = {.memory = &judge->memory}};
        contest->write_test(plan, TEST_SMALL, next, &test);
        found = still_fails(trial, buffer_span(&test.input));
        buffer_clear(&test.input);
    }
}

static void shrink(struct judge *judge, void *plan) {
    struct shrinking shrinking = {
        {still_fails, false}, judge, clock_now() + judge->settings.budget};
    try_missed_small_tests(judge, plan, &shrinking.trial);
    struct call call;
    reference_init(&call, judge->puzzle, judge->input_settings, buffer_span(&judge->failure.input));
    judge->puzzle->contest->shrink(&call, &shrinking.trial);
    call_finish(&call);
}

void judge_search(struct judge *judge) {
    const struct contest *contest = judge->puzzle->contest;
    void *plan = contest->plan(&judge->memory, judge->settings.seed);
    int64_t spent[TEST_SIZES] = {0};
    judge->verdict = plan ? VERDICT_ACCEPTED : VERDICT_NONE;
    while (judge->verdict == VERDICT_ACCEPTED && !judge_is_exhaustive(judge) &&
           spent[TEST_SMALL] + spent[TEST_LARGE] < judge->settings.budget) {
        enum test_size size = choose_size(judge, spent);
        int64_t began = clock_now();
        run_next_test(judge, plan, size);
        spent[size] += clock_now() - began;
    }
    if (judge->verdict == VERDICT_ACCEPTED || judge->verdict == VERDICT_NONE) {
        return;
    }
    judge->failure.first_length = judge->failure.input.length;
    if (contest->shrink) {
        shrink(judge, plan);
    }
    judge->failure.diagnosis.memory = &judge->memory;
    diagnose_failure(judge);
}
