#include "judge/report.h"

#include "judge/diagnosis.h"

#define MOST_LINES 16
#define WIDEST_LINE 72
#define WIDEST_MESSAGE 300

static const char *const verdict_names[] = {
    [VERDICT_ACCEPTED] = "accepted",           [VERDICT_WRONG_ANSWER] = "wrong_answer",
    [VERDICT_RUNTIME_ERROR] = "runtime_error", [VERDICT_TIME_LIMIT] = "time_limit",
    [VERDICT_MEMORY_LIMIT] = "memory_limit",
};

struct page {
    struct buffer *out;
    bool in_colour;
    bool was_cut;
};

/* A program's bytes are shown as text: all but the controls in `kept` become escapes. */
static void append_shown(struct buffer *out, struct span text, const char *kept) {
    while (!span_is_empty(text)) {
        char shown[8] = {*text.start};
        bool as_it_is = is_one_of(*text.start, kept);
        text.start += as_it_is;
        buffer_append(out, shown, as_it_is ? 1 : (size_t)(show_character(&text, shown) - shown));
    }
}

static size_t count_tests(const struct judge *judge) {
    return judge->coverage.tests[TEST_SMALL] + judge->coverage.tests[TEST_LARGE];
}

static size_t count_missed(const struct judge *judge) {
    return judge_tests_missed(judge, TEST_SMALL) + judge_tests_missed(judge, TEST_LARGE);
}

void report_opening(const struct judge *judge, const char *program, struct buffer *out) {
    const struct judge_settings *settings = &judge->settings;
    buffer_printf(out,
                  "Judging %s on %s, for up to %s with seed %zu.\n"
                  "Limits: %s of CPU, %s of memory, %s of stack.\n"
                  "This is no sandbox: the program runs with your rights.\n\n",
                  excerpt(span_of(program)).text, judge->puzzle->title,
                  in_seconds(settings->budget).text, settings->seed,
                  in_seconds(settings->limits.cpu).text, in_megabytes(settings->limits.memory).text,
                  in_megabytes(settings->limits.stack).text);
}

static void print_heading(struct page *page, const char *heading) {
    buffer_printf(page->out, "\n%s%s%s\n", STYLE(page, "1"), heading, STYLE(page, "0"));
}

static void print_block(struct page *page, const char *heading, struct span text, size_t width) {
    print_heading(page, heading);
    if (span_is_empty(text)) {
        buffer_append_text(page->out, "    (nothing)\n");
    }
    size_t lines = 0;
    for (; !span_is_empty(text); lines++) {
        struct span line = span_trim_end(span_cut(&text, '\n'), "\r");
        size_t length = span_length(line);
        if (lines < MOST_LINES) {
            buffer_append_text(page->out, "    ");
            append_shown(page->out, (struct span){line.start, line.start + min_size(length, width)},
                         "\t");
            buffer_printf(page->out, length > width ? "... (%zu in all)\n" : "\n", length);
        }
        page->was_cut |= length > width || lines >= MOST_LINES;
    }
    if (lines > MOST_LINES) {
        buffer_printf(page->out, "    ... (%zu lines in all)\n", lines);
    }
}

/* The last lines of stderr, which is where a stack trace names its cause. */
static struct span last_lines(struct span text) {
    const char *start = text.end;
    for (size_t lines = 0; start > text.start && lines < MOST_LINES;) {
        lines += *--start == '\n';
    }
    return (struct span){start > text.start ? start + 1 : start, text.end};
}

static void print_failure(struct page *page, const struct judge *judge) {
    const struct failure *failure = &judge->failure;
    struct buffer *out = page->out;
    buffer_printf(out, "%s%s%s on test %zu (%s)", STYLE(page, "1;31"),
                  verdict_names[judge->verdict], STYLE(page, "0"), count_tests(judge),
                  failure->test);
    buffer_printf(out,
                  failure->input.length < failure->first_length ? ", shrunk in %zu runs.\n" : ".\n",
                  failure->shrinking_runs);
    print_block(page, "Input", buffer_span(&failure->input), WIDEST_LINE);
    if (page->was_cut) {
        buffer_append_text(out, "    --save FILE keeps all of it.\n");
    }
    print_block(page, "Expected", buffer_span(&failure->expected), WIDEST_LINE);
    print_block(page, "Got", buffer_span(&failure->got), WIDEST_LINE);
    if (failure->errors.length > 0) {
        print_block(page, "The end of stderr", last_lines(buffer_span(&failure->errors)),
                    WIDEST_MESSAGE);
    }
    print_heading(page, "Diagnosis");
    buffer_paragraph(out, "    ", "%s", buffer_span(&failure->diagnosis).start);
}

static void print_acceptance(struct page *page, const struct judge *judge) {
    const struct coverage *coverage = &judge->coverage;
    size_t all = judge->puzzle->contest->all_inputs;
    size_t missed = count_missed(judge);
    struct buffer *out = page->out;
    buffer_printf(out, "%saccepted%s on ", STYLE(page, "1;32"), STYLE(page, "0"));
    if (judge_is_exhaustive(judge)) {
        buffer_printf(out, "every one of the %zu possible inputs.\n", all);
    } else if (all > 0) {
        buffer_printf(out, "%zu of the %zu possible inputs. A larger --budget covers more.\n",
                      count_tests(judge), all);
    } else {
        buffer_printf(out, "%zu small and %zu large tests, with %zu cases in all.\n",
                      coverage->tests[TEST_SMALL], coverage->tests[TEST_LARGE], coverage->cases);
    }
    if (missed > 0) {
        buffer_printf(out,
                      "%sBut %zu of the named tests were not run%s for lack of time. Give it a "
                      "larger --budget.\n",
                      STYLE(page, "1;33"), missed, STYLE(page, "0"));
    }
    buffer_printf(out, "At worst it took %s of CPU and %s of memory.\n",
                  in_seconds(coverage->worst_cpu).text, in_megabytes(coverage->worst_memory).text);
    print_heading(page, "Covered");
    for (size_t i = 0; i < coverage->topic_count; i++) {
        buffer_printf(out, "    %s\n", coverage->topics[i]);
    }
}

void report_as_text(const struct judge *judge, bool in_colour, struct buffer *out) {
    struct page page = {out, in_colour, false};
    (judge->verdict == VERDICT_ACCEPTED ? print_acceptance : print_failure)(&page, judge);
}

static void json_add_shown(cJSON *object, const char *name, const struct buffer *bytes,
                           struct memory *memory) {
    struct buffer text = {.memory = memory};
    append_shown(&text, buffer_span(bytes), WHITE_SPACE);
    json_add_text(object, name, buffer_span(&text).start);
}

static void json_add_failure(cJSON *object, const struct judge *judge, struct memory *memory) {
    const struct failure *failure = &judge->failure;
    json_add_text(object, "test", failure->test);
    json_add_text(object, "input", buffer_span(&failure->input).start);
    json_add_text(object, "expected", buffer_span(&failure->expected).start);
    json_add_shown(object, "got", &failure->got, memory);
    json_add_shown(object, "stderr", &failure->errors, memory);
    json_add_text(object, "diagnosis", buffer_span(&failure->diagnosis).start);
    if (judge->verdict == VERDICT_RUNTIME_ERROR) {
        json_add_count(object, failure->end == RUN_SIGNALLED ? "signal" : "exit_status",
                       (size_t)failure->status);
    }
}

static void json_add_coverage(cJSON *object, const struct judge *judge) {
    const struct coverage *coverage = &judge->coverage;
    json_add_count(object, "cases", coverage->cases);
    json_add(object, "covered",
             cJSON_CreateStringArray(coverage->topics, (int)coverage->topic_count));
    json_add_count(object, "named_tests_missed", count_missed(judge));
    json_add(object, "exhaustive", cJSON_CreateBool(judge_is_exhaustive(judge)));
    json_add_micros(object, "worst_cpu_us", coverage->worst_cpu);
    json_add_count(object, "worst_memory_bytes", coverage->worst_memory);
}

void report_as_json(const struct judge *judge, struct buffer *out) {
    const struct judge_settings *settings = &judge->settings;
    struct json_scope scope;
    json_scope_init(&scope, out->memory);
    cJSON *document = cJSON_CreateObject();
    json_add_text(document, "verdict", verdict_names[judge->verdict]);
    if (judge->verdict == VERDICT_ACCEPTED) {
        json_add_coverage(document, judge);
    } else {
        json_add_failure(document, judge, out->memory);
    }
    json_add_count(document, "tests", count_tests(judge));
    json_add_count(document, "seed", settings->seed);
    cJSON *limits = json_add(document, "limits", cJSON_CreateObject());
    json_add_micros(limits, "cpu_us", settings->limits.cpu);
    json_add_count(limits, "memory_bytes", settings->limits.memory);
    json_add_count(limits, "stack_bytes", settings->limits.stack);
    json_print(document, out);
    json_scope_finish(&scope);
}
