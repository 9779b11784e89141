#include "http/upload.h"

/* Long enough for stalled clients to be found out, and shorter than a worker's wait, so that memory
 * goes first to the requests that have arrived. */
#define UPLOAD_PATIENCE (3 * PACE_WINDOW)

static bool takes_body(const struct request *request) {
    return request->to.is_post && route_takes_body(request->to.route);
}

bool upload_check_length(struct request *request, size_t length) {
    const struct server_settings *settings = request->service->settings;
    struct problem *problem = &request->call.problem;
    if (length > settings->input.max_body) {
        return problem_over_limit(problem, "The body", settings->input.max_body, "bytes",
                                  "--max-body");
    }
    return length <= settings->max_memory ||
           problem_over_limit(problem, "The body", settings->max_memory, "bytes", "--max-memory");
}

void upload_prepare(struct request *request) {
    const struct headers *headers = &request->headers;
    struct call *call = &request->call;
    if (!takes_body(request) || request_is_refused(request)) {
        return;
    }
    if (headers->odd_encoding) {
        problem_set(&call->problem, &problem_unsupported_media_type,
                    "Content-Encoding is \"%s\". Send the body plain or as gzip.",
                    excerpt(span_of(headers->odd_encoding)).text);
    } else if (upload_check_length(request, headers->content_length)) {
        call->body.expected = headers->content_length;
        memory_foresee(&call->memory, headers->content_length);
    }
}

/* Only a modest request may wait, since stalled clients are cut for no other. */
static bool may_wait(struct request *request, size_t length) {
    const struct memory *memory = &request->call.memory;
    int64_t now = clock_now();
    request->hungry_since = request->hungry_since ? request->hungry_since : now;
    return memory->failure == MEMORY_BUSY && now - request->hungry_since < UPLOAD_PATIENCE &&
           max_size(length, memory->foreseen) <= budget_modest_need(memory->budget) &&
           !request->service->stopping;
}

bool upload_receive(struct request *request, const char *bytes, size_t count) {
    struct call *call = &request->call;
    size_t length = request->received + count;
    /* A body that was refused for now can still turn out to be too large for ever. */
    bool undecided = !request_is_refused(request) || call->problem.kind == &problem_memory_full;
    if (takes_body(request) && undecided && upload_check_length(request, length) &&
        !request_is_refused(request) && !buffer_append(&call->body, bytes, count)) {
        if (may_wait(request, length)) {
            call->memory.failure = MEMORY_OK;
            request->state = REQUEST_HUNGRY;
            list_append(&request->service->hungry, &request->among_hungry);
            request_suspend(request);
            return false;
        }
        problem_from_memory(&call->problem, &call->memory);
    }
    if (request_is_refused(request)) {
        buffer_clear(&call->body);
    }
    request->received = length;
    return true;
}

void uploads_retry(struct service *service) {
    for (struct link *link; (link = list_first(&service->hungry));) {
        struct request *request = OWNER(link, struct request, among_hungry);
        list_remove(link);
        request->state = REQUEST_ARRIVING;
        request->connection->watch.pace.time = 0; /* the wait was not the client's doing */
        request_resume(request);
    }
}

void upload_shed(struct request *request) {
    buffer_clear(&request->call.body);
    problem_memory_is_full(&request->call.problem);
}
