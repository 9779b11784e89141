/* The order of the tests, and when to stop.
 *
 *     the user's own, named small, some random small, named large, random of both sizes
 *
 * The budget counts only the random ones, so however slow the machine, an accepted program has
 * passed every named test.
 *
 * A wrong answer or a crash ends the search. A limit does not, since a wrong answer may lie behind
 * it: it starts the extra time. A run is not even stopped at its limit, but at a higher ceiling,
 * which shows whether its answer is right and what it needs. */
#include "judge/search.h"

#include "contest/words.h"
#include "judge/attempt.h"
#include "judge/figures.h"

/* Small tests go first for this many runs or this share of the budget, so that a fault of logic is
 * met on a small input. Counting runs keeps a search the same from one machine to the next. */
#define SMALL_TESTS_FIRST 200
#define SMALL_PERCENT_FIRST 40

#define SPARE_MEMORY (512 * MIB) /* from the limit to the ceiling */
#define SHORT_INPUT (64 * KIB)
#define SECOND_CHANCES 2
#define MOST_UNFINISHED_IN_A_ROW 5

struct search {
    struct judge *judge;
    void *plan;
    int64_t spent[TEST_SIZES]; /* on random tests */
    int64_t deadline;          /* the end of the extra time, once a limit has started it */
    size_t unfinished_in_a_row;
    bool warned_of_near_miss;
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
static bool is_near_miss(const struct judge *judge, struct outcome outcome) {
    struct limits allowed = judge_allowed(judge).limits;
    return judge->verdict == VERDICT_ACCEPTED && is_limit(outcome.verdict) && outcome.finished &&
           outcome.cpu <= allowed.cpu + allowed.cpu / 2 &&
           outcome.memory <= allowed.memory + allowed.memory / 8;
}

static struct outcome run_fairly(struct search *search, const struct attempt *attempt,
                                 const struct test *test) {
    struct judge *judge = search->judge;
    struct outcome first = attempt_run(attempt, ceiling(search, attempt));
    struct outcome outcome = first;
    for (size_t i = 0; i < SECOND_CHANCES && is_near_miss(judge, outcome); i++) {
        outcome = attempt_run(attempt, ceiling(search, attempt));
    }
    if (outcome.verdict == VERDICT_ACCEPTED && first.verdict != VERDICT_ACCEPTED &&
        !search->warned_of_near_miss) {
        search->warned_of_near_miss = true;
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
    if (i == coverage->topic_count && i < LENGTH(coverage->topics)) {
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
    struct outcome outcome = run_fairly(search, &attempt, test);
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

static bool goes_on(const struct search *search) {
    enum verdict verdict = search->judge->verdict;
    return verdict == VERDICT_ACCEPTED || (is_limit(verdict) && clock_now() < search->deadline &&
                                           search->unfinished_in_a_row < MOST_UNFINISHED_IN_A_ROW);
}

void judge_search(struct judge *judge) {
    const struct judge_settings *settings = judge->settings;
    struct search search = {
        judge,
        judge_contest(judge)->plan(&judge->memory, settings->seed),
        .deadline = INT64_MAX,
    };
    while (goes_on(&search) && judge->coverage.given < settings->given_count) {
        run_test(&search, &settings->given[judge->coverage.given++]);
    }
    for (enum test_size size; goes_on(&search) && (size = choose_size(&search)) < TEST_SIZES;) {
        run_next_test(&search, size);
    }
}
