#include "contest/routes.h"

#include <inttypes.h>

#include "api/call.h"
#include "contest/diagnosis.h"
#include "generate/generate.h"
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
        if (i == INPUT && span_is_empty(span_skip(span_of(members[i]->valuestring), WHITE_SPACE))) {
            problem_set(reader->problem, &problem_empty_body,
                        "The input is empty. Send what the program read, as in %s.",
                        texts->example);
            return json_locate_problem(reader, members[i]);
        }
        texts->at[i] = (struct buffer){.memory = reader->memory};
        buffer_append_text(&texts->at[i], members[i]->valuestring);
    }
    return true;
}

/* A line and a column then count within the string. */
static bool locate_in_input(struct problem *problem) {
    struct problem plain = *problem;
    problem_set(problem, plain.kind, "At /input: %s", plain.detail);
    problem->line = plain.line;
    problem->column = plain.column;
    problem->has_pointer = true;
    memcpy(problem->pointer, "/input", sizeof "/input");
    return false;
}

static void reply(struct call *call, const struct diagnosis *diagnosis) {
    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    json_add(document, "right", cJSON_CreateBool(diagnosis->right));
    json_add_text_or_null(document, "cause", cause_names[diagnosis->cause].code);
    json_add_text(document, "detail", buffer_span(&diagnosis->detail).start);
    if (diagnosis->blamed > 0) {
        json_add_count(document, "case", diagnosis->blamed);
        diagnosis->contest->add_json(diagnosis, document);
    }
    call_reply(call, document);
    json_scope_finish(&scope);
}

bool reply_with_diagnosis(struct call *call, const struct contest *contest) {
    const struct body_format format = {contest->invalid, contest->example, .read_json = read_texts};
    struct texts texts = {.example = contest->example};
    if (!call_read_query(call, NULL) || !call_read(call, &format, &texts)) {
        return false;
    }
    struct span input = buffer_span(&texts.at[INPUT]);
    struct cases cases;
    buffer_append(&call->body, input.start, span_length(input));
    call->body_is_value = true;
    if (!contest->read(call, &cases)) {
        return locate_in_input(&call->problem);
    }
    int64_t started = work_clock();
    struct diagnosis diagnosis = {contest, &call->memory, &cases, input,
                                  .output = buffer_span(&texts.at[OUTPUT])};
    diagnose(&diagnosis);
    call_solved(call, work_clock() - started);
    reply(call, &diagnosis);
    return true;
}

const struct option_spec round_options[] = {
    {"number", OPTION_COUNT, .min = 1},
    {0},
};

bool reply_with_round(struct call *call, const struct contest *contest) {
    uint64_t number = 1;
    size_t count = contest_round_count(contest);
    if (!call_read_query(call, &number)) {
        return false;
    }
    if (number > count) {
        return problem_set(&call->problem, &problem_bad_request,
                           "The query parameter number is %" PRIu64 ", but must be from 1 to %zu.",
                           number, count);
    }
    struct test round = contest_round(contest, number, &call->memory);
    struct buffer input = {.memory = &call->memory};
    contest->print_input(&round.cases, &input);
    if (!call_check_generated_size(call, input.length)) {
        return false;
    }
    if (call->format == FORMAT_TEXT) {
        call->reply = input;
        return true;
    }
    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    json_add_count(document, "number", number);
    json_add_count(document, "count", count);
    json_add_text(document, "topic", round.topic);
    json_add_text(document, "input", input.data);
    json_print(document, &call->reply);
    json_scope_finish(&scope);
    return true;
}
