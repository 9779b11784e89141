#include "judge/report/json.h"

#include "judge/report/shown.h"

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
