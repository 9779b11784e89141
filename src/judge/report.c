#include "judge/report.h"

#include <uniwidth.h>

#include "judge/program/errors.h"

/* Shared by the text and the JSON report */

#define LINES_AT_EACH_END ((size_t)12)

static const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {
        [VERDICT_ACCEPTED] = "accepted",           [VERDICT_TIME_LIMIT] = "time_limit",
        [VERDICT_MEMORY_LIMIT] = "memory_limit",   [VERDICT_WRONG_ANSWER] = "wrong_answer",
        [VERDICT_RUNTIME_ERROR] = "runtime_error", [VERDICT_COMPILE_ERROR] = "compile_error",
    };
    return names[verdict];
}

void append_shown(struct buffer *out, struct span text, const char *kept) {
    while (!span_is_empty(text)) {
        char shown[8] = {*text.start};
        bool as_it_is = is_one_of(*text.start, kept);
        text.start += as_it_is;
        buffer_append(out, shown, as_it_is ? 1 : (size_t)(escape_character(&text, shown) - shown));
    }
}

/* Appends as much of the failure's stderr as is worth reading. A compiler's later errors mostly
 * follow from its first. */
static void append_errors(struct buffer *out, const struct judge *judge) {
    size_t tail = judge->verdict == VERDICT_COMPILE_ERROR ? 0 : LINES_AT_EACH_END;
    errors_shorten(buffer_span(&judge->failure.errors), 2 * LINES_AT_EACH_END - tail, tail, out);
}

/* The line of the source that has the fault, without its indent. */
static struct span faulty_line(const struct judge *judge) {
    struct span rest = judge->program->source;
    for (size_t line = 1; line < judge->fault.line && !span_is_empty(rest); line++) {
        span_cut(&rest, '\n');
    }
    return span_trim(span_cut(&rest, '\n'), WHITE_SPACE);
}

/* The parts of a text report */

struct page {
    struct buffer *out;
    bool in_colour;
};

#define FROM_THE_START ((struct window){.lines = 16, .width = 72})

static void print_verdict(struct page *page, enum verdict verdict) {
    buffer_printf(page->out, "%s%s%s",
                  verdict == VERDICT_ACCEPTED ? STYLE(page, "1;32") : STYLE(page, "1;31"),
                  verdict_name(verdict), STYLE(page, "0"));
}

static void print_heading(struct page *page, const char *heading) {
    buffer_printf(page->out, "\n%s%s%s\n", STYLE(page, "1"), heading, STYLE(page, "0"));
}

/* Shows `width` bytes from `first` on. Returns whether that is not all. */
static bool print_line(struct buffer *out, struct span line, size_t first, size_t width) {
    size_t length = span_length(line);
    size_t end = min_size(length, first + width);
    first = min_size(first, length);
    buffer_append_text(out, first > 0 ? "    ..." : "    ");
    append_shown(out, (struct span){line.start + first, line.start + end}, "\t");
    buffer_append_text(out, end < length ? "..." : "");
    buffer_printf(out, end - first < length ? " (%zu in all)\n" : "\n", length);
    return end - first < length;
}

/* Shows a program's text under a heading. Returns whether any of it was left out. */
static bool print_block(struct page *page, const char *heading, struct span text,
                        struct window window) {
    struct buffer *out = page->out;
    size_t top = window.line < window.lines ? 0 : window.line - window.lines / 2;
    size_t left = window.column < window.width ? 0 : window.column - window.width / 2;
    bool was_cut = false;
    print_heading(page, heading);
    buffer_append_text(out, span_is_empty(text) ? "    (nothing)\n" : "");
    if (top > 0) {
        buffer_printf(out, "    ... (from line %zu)\n", top + 1);
    }
    size_t count = 0;
    for (; !span_is_empty(text); count++) {
        struct span line = span_trim_end(span_cut(&text, '\n'), "\r");
        bool is_marked = count == window.line && window.column > 0;
        if (count < top || count >= top + window.lines) {
            was_cut = true;
        } else if (print_line(out, line, is_marked ? left : 0, window.width)) {
            was_cut = true;
            if (is_marked) {
                buffer_printf(out, "    %*s^ character %zu\n",
                              (int)(window.column - left + (left > 0 ? strlen("...") : 0)), "",
                              window.column + 1);
            }
        }
    }
    if (count > top + window.lines) {
        buffer_printf(out, "    ... (%zu lines in all)\n", count);
    }
    return was_cut;
}

/* A window on the place in `text` where its words first differ from those of `other`. */
static struct window around_difference(struct span text, struct span other) {
    struct span rest = text;
    struct span word;
    struct span rival;
    do {
        word = span_take_word(&rest, WHITE_SPACE);
        rival = span_take_word(&other, WHITE_SPACE);
    } while (!span_is_empty(word) && span_equals(word, rival));
    while (!span_is_empty(word) && !span_is_empty(rival) && *word.start == *rival.start) {
        word.start++, rival.start++;
    }
    struct window window = FROM_THE_START;
    for (const char *at = text.start; at < word.start; at++) {
        window.line += *at == '\n';
        window.column = *at == '\n' ? 0 : window.column + 1;
    }
    return window;
}

/* The text report on one program */

#define MAX_MESSAGE_WIDTH 300
#define NO_SANDBOX "This is no sandbox: the program runs with your rights.\n\n"
#define CONFINED                                                                                   \
    "Confined: one process, with no access to your files, your processes or the network.\n\n"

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
                    (struct window){.lines = errors.length, MAX_MESSAGE_WIDTH});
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
                    (struct window){.lines = 1, MAX_MESSAGE_WIDTH});
    }
}

/* The table for a class
 *
 * The report on a folder, for a person: a row for each file, printed as soon as it is known. */

enum {
    VERDICT_WIDTH = 15,
    CPU_WIDTH = 18,
    MEMORY_WIDTH = 21,
};

/* A name is shown whole, as two students' may differ only at the end. Returns its width. */
static int print_name(const char *file, struct buffer *out) {
    size_t start = out->length;
    append_shown(out, span_of(file), "");
    return u8_width((const uint8_t *)buffer_span(out).start + start, out->length - start, "UTF-8");
}

void table_fit(struct file_table *table, const char *file) {
    struct memory memory = {0};
    int needed = print_name(file, &(struct buffer){.memory = &memory});
    memory_release(&memory, NULL);
    table->width = needed > table->width ? needed : table->width;
}

static void print_file(const struct file_table *table, const char *file, struct buffer *out) {
    int width = print_name(file, out);
    buffer_append_spaces(out, (size_t)(table->width + 2 - width));
}

void table_print_head(struct file_table *table, struct buffer *out) {
    table_fit(table, "Submission");
    print_file(table, "Submission", out);
    buffer_printf(out, "%-*s%-*s%-*sNotes\n", VERDICT_WIDTH, "Verdict", CPU_WIDTH, "CPU",
                  MEMORY_WIDTH, "Memory");
}

static void print_use(struct phrase used, struct phrase allowed, int width, struct buffer *out) {
    phrase_add(&used, allowed.text, true, " of ");
    buffer_printf(out, "%-*s ", width - 1, used.text);
}

static struct phrase notes_on(const struct judge *judge) {
    const struct failure *failure = &judge->failure;
    struct phrase notes = failure->summary;
    if (judge->verdict != VERDICT_ACCEPTED &&
        span_is_empty(span_skip(judge->program->source, WHITE_SPACE))) {
        return (struct phrase){"the file is empty"};
    }
    if (judge->verdict == VERDICT_WRONG_ANSWER && judge->cause) {
        phrase_add(&notes,
                   failure->got.length > 0 ? cause_names[judge->cause].in_words : "prints nothing",
                   false, "");
    }
    if (failure->number > 0) {
        struct phrase test;
        snprintf(test.text, sizeof test.text, "test %zu (%s)", failure->number,
                 failure->run.test.text);
        phrase_add(&notes, test.text, false, "");
    }
    if (is_limit(judge->verdict) && judge_answers_right(judge)) {
        bool all = judge->coverage.unfinished + judge_tests_missed(judge) == 0;
        phrase_add(&notes, all ? "answers right" : "right as far as it got", false, "");
    }
    if (judge->warnings.length > 0) {
        phrase_add(&notes, "has a warning", false, "");
    }
    return notes;
}

void table_print_row(const struct file_table *table, const char *file, const struct judge *judge,
                     struct buffer *out) {
    print_file(table, file, out);
    print_verdict(&(struct page){out, table->in_colour}, judge->verdict);
    buffer_printf(out, "%*s", VERDICT_WIDTH - (int)strlen(verdict_name(judge->verdict)), "");
    if (judge->verdict != VERDICT_COMPILE_ERROR) {
        struct limits allowed = judge_allowed(judge).limits;
        print_use(in_seconds(judge_worst_cpu(judge)), in_seconds(allowed.cpu), CPU_WIDTH, out);
        print_use(in_megabytes(judge_worst_memory(judge)), in_megabytes(allowed.memory),
                  MEMORY_WIDTH, out);
    }
    buffer_append_text(out, notes_on(judge).text);
    out->length = span_length(span_trim_end(buffer_span(out), " "));
    buffer_append_text(out, "\n");
}

void table_print_unjudged(const struct file_table *table, const char *file, const char *why,
                          struct buffer *out) {
    print_file(table, file, out);
    buffer_printf(out, "%-*s%s\n", VERDICT_WIDTH, "not judged", why);
}

/* The JSON report
 *
 * It is one line. docs/judge.md lists the members. */

static cJSON *create_shown(struct span bytes, struct memory *memory) {
    struct buffer text = {.memory = memory};
    append_shown(&text, bytes, WHITE_SPACE);
    return cJSON_CreateStringReference(buffer_span(&text).start);
}

static void add_failure(cJSON *object, const struct judge *judge, struct memory *memory) {
    const struct failure *failure = &judge->failure;
    struct buffer errors = {.memory = memory};
    append_errors(&errors, judge);
    json_add_text(object, "test", failure->run.test.text);
    json_add_text(object, "input", buffer_span(&failure->input).start);
    json_add_text(object, "expected", buffer_span(&failure->expected).start);
    json_add(object, "got", create_shown(buffer_span(&failure->got), memory));
    json_add(object, "stderr", create_shown(buffer_span(&errors), memory));
    json_add_text(object, "diagnosis", buffer_span(&failure->diagnosis).start);
    if (judge->verdict == VERDICT_RUNTIME_ERROR) {
        const struct outcome *outcome = &failure->run.outcome;
        json_add_count(object, outcome->end == RUN_SIGNALLED ? "signal" : "exit_status",
                       (size_t)outcome->status);
    }
}

static void add_coverage(cJSON *object, const struct judge *judge) {
    const struct coverage *coverage = &judge->coverage;
    json_add_count(object, "cases", coverage->cases);
    json_add(object, "covered",
             cJSON_CreateStringArray(coverage->topics, (int)coverage->topic_count));
    json_add_count(object, "named_tests_missed", judge_tests_missed(judge));
    json_add_count(object, "tests_unfinished", coverage->unfinished);
    json_add(object, "exhaustive",
             cJSON_CreateBool(judge_is_exhaustive(judge) && coverage->unfinished == 0));
    json_add_micros(object, "worst_cpu_us", judge_worst_cpu(judge));
    json_add_count(object, "worst_memory_bytes", judge_worst_memory(judge));
}

static void add_findings(cJSON *object, const struct judge *judge, struct memory *memory) {
    if (judge->fault.line > 0) {
        cJSON *fault = json_add(object, "fault", cJSON_CreateObject());
        json_add_count(fault, "line", judge->fault.line);
        json_add(fault, "source", create_shown(faulty_line(judge), memory));
        if (*judge->fault.error.text) {
            json_add_text(fault, "error", judge->fault.error.text);
        }
    }
    struct span rest = buffer_span(&judge->warnings);
    cJSON *warnings =
        span_is_empty(rest) ? NULL : json_add(object, "warnings", cJSON_CreateArray());
    while (!span_is_empty(rest)) {
        cJSON_AddItemToArray(warnings, create_shown(span_cut(&rest, '\n'), memory));
    }
}

static void add_setup(cJSON *object, const struct judge *judge, struct memory *memory) {
    const struct judge_settings *settings = judge->settings;
    const struct language *language = program_language(judge->program);
    json_add_count(object, "seed", settings->seed);
    cJSON *limits = json_add(object, "limits", cJSON_CreateObject());
    json_add_micros(limits, "cpu_us", settings->limits.cpu);
    json_add_count(limits, "memory_bytes", settings->limits.memory);
    json_add_count(limits, "stack_bytes", settings->limits.stack);
    if (!language) {
        return;
    }
    struct resources allowed = judge_allowed(judge);
    cJSON *allowance = json_add(object, "allowance", cJSON_CreateObject());
    json_add_micros(allowance, "cpu_us", allowed.limits.cpu - settings->limits.cpu);
    json_add_count(allowance, "memory_bytes", allowed.limits.memory - settings->limits.memory);
    json_add_text(object, "language", language->name);
    json_add_text(object, "version", judge->program->toolchain->version.text);
    json_add(object, "confined", cJSON_CreateBool(settings->runner->confines));
    struct command_line build = program_line(judge->program, language->build, allowed);
    struct command_line run = program_line(judge->program, language->run, allowed);
    json_add(object, "build", create_shown(span_of(build.text), memory));
    json_add(object, "run", create_shown(span_of(run.text), memory));
}

static cJSON *create_document(const char *file, struct memory *memory) {
    cJSON *document = cJSON_CreateObject();
    if (file) {
        /* A program will open it by this name, so only what JSON cannot hold is escaped. */
        json_add(document, "file",
                 is_text(span_of(file)) ? cJSON_CreateStringReference(file)
                                        : create_shown(span_of(file), memory));
    }
    return document;
}

void report_as_json(const struct judge *judge, const char *file, struct buffer *out) {
    struct json_scope scope;
    json_scope_init(&scope, out->memory);
    cJSON *document = create_document(file, out->memory);
    json_add_text(document, "verdict", verdict_name(judge->verdict));
    json_add_text_or_null(document, "cause", cause_names[judge->cause].code);
    json_add(document, "answers_right", cJSON_CreateBool(judge_answers_right(judge)));
    if (judge->verdict != VERDICT_ACCEPTED) {
        add_failure(document, judge, out->memory);
    }
    if (judge->verdict == VERDICT_ACCEPTED || is_limit(judge->verdict)) {
        add_coverage(document, judge);
    }
    add_findings(document, judge, out->memory);
    json_add_count(document, "tests", judge_test_count(judge));
    add_setup(document, judge, out->memory);
    json_print(document, out);
    json_scope_finish(&scope);
}

void report_unjudged_as_json(const char *file, const char *why, struct buffer *out) {
    struct json_scope scope;
    json_scope_init(&scope, out->memory);
    cJSON *document = create_document(file, out->memory);
    json_add(document, "verdict", cJSON_CreateNull());
    json_add(document, "error", create_shown(span_of(why), out->memory));
    json_print(document, out);
    json_scope_finish(&scope);
}
