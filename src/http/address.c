#include "http/address.h"

#include "api/form.h"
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

bool address_read(struct request *request) {
    struct call *call = &request->call;
    const struct operation *operation = call->operation;
    MHD_get_connection_values_n(request->connection->library, MHD_GET_ARGUMENT_KIND, take_parameter,
                                request);
    if (call->memory.failure != MEMORY_OK) {
        return problem_from_memory(&call->problem, &call->memory);
    }
    if (!request->to.is_post && operation->field && call->body.length == 0 &&
        !request_is_refused(request)) {
        problem_set(&call->problem, &problem_empty_body, "%s Try %s?%s=%s, or send one with POST.",
                    request->received > 0 ? "The body of a GET is not read."
                                          : "There is no puzzle.",
                    request->path.text, operation->field, operation->field_example);
    }
    return !request_is_refused(request);
}
