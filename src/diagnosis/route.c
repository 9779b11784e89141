#include "diagnosis/route.h"

#include "api/query.h"
#include "diagnosis/diagnosis.h"
#include "diagnosis/words.h"
#include "input/json_items.h"

enum {
    INPUT,
    OUTPUT,
    MEMBERS
};

struct texts {
    const char *example;
    struct buffer at[MEMBERS];
};

static bool read_texts(struct reader *reader, const cJSON *root, void *out) {
    static const char *const names[MEMBERS] = {"input", "output"};
    struct texts *texts = out;
    const cJSON *members[MEMBERS];
    if (!cJSON_IsObject(root)) {
        return json_fail(reader, root, "Found an array, but need an object: %s.", texts->example);
    }
    if (!json_members(reader, root, names, MEMBERS, members)) {
        return false;
    }
    for (size_t i = 0; i < MEMBERS; i++) {
        if (!members[i]) {
            return json_fail_missing(reader, root, names[i], texts->example);
        }
        if (!cJSON_IsString(members[i])) {
            return json_fail(reader, members[i],
                             "The %s is %s, but must be one string, with \\n between its lines.",
                             names[i], json_describe(members[i]).text);
        }
        if (i == INPUT && count_words(span_of(members[i]->valuestring)) == 0) {
            problem_set(reader->problem, &problem_empty_body,
                        "The input is empty. Send what the program read, as in %s.",
                        texts->example);
            return json_blame(reader, members[i]);
        }
        texts->at[i] = (struct buffer){.memory = reader->memory};
        buffer_append_text(&texts->at[i], members[i]->valuestring);
    }
    return true;
}

/* A line and a column then count within the string. */
static bool blame_input(struct problem *problem) {
    struct problem plain = *problem;
    problem_set(problem, plain.kind, "At /input: %s", plain.detail);
    problem->line = plain.line;
    problem->column = plain.column;
    problem->has_pointer = true;
    memcpy(problem->pointer, "/input", sizeof "/input");
    return false;
}

static void reply(struct call *call, const struct exam *exam) {
    const struct diagnosis *diagnosis = &exam->diagnosis;
    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    json_add(document, "right", cJSON_CreateBool(diagnosis->right));
    json_add_text_or_null(document, "cause", diagnosis->cause);
    json_add_text(document, "detail", buffer_span(&diagnosis->detail).start);
    if (diagnosis->blamed > 0) {
        json_add_count(document, "case", diagnosis->blamed);
        exam->examiner->add_json(exam, document);
    }
    call_reply(call, document);
    json_scope_finish(&scope);
}

bool diagnose_request(struct call *call, const struct examiner *examiner,
                      const struct problem_kind *invalid) {
    const struct body_format format = {invalid, examiner->example, .read_json = read_texts};
    struct texts texts = {.example = examiner->example};
    if (!query_read(call, NULL) || !call_read(call, &format, &texts)) {
        return false;
    }
    call->body = texts.at[INPUT];
    int64_t started = work_clock();
    int64_t parsed = call->timing[PHASE_PARSE];
    struct exam exam;
    call->body_is_value = true;
    if (!diagnose(&exam, examiner, call, buffer_span(&texts.at[OUTPUT]))) {
        return blame_input(&call->problem);
    }
    call_solved(call, work_clock() - started - (call->timing[PHASE_PARSE] - parsed));
    reply(call, &exam);
    return true;
}
