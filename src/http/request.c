#include "http/request.h"

#include <poll.h>

#include "base/clock.h"
#include "http/instant.h"
#include "http/record.h"
#include "http/reply.h"

/* A refused body is read and dropped, as most clients see no reply until they have sent it all. One
 * declared this far over the limit is not worth the wait. */
#define MOST_TO_DISCARD GIB

/* A small job that has waited less than this is cheaper to run than to ask after its client. */
#define BRIEF_WAIT NS_PER_MS

static bool is_refused(const struct request *request) {
    return request->call.problem.kind != NULL;
}

static bool takes_body(const struct request *request) {
    return route_takes_body(request->to.route) && !request->to.is_options && !is_refused(request);
}

static void choose_id(struct request *request) {
    if (request->headers.request_id) {
        memcpy(request->id, request->headers.request_id, strlen(request->headers.request_id) + 1);
        return;
    }
    uint64_t number = random_next(&request->service->ids);
    for (size_t i = 0; i < 16; i++, number >>= 4) {
        request->id[i] = "0123456789abcdef"[number % 16];
    }
    request->id[16] = '\0';
}

static bool check_length(struct request *request, size_t length) {
    const struct server_settings *settings = request->service->settings;
    struct problem *problem = &request->call.problem;
    if (length > settings->input.max_body) {
        return problem_over_limit(problem, "The body", settings->input.max_body, "bytes",
                                  "--max-body");
    }
    return length <= settings->max_memory ||
           problem_over_limit(problem, "The body", settings->max_memory, "bytes", "--max-memory");
}

static void prepare_upload(struct request *request) {
    const struct headers *headers = &request->headers;
    struct call *call = &request->call;
    if (headers->is_multipart) {
        problem_set(&call->problem, &problem_unsupported_media_type,
                    "The body is a multipart form, as curl -F sends. Send the file itself, with "
                    "--data-binary @file.");
    } else if (headers->odd_encoding) {
        problem_set(&call->problem, &problem_unsupported_media_type,
                    "Content-Encoding is \"%s\". Send the body plain or as gzip.",
                    excerpt(span_of(headers->odd_encoding)).text);
    } else if (check_length(request, headers->content_length)) {
        call->body.expected = headers->content_length;
        call->memory.uploading = true;
    }
}

enum MHD_Result request_begin(struct request *request, const char *method, const char *path,
                              const char *version) {
    struct service *service = request->service;
    struct call *call = &request->call;
    call_init(call, &service->settings->input, &service->budget);
    watch_enter(request->watch, STAGE_ARRIVING);
    request->method = excerpt(span_of(method));
    request->path = excerpt(span_of(path));
    request->to = routes_find(service->routes, method, path, &call->problem);
    call->operation = request->to.route->operation;
    bool framed = headers_read(&request->headers, request->connection, version, &call->problem);
    choose_id(request);
    if (takes_body(request)) {
        prepare_upload(request);
    }
    /* A reply made now closes the connection, and the body is never read. */
    bool endless = request->headers.content_length > call->settings->max_body + MOST_TO_DISCARD;
    if (is_refused(request) && (!framed || endless || request->headers.expects_continue)) {
        return reply_send(request);
    }
    return MHD_YES;
}

void request_receive(struct request *request, const char *bytes, size_t count) {
    struct call *call = &request->call;
    request->received += count;
    if (!takes_body(request)) {
        return;
    }
    if (check_length(request, request->received) && !buffer_append(&call->body, bytes, count)) {
        problem_from_memory(&call->problem, &call->memory);
    }
    if (is_refused(request)) {
        buffer_clear(&call->body);
    }
}

static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                     size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    struct parameter parameter = {{name, name + name_size}, span_of("")};
    if (value) {
        parameter.value = (struct span){value, value + value_size};
    }
    bool blank = name_size == 0 && value_size == 0; /* as in "?a=1&&b=2" */
    return blank || buffer_append(context, &parameter, sizeof parameter) ? MHD_YES : MHD_NO;
}

static bool submit(struct request *request) {
    struct call *call = &request->call;
    struct buffer parameters = {.memory = &call->memory};
    call->timing[PHASE_READ] = clock_now() - call->started;
    call->memory.uploading = false;
    MHD_get_connection_values_n(request->connection, MHD_GET_ARGUMENT_KIND, add_parameter,
                                &parameters);
    if (call->memory.failure != MEMORY_OK) {
        return problem_from_memory(&call->problem, &call->memory);
    }
    call->parameters = (const void *)parameters.data;
    call->parameter_count = parameters.length / sizeof(struct parameter);
    if (call->operation->negotiates) {
        call->format = accept_choose(&request->headers.accept, call->operation->formats);
    }
    request->job.weight = call_weight(call);

    enum pool_verdict verdict = pool_submit(request->service->pool, &request->job);
    if (verdict == POOL_CLOSED) {
        refuse_stopping(request);
    } else if (verdict == POOL_FULL) {
        problem_set(&call->problem, &problem_queue_full,
                    "The queue is full at %zu waiting jobs (--queue). Send this again shortly.",
                    request->service->settings->queue);
    }
    return verdict == POOL_ACCEPTED;
}

enum MHD_Result request_continue(struct request *request) {
    if (request->abandoned) {
        return MHD_NO;
    }
    if (!request->submitted && !is_refused(request) && !request->to.is_options) {
        if (!request->call.operation) {
            instant_answer(request);
        } else if (submit(request)) {
            return MHD_YES;
        }
    }
    return reply_send(request);
}

void request_end(struct request *request, bool delivered) {
    record_request(request, delivered);
    call_finish(&request->call);
    watch_enter(request->watch, STAGE_IDLE);
}

static void hold(struct job *job) {
    struct request *request = (struct request *)job;
    request->submitted = true;
    watch_enter(request->watch, STAGE_WORKING);
    MHD_suspend_connection(request->connection);
}

static bool has_left(const struct request *request) {
    struct pollfd socket = {.fd = request->watch->fd, .events = POLLRDHUP};
    return poll(&socket, 1, 0) > 0;
}

static void run(struct job *job) {
    struct request *request = (struct request *)job;
    struct call *call = &request->call;
    call->timing[PHASE_QUEUE] = clock_now() - job->queued;
    bool worth_asking = job->weight > SMALL_JOB_WEIGHT || call->timing[PHASE_QUEUE] > BRIEF_WAIT;
    request->abandoned = worth_asking && has_left(request);
    if (request->abandoned) {
        call_finish(call);
    } else {
        call_run(call);
    }
}

static void cancel(struct job *job) {
    refuse_stopping((struct request *)job);
}

static void release(struct job *job) {
    MHD_resume_connection(((struct request *)job)->connection);
}

const struct job_handlers request_job_handlers = {hold, run, cancel, release};
