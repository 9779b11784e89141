#include "judge/trial.h"

#include "judge/advice.h"
#include "judge/attempt.h"
#include "judge/crash.h"
#include "judge/diagnosis.h"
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
    if (run->end == RUN_NOT_STARTED || run_succeeded(run)) {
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

static bool still_fails(struct trial *trial, struct span input) {
    struct shrinking *shrinking = (struct shrinking *)trial;
    struct judge *judge = shrinking->judge;
    struct failure *failure = &judge->failure;
    report_progress(judge, "Shrinking, run %zu: %s", ++failure->shrinking_runs,
                    failure->run.test.text);
    struct attempt attempt;
    attempt_init(&attempt, judge, input);
    struct outcome outcome = attempt_run(&attempt, shrinking->resources);
    bool fails =
        outcome.verdict == judge->verdict && outcome.finished == failure->run.outcome.finished;
    if (fails) {
        attempt_keep(&attempt, outcome);
    }
    attempt_finish(&attempt);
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
        {still_fails, false},
        judge,
        resources_to_repeat(judge, outcome),
        clock_now() + settings->extra_time / 4,
    };
    struct call call;
    reference_init(&call, settings->puzzle, settings->input, buffer_span(&failure->input));
    judge_contest(judge)->shrink(&call, &shrinking.trial);
    call_finish(&call);
}

static void explain_failure(struct judge *judge) {
    shrink(judge);
    if (judge->verdict == VERDICT_RUNTIME_ERROR) {
        diagnose_crash(judge);
        return;
    }
    is_limit(judge->verdict) ? advise_on_limits(judge) : diagnose_answer(judge);
    if (judge->verdict == VERDICT_WRONG_ANSWER || !judge->failure.run.outcome.finished) {
        look_for_hidden_crash(judge);
    }
}

void judge_program(struct judge *judge) {
    struct failure *failure = &judge->failure;
    failure->input = failure->expected = failure->got = failure->errors = failure->diagnosis =
        judge->warnings = (struct buffer){.memory = &judge->memory};
    judge->heap = judge_allowed(judge).heap;
    judge->verdict = build(judge);
    if (judge->verdict != VERDICT_ACCEPTED) {
        return;
    }
    judge_search(judge);
    if (judge->verdict == VERDICT_ACCEPTED) {
        sanitize_named_tests(judge);
    } else if (judge->verdict != VERDICT_NONE) {
        explain_failure(judge);
    }
}
