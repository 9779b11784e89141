#include "judge/judge.h"

#include "contest/words.h"
#include "judge/attempt.h"
#include "judge/findings.h"
#include "judge/program/errors.h"
#include "judge/sanitizers.h"
#include "judge/search.h"

#define FIRST_LONG_TESTS 4
#define PROOFS                                                                                     \
    8 /* runs in a row that a shrunk input must fail; after a limit, a quarter of them             \
       */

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
            ? "The build failed. Mend the first error first, as it may cause the rest."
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

/* A smaller input must show the same cause. Otherwise a fault of logic could be shrunk until it
 * looks like a slip, or a slip until nothing is left to tell it by. */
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
    struct repetition *repetition = OWNER(shrinking, struct repetition, shrinking);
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

/* If a run crashed or was stopped, that is why the rest of its output is missing. */
static void note_cause(struct judge *judge) {
    const struct failure *failure = &judge->failure;
    struct span expected = buffer_span(&failure->expected);
    struct span got = buffer_span(&failure->got);
    bool is_cut = judge->verdict != VERDICT_WRONG_ANSWER && !same_words(expected, got) &&
                  starts_alike(expected, got);
    judge->cause =
        is_cut ? CAUSE_STOPPED_EARLY
               : find_cause(judge, &failure->cases, buffer_span(&failure->input), got, NULL);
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
        sanitize_named_tests(judge);
    } else if (judge->verdict != VERDICT_NONE && judge->verdict != VERDICT_COMPILE_ERROR) {
        explain_failure(judge);
    }
    mention_encoding(judge);
}
