#include "judge/judge.h"

#include "contest/words.h"
#include "judge/attempt.h"
#include "judge/findings.h"
#include "judge/program/errors.h"
#include "judge/report.h"
#include "judge/sanitizers.h"

/* The search
 *
 * The order of the tests, and when to stop.
 *
 *     the user's own, named small, some random small, named large, random of both sizes
 *
 * The budget counts only the random ones, so however slow the machine, an accepted program has
 * passed every named test.
 *
 * A wrong answer or a crash ends the search. A limit does not, since a wrong answer may lie behind
 * it: it starts the extra time. A run is not even stopped at its limit, but at a higher ceiling,
 * which shows whether its answer is right and what it needs. */

/* Small tests go first for this many runs or this share of the budget, so that a logic error is met
 * on a small input. Counting runs keeps a search the same from one machine to the next. */
#define SMALL_TESTS_FIRST 200
#define SMALL_PERCENT_FIRST 40

#define SPARE_MEMORY (512 * MIB) /* from the limit to the ceiling */
#define SHORT_INPUT (64 * KIB)
#define RETRIES 2
#define MAX_UNFINISHED_IN_A_ROW 5

struct search {
    struct judge *judge;
    void *plan;
    int64_t spent[TEST_SIZES]; /* on random tests */
    int64_t deadline;          /* the end of the extra time, once a limit has started it */
    size_t unfinished_in_a_row;
    bool warned_of_retry;
};

/* A short input gets less, so that an endless loop is soon reported. And once a program has reached
 * a ceiling, it gets only the limits. */
static struct resources ceiling(const struct search *search, const struct attempt *attempt) {
    const struct judge *judge = search->judge;
    struct resources resources = {judge_allowed(judge).limits, judge->heap};
    if (judge->coverage.unfinished == 0) {
        int64_t spare = judge->settings->extra_time / (attempt->input.length < SHORT_INPUT ? 8 : 2);
        int64_t left = search->deadline - clock_now();
        resources.limits.cpu += left < 0 ? 0 : left < spare ? left : spare;
        resources.limits.memory += SPARE_MEMORY;
    }
    return resources;
}

/* A busy machine can add half to a program's CPU time, through the caches that it shares. */
static bool is_just_over_limit(const struct judge *judge, struct outcome outcome) {
    struct limits allowed = judge_allowed(judge).limits;
    return judge->verdict == VERDICT_ACCEPTED && is_limit(outcome.verdict) && outcome.finished &&
           outcome.cpu <= allowed.cpu + allowed.cpu / 2 &&
           outcome.memory <= allowed.memory + allowed.memory / 8;
}

static struct outcome run_with_retries(struct search *search, const struct attempt *attempt,
                                       const struct test *test) {
    struct judge *judge = search->judge;
    struct outcome first = attempt_run(attempt, ceiling(search, attempt));
    struct outcome outcome = first;
    for (size_t i = 0; i < RETRIES && is_just_over_limit(judge, outcome); i++) {
        outcome = attempt_run(attempt, ceiling(search, attempt));
    }
    if (outcome.verdict == VERDICT_ACCEPTED && first.verdict != VERDICT_ACCEPTED &&
        !search->warned_of_retry) {
        search->warned_of_retry = true;
        buffer_printf(&judge->warnings,
                      "It is close to a limit. Test %s took %s and %s at first, and passed only "
                      "when it was run again.\n",
                      test->name.text, in_seconds(first.cpu).text, in_megabytes(first.memory).text);
    }
    return outcome;
}

/* The first limit is the failure until something worse turns up. */
static void note_verdict(struct search *search, const struct attempt *attempt,
                         const struct test *test, struct outcome outcome) {
    struct judge *judge = search->judge;
    if (outcome.verdict == VERDICT_ACCEPTED ||
        (is_limit(outcome.verdict) && is_limit(judge->verdict))) {
        return;
    }
    judge->verdict = outcome.verdict;
    judge->failure.run.test = test->name;
    judge->failure.number = judge_test_count(judge);
    attempt_keep(attempt, outcome);
    search->deadline = clock_now() + judge->settings->extra_time;
}

static void note_coverage(struct search *search, const struct test *test, struct outcome outcome) {
    struct coverage *coverage = &search->judge->coverage;
    struct record record = {test->name, outcome};
    search->unfinished_in_a_row = outcome.finished ? 0 : search->unfinished_in_a_row + 1;
    if (!outcome.finished) {
        coverage->stopped = coverage->unfinished++ == 0 ? record : coverage->stopped;
        return;
    }
    coverage->finished++;
    coverage->cases += test->cases.count;
    if (outcome.cpu >= coverage->slowest.outcome.cpu) {
        coverage->slowest = record;
    }
    if (outcome.memory >= coverage->largest.outcome.memory) {
        coverage->largest = record;
    }
    size_t i = 0;
    while (i < coverage->topic_count && strcmp(coverage->topics[i], test->topic) != 0) {
        i++;
    }
    if (i == coverage->topic_count && i < ARRAY_SIZE(coverage->topics)) {
        coverage->topics[coverage->topic_count++] = test->topic;
    }
}

static void note_lines(const struct attempt *attempt) {
    struct judge *judge = attempt->judge;
    struct span got = run_output(judge->program->runner->run);
    if (!judge->cause && !judge->settings->exact &&
        same_words(buffer_span(&attempt->expected), got) &&
        !same_lines(buffer_span(&attempt->expected), got)) {
        judge->cause =
            find_cause(judge, attempt->cases, buffer_span(&attempt->input), got, &judge->warnings);
        buffer_append_text(&judge->warnings, "\n");
    }
}

static void run_test(struct search *search, const struct test *test) {
    struct judge *judge = search->judge;
    report_progress(judge, "Test %zu: %s", judge_test_count(judge), test->name.text);
    struct attempt attempt;
    attempt_init(&attempt, judge, &test->cases);
    struct outcome outcome = run_with_retries(search, &attempt, test);
    note_verdict(search, &attempt, test, outcome);
    /* A runtime stops itself at the end of its heap, so its ceiling is raised in steps. */
    while (outcome.out_of_heap && is_limit(judge->verdict) && judge->coverage.unfinished == 0 &&
           2 * judge->heap <= judge_allowed(judge).heap + SPARE_MEMORY) {
        judge->heap *= 2;
        outcome = attempt_run(&attempt, ceiling(search, &attempt));
        note_verdict(search, &attempt, test, outcome);
    }
    note_coverage(search, test, outcome);
    note_lines(&attempt);
    attempt_finish(&attempt);
}

static void run_next_test(struct search *search, enum test_size size) {
    struct judge *judge = search->judge;
    const struct contest *contest = judge_contest(judge);
    int64_t began = clock_now();
    size_t index = judge->coverage.tests[size]++;
    struct memory memory = {0};
    struct test test = {.memory = &memory};
    contest->make_test(search->plan, size, index, &test);
    run_test(search, &test);
    memory_release(&memory, NULL);
    search->spent[size] += index < contest->named[size] ? 0 : clock_now() - began;
}

/* Returns TEST_SIZES if no test is left. */
static enum test_size choose_size(const struct search *search) {
    const struct judge *judge = search->judge;
    const size_t *tests = judge->coverage.tests;
    const size_t *named = judge_contest(judge)->named;
    const int64_t *spent = search->spent;
    int64_t budget = judge->settings->budget;
    if (tests[TEST_SMALL] < named[TEST_SMALL]) {
        return TEST_SMALL;
    }
    if (tests[TEST_LARGE] < named[TEST_LARGE]) {
        bool small_first = tests[TEST_SMALL] < SMALL_TESTS_FIRST &&
                           spent[TEST_SMALL] < budget / 100 * SMALL_PERCENT_FIRST;
        return small_first ? TEST_SMALL : TEST_LARGE;
    }
    if (spent[TEST_SMALL] + spent[TEST_LARGE] >= budget || judge_is_exhaustive(judge)) {
        return TEST_SIZES;
    }
    bool can_take_large = named[TEST_LARGE] > 0 && judge->verdict == VERDICT_ACCEPTED;
    return can_take_large && spent[TEST_LARGE] < spent[TEST_SMALL] ? TEST_LARGE : TEST_SMALL;
}

static bool should_continue(const struct search *search) {
    enum verdict verdict = search->judge->verdict;
    return verdict == VERDICT_ACCEPTED || (is_limit(verdict) && clock_now() < search->deadline &&
                                           search->unfinished_in_a_row < MAX_UNFINISHED_IN_A_ROW);
}

/* Runs tests until there is a verdict, and keeps the failure, if any, as it was found. */
static void judge_search(struct judge *judge) {
    const struct judge_settings *settings = judge->settings;
    struct search search = {
        judge,
        judge_contest(judge)->plan(&judge->memory, settings->seed),
        .deadline = INT64_MAX,
    };
    while (should_continue(&search) && judge->coverage.given < settings->given_count) {
        run_test(&search, &settings->given[judge->coverage.given++]);
    }
    for (enum test_size size;
         should_continue(&search) && (size = choose_size(&search)) < TEST_SIZES;) {
        run_next_test(&search, size);
    }
}

/* From the build to the findings */

#define FIRST_LONG_TESTS 4
/* How many runs in a row a shrunk input must fail; after a limit, a quarter of that. */
#define PROOFS 8

static enum verdict build(struct judge *judge) {
    const struct language *language = program_language(judge->program);
    if (!language) {
        return VERDICT_ACCEPTED;
    }
    report_progress(judge, "Building");
    const struct run *run = program_build(judge->program, language->build);
    if (run->end >= RUN_NOT_STARTED || run_succeeded(run)) {
        return run_succeeded(run) ? VERDICT_ACCEPTED : VERDICT_NONE;
    }
    struct failure *failure = &judge->failure;
    errors_copy(run, &failure->errors);
    struct span first =
        errors_line_with(buffer_span(&failure->errors), "rror"); /* Error or error */
    phrase_add(&failure->summary, excerpt(first).text, true, "");
    buffer_append_text(
        &failure->diagnosis,
        run->end == RUN_EXITED
            ? "The build failed. Fix the first error first, as it may cause the rest."
            : "The compiler crashed, or was stopped for its time or memory.");
    buffer_append_text(&failure->diagnosis,
                       " To build it another way, judge the command that runs it.");
    return VERDICT_COMPILE_ERROR;
}

struct repetition {
    struct shrinking shrinking;
    struct judge *judge;
    struct resources resources;
    int64_t end;
};

/* A smaller input must show the same cause. Otherwise a logic error could be shrunk until it looks
 * like a formatting mistake, or a formatting mistake until it can no longer be recognised. */
static bool fails_alike(const struct attempt *attempt, struct outcome outcome) {
    const struct judge *judge = attempt->judge;
    struct span got = run_output(judge->program->runner->run);
    return outcome.verdict == judge->verdict &&
           outcome.finished == judge->failure.run.outcome.finished &&
           (judge->verdict != VERDICT_WRONG_ANSWER ||
            find_cause(judge, attempt->cases, buffer_span(&attempt->input), got, NULL) ==
                judge->cause);
}

static bool still_fails(struct shrinking *shrinking, const struct cases *cases) {
    struct repetition *repetition = container_of(shrinking, struct repetition, shrinking);
    struct failure *failure = &repetition->judge->failure;
    report_progress(repetition->judge, "Shrinking, run %zu: %s", ++failure->shrinking_runs,
                    failure->run.test.text);
    struct attempt attempt;
    attempt_init(&attempt, repetition->judge, cases);
    struct outcome outcome = attempt_run(&attempt, repetition->resources);
    bool fails = fails_alike(&attempt, outcome);
    attempt_finish(&attempt);
    shrinking->passed = outcome.verdict == VERDICT_ACCEPTED;
    shrinking->is_over = clock_now() >= repetition->end;
    return fails;
}

/* Makes the cases the failure if they fail every time. */
static bool keep_if_proved(struct judge *judge, const struct cases *cases) {
    struct resources resources = resources_to_repeat(judge, &judge->failure.run.outcome);
    struct attempt attempt;
    attempt_init(&attempt, judge, cases);
    bool fails = !span_equals(buffer_span(&attempt.input), buffer_span(&judge->failure.input));
    for (size_t left = judge->failure.run.outcome.finished ? PROOFS : PROOFS / 4; fails && left > 0;
         left--) {
        struct outcome outcome = attempt_run(&attempt, resources);
        fails = fails_alike(&attempt, outcome);
        if (fails && left == 1) {
            attempt_keep(&attempt, outcome);
        }
    }
    attempt_finish(&attempt);
    return fails;
}

/* A program that finished, though over a limit, needs a large input for that. Shrinking would only
 * find one that it fails on some days. So it would at the edge of the stack, which therefore has a
 * margin too. */
static void shrink(struct judge *judge) {
    const struct contest *contest = judge_contest(judge);
    struct failure *failure = &judge->failure;
    const struct outcome *outcome = &failure->run.outcome;
    failure->first_length = failure->input.length;
    if (!contest->shrink ||
        (is_limit(judge->verdict) && (outcome->finished || outcome->out_of_heap))) {
        return;
    }
    struct repetition repetition = {
        {.still_fails = still_fails},
        judge,
        resources_to_repeat(judge, outcome),
        clock_now() + judge->settings->extra_time / 4,
    };
    repetition.resources.limits.stack += repetition.resources.limits.stack / 4;
    struct cases cases = contest_copy(contest, &failure->cases, &judge->memory);
    contest->shrink(&cases, &judge->memory, &repetition.shrinking);
    size_t count = failure->cases.count;
    failure->needs_several_cases = (keep_if_proved(judge, &cases) || cases.count == count) &&
                                   repetition.shrinking.needs_several_cases;
}

/* If a run was stopped, that is why the rest of its output is missing. After a crash, the crash
 * says that. */
static void note_cause(struct judge *judge) {
    const struct failure *failure = &judge->failure;
    struct span expected = buffer_span(&failure->expected);
    struct span got = buffer_span(&failure->got);
    bool is_cut = judge->verdict != VERDICT_WRONG_ANSWER && !same_words(expected, got) &&
                  starts_alike(expected, got);
    judge->cause =
        is_cut ? CAUSE_STOPPED_EARLY
               : find_cause(judge, &failure->cases, buffer_span(&failure->input), got, NULL);
    if (judge->verdict == VERDICT_RUNTIME_ERROR && judge->cause == CAUSE_STOPPED_EARLY) {
        judge->cause = CAUSE_NONE;
    }
}

/* The first long answers are all ones, which is too plain to prove an overflow by. So if the next
 * few tests do prove one, that is the failure. */
static void look_for_overflow(struct judge *judge) {
    const struct contest *contest = judge_contest(judge);
    size_t tried = judge->coverage.tests[TEST_LARGE];
    struct memory memory = {0};
    void *plan = contest->plan(&memory, judge->settings->seed);
    for (size_t i = tried; tried > 0 && i < FIRST_LONG_TESTS && judge->cause == CAUSE_WRONG_ANSWER;
         i++) {
        struct test test =
            contest_named_test(contest, plan, contest->named[TEST_SMALL] + i, &memory);
        struct attempt attempt;
        attempt_init(&attempt, judge, &test.cases);
        struct outcome outcome = attempt_run(&attempt, judge_allowed(judge));
        struct span got = run_output(judge->program->runner->run);
        if (outcome.verdict == VERDICT_WRONG_ANSWER &&
            find_cause(judge, &test.cases, buffer_span(&attempt.input), got, NULL) ==
                CAUSE_OVERFLOW) {
            judge->cause = CAUSE_OVERFLOW;
            judge->failure.run.test = test.name;
            judge->coverage.tests[TEST_LARGE] = i + 1;
            judge->failure.number = judge_test_count(judge);
            attempt_keep(&attempt, outcome);
        }
        attempt_finish(&attempt);
    }
    memory_release(&memory, NULL);
}

static void explain_failure(struct judge *judge) {
    note_cause(judge);
    if (judge->verdict == VERDICT_WRONG_ANSWER) {
        look_for_overflow(judge);
    }
    shrink(judge);
    note_cause(judge);
    write_findings(judge);
}

/* Comments in a legacy encoding stop Java, Python and Rust before the first line runs. */
static void mention_encoding(struct judge *judge) {
    const struct program *program = judge->program;
    bool failed_at_once = judge->verdict == VERDICT_COMPILE_ERROR ||
                          (judge->verdict == VERDICT_RUNTIME_ERROR && judge->failure.number == 1);
    if (failed_at_once && !program->command && !is_text(program->source)) {
        buffer_append_text(&judge->warnings, "The source is not in UTF-8. Java, Python and Rust "
                                             "refuse such a file until you save it as UTF-8.\n");
    }
}

void judge_program(struct judge *judge) {
    struct failure *failure = &judge->failure;
    failure->input = failure->expected = failure->got = failure->errors = failure->diagnosis =
        judge->warnings = (struct buffer){.memory = &judge->memory};
    judge->heap = judge_allowed(judge).heap;
    judge->verdict = build(judge);
    if (judge->verdict == VERDICT_ACCEPTED) {
        judge_search(judge);
    }
    if (judge->verdict == VERDICT_ACCEPTED) {
        rerun_tests_with_sanitizers(judge);
    } else if (judge->verdict != VERDICT_NONE && judge->verdict != VERDICT_COMPILE_ERROR) {
        explain_failure(judge);
    }
    mention_encoding(judge);
}
