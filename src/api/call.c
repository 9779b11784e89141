#include "api/call.h"

const struct phase_name phase_names[PHASE_COUNT] = {
    {"read", "read_us"},   {"queue", "queue_us"}, {"parse", "parse_us"},
    {"solve", "solve_us"}, {"total", "total_us"},
};

void call_init(struct call *call, const struct input_settings *settings, struct budget *budget) {
    /* Most of a call is room for messages, which few calls touch. */
    memset(call, 0, offsetof(struct call, problem));
    call->problem.kind = NULL;
    call->warnings.count = 0;
    call->settings = settings;
    call->memory.budget = budget;
    call->started = clock_now();
    call->body.memory = call->added_parameters.memory = call->reply.memory = &call->memory;
}

void call_finish(struct call *call) {
    memory_release(&call->memory, NULL);
    call->body = call->reply = (struct buffer){.memory = &call->memory};
}

void call_add_parameter(struct call *call, struct span name, struct span value) {
    char *copy = memory_alloc(&call->memory, span_length(name) + span_length(value));
    char *middle = mempcpy(copy, name.start, span_length(name));
    struct parameter parameter = {{copy, middle},
                                  {middle, mempcpy(middle, value.start, span_length(value))}};
    buffer_append(&call->added_parameters, &parameter, sizeof parameter);
    call->parameters = (const void *)call->added_parameters.data;
    call->parameter_count++;
}

struct step {
    bool (*take)(struct call *call, void *context);
    struct call *call;
    void *context;
    bool ok;
};

static void take_step(void *argument) {
    struct step *step = argument;
    step->ok = step->take(step->call, step->context);
}

bool call_try(struct call *call, bool (*step)(struct call *call, void *context), void *context) {
    struct step taken = {step, call, context, false};
    enum unwinding cause = unwind_catch(take_step, &taken);
    if (cause != UNWIND_NONE) {
        json_scope_abandon();
        call->timed = false;
        problem_of_unwinding(&call->problem, cause, call->memory.budget);
    }
    if (!taken.ok) {
        call_finish(call);
    }
    return taken.ok;
}

static bool run_operation(struct call *call, void *context) {
    (void)context;
    return call->operation->run(call);
}

bool call_run(struct call *call) {
    if (!call_try(call, run_operation, NULL)) {
        return false;
    }
    memory_release(&call->memory, call->reply.data);
    call->body = (struct buffer){.memory = &call->memory};
    return true;
}

struct reader call_reader(struct call *call) {
    return (struct reader){
        .settings = call->settings,
        .memory = &call->memory,
        .problem = &call->problem,
        .warnings = &call->warnings,
        .is_value = call->body_is_value,
    };
}

bool call_read(struct call *call, const struct body_format *format, void *out) {
    struct reader reader = call_reader(call);
    int64_t started = work_clock();
    bool ok = body_read(&reader, &call->body, format, out);
    call->timing[PHASE_PARSE] += work_clock() - started;
    return ok;
}

void call_solved(struct call *call, int64_t duration) {
    call->timing[PHASE_QUEUE] += time_paused();
    call->timing[PHASE_SOLVE] = duration;
    call->timing[PHASE_TOTAL] = clock_now() - call->started;
    call->timed = true;
}

void json_add_timing(cJSON *object, const struct call *call) {
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        json_add_micros(object, phase_names[phase].with_unit, call->timing[phase]);
    }
}

void call_reply(struct call *call, cJSON *document) {
    if (call->warnings.count > 0) {
        cJSON *warnings = json_add(document, "warnings", cJSON_CreateArray());
        for (size_t i = 0; i < call->warnings.count; i++) {
            cJSON_AddItemToArray(warnings, cJSON_CreateStringReference(call->warnings.list[i]));
        }
    }
    json_add_timing(json_add(document, "timing", cJSON_CreateObject()), call);
    json_print(document, &call->reply);
}
