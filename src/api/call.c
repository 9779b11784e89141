#include "api/call.h"

#include "base/clock.h"
#include "input/decode.h"

const struct phase_name phase_names[PHASE_COUNT] = {
    {"read", "read_us"},   {"queue", "queue_us"}, {"parse", "parse_us"},
    {"solve", "solve_us"}, {"total", "total_us"},
};

void call_init(struct call *call, const struct input_settings *settings, struct budget *budget) {
    *call = (struct call){
        .settings = settings,
        .memory = {.budget = budget},
        .started = clock_now(),
        .body = {.memory = &call->memory},
        .allowance = SIZE_MAX,
        .reply = {.memory = &call->memory},
    };
}

void call_finish(struct call *call) {
    memory_release(&call->memory, NULL);
    call->body = call->reply = (struct buffer){.memory = &call->memory};
}

bool call_run(struct call *call) {
    stop_flag = &call->stop;
    bool ok = call->operation->run(call);
    stop_flag = NULL;
    if (call->stop) {
        call->timed = false;
        call->outgrown = 0;
        problem_stopping(&call->problem);
    } else if (call->outgrown) {
        return false;
    } else if (ok && call->memory.failure == MEMORY_OK) {
        memory_release(&call->memory, call->reply.data);
        call->body = (struct buffer){.memory = &call->memory};
        return true;
    }
    if (call->problem.kind == NULL) {
        problem_from_memory(&call->problem, &call->memory);
    }
    call_finish(call);
    return false;
}

size_t call_weight(struct call *call) {
    if (!operation_takes_body(call->operation)) {
        return call->operation->output_size(call);
    }
    return decoded_length(buffer_span(&call->body));
}

struct reader call_reader(struct call *call) {
    return (struct reader){
        .settings = call->settings,
        .memory = &call->memory,
        .problem = &call->problem,
        .warnings = &call->warnings,
        .allowance = call->allowance,
    };
}

bool call_read(struct call *call, const struct body_format *format, void *out) {
    struct reader reader = call_reader(call);
    int64_t started = clock_now();
    bool ok = body_read(&reader, &call->body, format, out);
    call->timing[PHASE_PARSE] += clock_now() - started;
    call->outgrown = reader.outgrown;
    return ok;
}

void call_solved(struct call *call, int64_t solve_started) {
    call->timing[PHASE_SOLVE] = clock_now() - solve_started;
    call->timing[PHASE_TOTAL] = clock_now() - call->started;
    call->timed = true;
}

void json_add_timing(cJSON *object, const struct call *call) {
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        json_add_micros(object, phase_names[phase].with_unit, call->timing[phase]);
    }
}

bool call_reply(struct call *call, cJSON *document) {
    if (call->warnings.count > 0) {
        cJSON *warnings = json_add(document, "warnings", cJSON_CreateArray());
        for (size_t i = 0; i < call->warnings.count; i++) {
            cJSON_AddItemToArray(warnings, cJSON_CreateStringReference(call->warnings.list[i]));
        }
    }
    json_add_timing(json_add(document, "timing", cJSON_CreateObject()), call);
    return json_print(document, &call->reply);
}
