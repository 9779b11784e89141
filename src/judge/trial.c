#include "judge/trial.h"

#include "diagnosis/exam.h"
#include "diagnosis/words.h"
#include "judge/advice.h"
#include "judge/attempt.h"
#include "judge/crash.h"
#include "judge/output.h"
#include "judge/program/errors.h"
#include "judge/reference.h"
#include "judge/sanitizers.h"
#include "judge/search.h"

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
    buffer_append_text(
        &failure->diagnosis,
        run->end == RUN_EXITED
            ? "The build failed. Mend the first error first, as it may cause the rest."
            : "The compiler crashed, or was stopped for its time or memory.");
    buffer_append_text(&failure->diagnosis,
                       " To build it another way, judge the command that runs it.");
    return VERDICT_COMPILE_ERROR;
}

struct shrinking {
    struct trial trial; /* first, so that a trial can be cast to this */
    struct judge *judge;
    struct resources resources;
    int64_t end;
};

/* A smaller input must show the same cause. Otherwise a fault of logic could be shrunk until it
 * looks like a slip, or a slip until nothing is left to tell it by. */
static bool has_same_cause(const struct attempt *attempt) {
    const struct judge *judge = attempt->judge;
    if (judge->verdict != VERDICT_WRONG_ANSWER) {
        return true;
    }
    struct span got = run_output(judge->program->runner->run);
    const char *cause = find_cause(judge, attempt->input, got, NULL);
    return strcmp(cause ? cause : "", judge->cause ? judge->cause : "") == 0;
}

static bool still_fails(struct trial *trial, struct span input) {
    struct shrinking *shrinking = (struct shrinking *)trial;
    struct judge *judge = shrinking->judge;
    struct failure *failure = &judge->failure;
    report_progress(judge, "Shrinking, run %zu: %s", ++failure->shrinking_runs,
                    failure->run.test.text);
    struct attempt attempt;
    attempt_init(&attempt, judge, input);
    struct outcome outcome = attempt_run(&attempt, shrinking->resources);
    bool fails = outcome.verdict == judge->verdict &&
                 outcome.finished == failure->run.outcome.finished && has_same_cause(&attempt);
    if (fails) {
        attempt_keep(&attempt, outcome);
    }
    attempt_finish(&attempt);
    trial->passed = outcome.verdict == VERDICT_ACCEPTED;
    trial->is_over = clock_now() >= shrinking->end;
    return fails;
}

/* A program that finished, though over a limit, needs a large input for that. Shrinking would only
 * find one that it fails on some days. */
static void shrink(struct judge *judge) {
    struct failure *failure = &judge->failure;
    const struct outcome *outcome = &failure->run.outcome;
    const struct judge_settings *settings = judge->settings;
    failure->first_length = failure->input.length;
    if (!judge_contest(judge)->shrink ||
        (is_limit(judge->verdict) && (outcome->finished || outcome->out_of_heap))) {
        return;
    }
    struct shrinking shrinking = {
        {.still_fails = still_fails},
        judge,
        resources_to_repeat(judge, outcome),
        clock_now() + settings->extra_time / 4,
    };
    struct call call;
    reference_init(&call, settings->puzzle, settings->input, buffer_span(&failure->input));
    judge_contest(judge)->shrink(&call, &shrinking.trial);
    failure->needs_several_cases = shrinking.trial.needs_several_cases;
    call_finish(&call);
}

/* If a run crashed or was stopped, that is why the rest of its output is missing. */
static void note_cause(struct judge *judge) {
    const struct failure *failure = &judge->failure;
    struct span expected = buffer_span(&failure->expected);
    struct span got = buffer_span(&failure->got);
    bool is_cut = judge->verdict != VERDICT_WRONG_ANSWER && !same_words(expected, got) &&
                  starts_alike(expected, got);
    judge->cause =
        is_cut ? STOPPED_EARLY : find_cause(judge, buffer_span(&failure->input), got, NULL);
}

static void explain_failure(struct judge *judge) {
    note_cause(judge);
    shrink(judge);
    note_cause(judge);
    if (judge->verdict == VERDICT_RUNTIME_ERROR) {
        diagnose_crash(judge);
        return;
    }
    is_limit(judge->verdict) ? advise_on_limits(judge) : diagnose_answer(judge);
    if (judge->verdict == VERDICT_WRONG_ANSWER || !judge->failure.run.outcome.finished) {
        look_for_hidden_crash(judge);
    }
}

/* Comments in a legacy encoding stop Java, Python and Rust before the first line runs. */
static void mention_encoding(struct judge *judge) {
    const struct program *program = judge->program;
    bool failed_at_once = judge->verdict == VERDICT_COMPILE_ERROR ||
                          (judge->verdict == VERDICT_RUNTIME_ERROR && judge->failure.number == 1);
    if (failed_at_once && !program->command && !is_text(program->source)) {
        buffer_append_text(&judge->warnings, "The source is not in UTF-8, which may be the cause. "
                                             "Have your editor save it as UTF-8.\n");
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
