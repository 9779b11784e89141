#include "judge/report/text.h"

#include "judge/figures.h"
#include "judge/report/page.h"
#include "judge/report/shown.h"

#define WIDEST_MESSAGE 300
#define NO_SANDBOX "This is no sandbox: the program runs with your rights.\n\n"
#define CONFINED "Confined: no access to your files, your processes or the network.\n\n"

static void print_plan(const struct judge_settings *settings, struct buffer *out) {
    buffer_printf(out, " on %s: %zu named tests, and random ones for %s with seed %zu.\n",
                  settings->puzzle->title, contest_named_count(settings->puzzle->contest),
                  in_seconds(settings->budget).text, settings->seed);
}

static void print_limits(const struct judge_settings *settings, struct buffer *out) {
    buffer_printf(out,
                  "Limits: %s of CPU, %s of memory, %s of stack. After a limit, testing goes on "
                  "for up to %s.\n",
                  in_seconds(settings->limits.cpu).text, in_megabytes(settings->limits.memory).text,
                  in_megabytes(settings->limits.stack).text, in_seconds(settings->extra_time).text);
}

static void print_command(const struct judge *judge, const char *label, const char *pattern,
                          struct buffer *out) {
    struct command_line line = program_line(judge->program, pattern, judge_allowed(judge));
    buffer_printf(out, "%s: ", label);
    append_shown(out, span_of(line.text), "");
    buffer_append_text(out, "\n");
}

void report_opening(const struct judge *judge, struct buffer *out) {
    const struct language *language = program_language(judge->program);
    struct limits limits = judge->settings->limits;
    struct limits allowed = judge_allowed(judge).limits;
    buffer_printf(out, "Judging %s", program_title(judge->program).text);
    print_plan(judge->settings, out);
    if (language) {
        buffer_printf(out, "Version: %s\n", judge->program->toolchain->version.text);
        print_command(judge, "Build", language->build, out);
        print_command(judge, "Run", language->run, out);
    }
    print_limits(judge->settings, out);
    if (language && (allowed.cpu > limits.cpu || allowed.memory > limits.memory)) {
        buffer_printf(out, "Allowance for %s: %s and %s more, which makes %s and %s.\n",
                      language->name, in_seconds(allowed.cpu - limits.cpu).text,
                      in_megabytes(allowed.memory - limits.memory).text,
                      in_seconds(allowed.cpu).text, in_megabytes(allowed.memory).text);
    }
    buffer_append_text(out, language && judge->settings->runner->confines ? CONFINED : NO_SANDBOX);
}

void report_class_opening(const struct judge_settings *settings, size_t count, struct buffer *out) {
    buffer_printf(out, "Judging %zu submission%s", count, plural(count));
    print_plan(settings, out);
    print_limits(settings, out);
    buffer_append_text(out, settings->runner->confines ? CONFINED : NO_SANDBOX);
}

static void print_errors(struct page *page, const struct judge *judge, const char *heading) {
    struct buffer errors = {.memory = page->out->memory};
    append_errors(&errors, judge);
    if (errors.length > 0) {
        print_block(page, heading, buffer_span(&errors),
                    (struct window){.lines = errors.length, WIDEST_MESSAGE});
    }
}

static void print_failure(struct page *page, const struct judge *judge) {
    const struct failure *failure = &judge->failure;
    struct span expected = buffer_span(&failure->expected);
    struct span got = buffer_span(&failure->got);
    struct buffer *out = page->out;
    buffer_printf(out, " on test %zu (%s)", failure->number, failure->run.test.text);
    buffer_printf(out,
                  failure->input.length < failure->first_length ? ", shrunk in %zu runs.\n" : ".\n",
                  failure->shrinking_runs);
    /* An input is shown whole if a person could work through it. Of any other, a few lines say as
     * much as a screenful would. */
    struct window window = FROM_THE_START;
    window.lines = failure->input.length > 2 * KIB ? 5 : 64;
    if (print_block(page, "Input", buffer_span(&failure->input), window)) {
        buffer_append_text(out, "    --save FILE keeps all of it.\n");
    }
    if (judge->verdict == VERDICT_WRONG_ANSWER) {
        print_block(page, "Expected", expected, around_difference(expected, got));
        print_block(page, "Got", got, around_difference(got, expected));
    } else if (!is_limit(judge->verdict) || !failure->run.outcome.finished) {
        print_block(page, "Expected", expected, FROM_THE_START);
        print_block(page, failure->run.outcome.finished ? "Got" : "Got, until it was stopped", got,
                    FROM_THE_START);
    }
    print_errors(page, judge, "On stderr");
}

static void print_acceptance(struct page *page, const struct judge *judge) {
    const struct coverage *coverage = &judge->coverage;
    size_t all = judge_contest(judge)->all_inputs;
    struct buffer *out = page->out;
    if (coverage->given > 0) {
        buffer_printf(out, " on %zu input%s of yours, and", coverage->given,
                      plural(coverage->given));
    }
    if (judge_is_exhaustive(judge)) {
        buffer_printf(out, " on every one of the %zu possible inputs.\n", all);
    } else if (all > 0) {
        buffer_printf(out, " on %zu of the %zu possible inputs. A larger --budget covers more.\n",
                      coverage->tests[TEST_SMALL], all);
    } else {
        buffer_printf(out, " on %zu small and %zu large tests, with %zu cases in all.\n",
                      coverage->tests[TEST_SMALL], coverage->tests[TEST_LARGE], coverage->cases);
    }
    buffer_printf(out, "At worst it took %s of CPU and %s of memory.\n",
                  in_seconds(judge_worst_cpu(judge)).text,
                  in_megabytes(judge_worst_memory(judge)).text);
}

void report_as_text(const struct judge *judge, bool in_colour, struct buffer *out) {
    struct page page = {out, in_colour};
    print_verdict(&page, judge->verdict);
    if (judge->verdict == VERDICT_ACCEPTED) {
        print_acceptance(&page, judge);
    } else {
        if (judge->verdict == VERDICT_COMPILE_ERROR) {
            buffer_append_text(out, "\n");
            print_errors(&page, judge, "The first errors");
        } else {
            print_failure(&page, judge);
        }
        print_heading(&page, "Diagnosis");
        buffer_paragraph(out, "    ", "%s", buffer_span(&judge->failure.diagnosis).start);
    }
    for (struct span rest = buffer_span(&judge->warnings); !span_is_empty(rest);) {
        struct span warning = span_cut(&rest, '\n');
        print_heading(&page, "Warning");
        buffer_paragraph(out, "    ", "%.*s", (int)span_length(warning), warning.start);
    }
    if (judge->fault.line > 0) {
        struct phrase heading;
        snprintf(heading.text, sizeof heading.text, "Line %zu of %s", judge->fault.line,
                 program_title(judge->program).text);
        print_block(&page, heading.text, faulty_line(judge),
                    (struct window){.lines = 1, WIDEST_MESSAGE});
    }
}
