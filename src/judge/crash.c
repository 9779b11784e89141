#include "judge/crash.h"

#include <signal.h>

#include "diagnosis/words.h"
#include "judge/attempt.h"
#include "judge/figures.h"
#include "judge/program/errors.h"
#include "judge/sanitizers.h"

#define AMPLE_STACK GIB
#define REPEATS 5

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

static bool only_lacks_stack(struct judge *judge) {
    struct resources ample = resources_to_repeat(judge, &judge->failure.run.outcome);
    ample.limits.stack = min_size(AMPLE_STACK, judge->program->runner->most_stack);
    ample.limits.memory += AMPLE_STACK / 2;
    ample.limits.cpu *= 2;
    return always_ends(judge, ample, RUN_EXITED, 0);
}

static bool says_out_of_stack(const struct judge *judge) {
    const struct language *language = judge->program->language;
    return language && language->out_of_stack &&
           span_search(buffer_span(&judge->failure.errors), language->out_of_stack);
}

static void read_stack_trace(struct judge *judge) {
    const struct language *language = program_language(judge->program);
    if (language) {
        judge->fault.line = errors_find_line(buffer_span(&judge->failure.errors), &language->trace,
                                             judge->program->names.file);
    }
}

static const char *usual_cause(int signal) {
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        return " Look for an index past the end of an array, or recursion that never ends.";
    case SIGXFSZ:
        return " A confined program may write 32 MB to files.";
    case SIGFPE:
        return " Look for a division by zero.";
    case SIGABRT:
        return " Look for a failed assertion, an uncaught exception, or a write past the end of an "
               "array.";
    default:
        return "";
    }
}

static void describe_end(struct failure *failure) {
    int status = failure->run.outcome.status;
    if (failure->run.outcome.end == RUN_SIGNALLED) {
        buffer_printf(&failure->diagnosis, "It was killed by signal %d (%s).", status,
                      strsignal(status));
        return;
    }
    buffer_printf(&failure->diagnosis, "It exited with status %d, and not 0.", status);
    if (same_words(buffer_span(&failure->expected), buffer_span(&failure->got))) {
        buffer_append_text(&failure->diagnosis, " Its output is right.");
    }
}

void diagnose_crash(struct judge *judge) {
    const struct outcome *outcome = &judge->failure.run.outcome;
    const struct fault *fault = &judge->fault;
    struct buffer *out = &judge->failure.diagnosis;
    report_progress(judge, "Looking into the crash");
    describe_end(&judge->failure);

    int signal = outcome->end == RUN_SIGNALLED ? outcome->status : 0;
    bool comes_and_goes =
        signal && !always_ends(judge, resources_to_repeat(judge, outcome), RUN_SIGNALLED, signal);
    read_stack_trace(judge);
    sanitize_failure(judge, false);
    bool may_lack_stack =
        says_out_of_stack(judge) || (signal == SIGSEGV && !comes_and_goes && fault->line == 0);
    if (may_lack_stack) {
        sanitize_failure(judge, true);
    }
    bool overflowed = says_out_of_stack(judge) || is_stack_overflow(fault);

    if (may_lack_stack && only_lacks_stack(judge)) {
        buffer_printf(out,
                      " With a larger stack it runs to its end, so it recurses too deeply for %s, "
                      "or keeps a large array in a function.",
                      in_megabytes(judge->settings->limits.stack).text);
    } else if (overflowed) {
        buffer_append_text(out, " Its recursion goes too deep, or never ends.");
    } else if (fault->line == 0 && comes_and_goes) {
        buffer_append_text(out, " That happens only in some runs on this input, so look for an "
                                "index past the end of an array, or a variable that is never set.");
    } else if (fault->line == 0) {
        buffer_append_text(out, usual_cause(signal));
    }
    struct excerpt file = program_title(judge->program);
    if (*fault->error.text) {
        buffer_printf(out, " The sanitizers stop it at %s:%zu: %s.", file.text, fault->line,
                      fault->error.text);
    } else if (fault->line > 0) {
        buffer_printf(out, " It stopped at %s:%zu.", file.text, fault->line);
    }
}

void look_for_hidden_crash(struct judge *judge) {
    const struct fault *fault = &judge->fault;
    struct excerpt file = program_title(judge->program);
    read_stack_trace(judge);
    sanitize_failure(judge, false);
    if (*fault->error.text) {
        buffer_printf(&judge->warnings,
                      "On this input the sanitizers stop it at %s:%zu: %s. That may be the real "
                      "cause, so mend it first.\n",
                      file.text, fault->line, fault->error.text);
    } else if (fault->line > 0) {
        buffer_printf(&judge->warnings,
                      "Its stderr has a stack trace from %s:%zu, as when a thread dies. That may "
                      "be the real cause, so mend it first.\n",
                      file.text, fault->line);
    }
}
