#include "http/address.h"

#include "api/form.h"
#include "base/near_miss.h"
#include "http/upload.h"
#include "input/field.h"

static enum MHD_Result take_parameter(void *context, enum MHD_ValueKind kind, const char *key,
                                      size_t key_size, const char *text, size_t text_size) {
    (void)kind;
    struct request *request = context;
    struct call *call = &request->call;
    struct span name = {key, key + key_size};
    struct span value = text ? (struct span){text, text + text_size} : span_of("");
    if (request->to.is_post || !is_body_field(call, name)) {
        if (key_size > 0 || text_size > 0) { /* unlike the gap in "?a=1&&b=2" */
            call_add_parameter(call, name, value);
        }
    } else if (call->body.data) {
        problem_set(&call->problem, &problem_bad_request,
                    "The query parameter %s comes twice. Keep one.", call->operation->field);
    } else if (upload_check_length(request, text_size) &&
               buffer_append(&call->body, value.start, text_size)) {
        field_to_body(&call->body);
    }
    return MHD_YES;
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
    MHD_get_connection_values_n(request->connection->library, MHD_GET_ARGUMENT_KIND, take_parameter,
                                request);
    if (call->memory.failure != MEMORY_OK) {
        problem_from_memory(&call->problem, &call->memory);
    }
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
