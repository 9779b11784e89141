#include "api/call.h"

const struct format_names formats[FORMAT_COUNT] = {
    [FORMAT_JSON] = {"json", "application/json", "application/json"},
    [FORMAT_TEXT] = {"text", "text/plain; charset=utf-8", "text/plain"},
    [FORMAT_EXPLAIN] = {"explain", "text/plain; charset=utf-8", NULL},
    [FORMAT_SVG] = {"svg", "image/svg+xml", NULL},
};

const struct phase_name phase_names[PHASE_COUNT] = {
    {"read", "read_us"},   {"queue", "queue_us"}, {"parse", "parse_us"},
    {"solve", "solve_us"}, {"total", "total_us"},
};

void call_init(struct call *call, const struct input_settings *settings, struct budget *budget) {
    /* Most of a call is room for warnings, which few calls touch. */
    memset(call, 0, offsetof(struct call, warnings.list));
    call->settings = settings;
    call->memory.budget = budget;
    call->started = clock_now();
    call->gzip_layers = 1;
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
        problem_from_unwind(&call->problem, cause, call->memory.budget);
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

/* The query */

static bool refuse(struct call *call, const struct option_spec *option, struct span value) {
    return problem_set(&call->problem, &problem_bad_request, "%s%s is \"%s\", but must be %s.",
                       call->settings->on_command_line ? "--" : "The query parameter ",
                       option->name, excerpt(value).text, option_expected(option).text);
}

static bool read_format(struct call *call, struct span value) {
    const char *offered[FORMAT_COUNT + 1] = {NULL};
    size_t count = 0;
    for (enum format format = 0; format < FORMAT_COUNT; format++) {
        if (!(call->operation->formats & OFFERS(format))) {
            continue;
        }
        if (span_equals_nocase(value, formats[format].name)) {
            call->format = format;
            return true;
        }
        offered[count++] = formats[format].name;
    }
    return refuse(call, &(struct option_spec){"format", OPTION_CHOICE, .choices = offered}, value);
}

static struct phrase suggest_parameter(const struct operation *operation, struct span name) {
    struct suggestion suggestion = {.typed = name};
    for (const struct option_spec *option = operation->options; option && option->name; option++) {
        suggestion_consider(&suggestion, span_of(option->name));
    }
    if (operation->formats) {
        suggestion_consider(&suggestion, span_of("format"));
    }
    return suggestion_question(&suggestion, "");
}

/* Refuses a parameter called `name` if one of those before it is called so too. */
static bool is_first(struct call *call, const struct parameter *parameter, const char *name) {
    for (const struct parameter *earlier = call->parameters; earlier < parameter; earlier++) {
        if (span_equals_nocase(earlier->name, name)) {
            return problem_set(&call->problem, &problem_bad_request,
                               "The query parameter %s is given twice. Keep one.", name);
        }
    }
    return true;
}

static bool read_parameter(struct call *call, const struct parameter *parameter, void *values) {
    const struct option_spec *option = option_named(call->operation->options, parameter->name);
    if (option) {
        return is_first(call, parameter, option->name) &&
               (option_read(option, parameter->value, values) ||
                refuse(call, option, parameter->value));
    }
    if (call->operation->formats && span_equals_nocase(parameter->name, "format")) {
        return is_first(call, parameter, "format") && read_format(call, parameter->value);
    }
    warnings_add(&call->warnings, "Ignored the query parameter \"%s\".%s",
                 excerpt(parameter->name).text,
                 is_body_field(call, parameter->name)
                     ? " Only a GET reads it."
                     : suggest_parameter(call->operation, parameter->name).text);
    return true;
}

bool call_read_query(struct call *call, void *values) {
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (!read_parameter(call, &call->parameters[i], values)) {
            return false;
        }
    }
    return true;
}

/* The body and the reply */

struct reader call_reader(struct call *call) {
    return (struct reader){
        .settings = call->settings,
        .memory = &call->memory,
        .problem = &call->problem,
        .warnings = &call->warnings,
        .gzip_layers = &call->gzip_layers,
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

bool call_check_generated_size(struct call *call, size_t length) {
    size_t limit = call->settings->max_body;
    return length <= limit ||
           problem_over_limit(&call->problem, "The generated body", limit, "bytes", "--max-body");
}
