#include "http/address.h"

#include "api/form.h"
#include "base/near_miss.h"
#include "http/upload.h"

static bool take_parameter(struct call *call, void *context) {
    struct request *request = OWNER(call, struct request, call);
    const struct parameter *encoded = context;
    size_t room = span_length(encoded->name);
    char *copy = memory_alloc(&call->memory, room + span_length(encoded->value));
    struct span name = url_decode(copy, encoded->name);
    struct span value = url_decode(copy + room, encoded->value);
    if (request->to.is_post || !is_body_field(call, name)) {
        call_add_parameter(call, name, value);
    } else if (call->body.data) {
        return problem_set(&call->problem, &problem_bad_request,
                           "The query parameter %s comes twice. Keep one.", call->operation->field);
    } else if (upload_check_length(request, span_length(value))) {
        buffer_append(&call->body, value.start, span_length(value));
        call->body_is_value = true;
    } else {
        return false;
    }
    memory_free(&call->memory, copy);
    return true;
}

/* Nothing may unwind through the library, so each parameter has its own catch. */
static enum MHD_Result on_parameter(void *call, enum MHD_ValueKind kind, const char *key,
                                    size_t key_size, const char *text, size_t text_size) {
    (void)kind;
    struct parameter parameter = {{key, key + key_size},
                                  text ? (struct span){text, text + text_size} : span_of("")};
    bool is_gap = key_size + text_size == 0; /* as in "?a=1&&b=2" */
    return is_gap || call_try(call, take_parameter, &parameter) ? MHD_YES : MHD_NO;
}

static struct phrase suggest_field(const struct call *call) {
    struct near_miss miss = {0};
    for (size_t i = 0; i < call->parameter_count; i++) {
        miss.typed = call->parameters[i].name;
        near_miss_consider(&miss, span_of(call->operation->field));
    }
    return near_miss_question(&miss, "");
}

void address_read(struct request *request) {
    struct call *call = &request->call;
    if (!call->operation || request_is_refused(request)) {
        return;
    }
    MHD_get_connection_values_n(request->connection->library, MHD_GET_ARGUMENT_KIND, on_parameter,
                                call);
}

bool address_check(struct request *request) {
    struct call *call = &request->call;
    const struct operation *operation = call->operation;
    bool has_stray_body = !request->to.is_post && request->received > 0;
    if (!request->to.is_post && operation->field && call->body.length == 0) {
        problem_set(&call->problem, &problem_empty_body,
                    "%s%s Try %s?%s=%s, or send one with POST.",
                    has_stray_body ? "The body of a GET is not read." : "There is no puzzle.",
                    suggest_field(call).text, request->path.text, operation->field,
                    operation->field_example);
    } else if (has_stray_body) {
        warnings_add(&call->warnings, "Ignored the body of a GET.");
    }
    return !request_is_refused(request);
}
