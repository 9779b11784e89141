/* Running a request as a worker does, through `request_work`, but with no socket and no pool. */
#pragma once

#include "http/request.h"

/* What a client sends. */
struct message {
    const struct route *route; /* which has an operation */
    const char *content_type;  /* or NULL */
    const struct parameter *query;
    size_t query_count;
    struct span body;
};

/* It must not move until it is finished. */
struct test_job {
    struct request request;
    struct service service;
    struct server_settings settings;
    size_t checkpoints; /* that it has come to */
    size_t cancel_at;   /* the checkpoint, from 1 */
};

/* Leaves the request as the event loop hands it to the pool. Without a body, the query may hold the
 * puzzle. The origins are listed in each way that the setting allows, and the last is the
 * client's. */
static inline void job_init(struct test_job *job, const struct input_settings *settings,
                            const struct message *message) {
    *job = (struct test_job){
        .settings = {*settings, .cors_origin = "http://a:80, https://b/ ,https://c:443/"},
        .service.settings = &job->settings,
        .request = {.service = &job->service,
                    .id = "test",
                    .match = {message->route, .is_post = route_takes_body(message->route)},
                    .headers = {.content_type = message->content_type, .origin = "https://c"}},
    };
    struct call *call = &job->request.call;
    budget_init(&job->service.budget, 512 * MIB, 0);
    call_init(call, &job->settings.input, &job->service.budget);
    call->operation = message->route->operation;
    buffer_append(&call->body, message->body.start, span_length(message->body));
    for (size_t i = 0; i < message->query_count; i++) {
        struct span value = message->query[i].value;
        if (is_body_field(call, message->query[i].name) && call->body.length == 0) {
            buffer_append(&call->body, value.start, span_length(value));
            call->body_is_value = true;
        } else {
            call_add_parameter(call, message->query[i].name, value);
        }
    }
}

static inline void count_checkpoint(struct job_context *context) {
    struct test_job *job = container_of(context, struct test_job, request.job.context);
    context->cancelled = ++job->checkpoints == job->cancel_at;
    context->interrupt_pending = true;
}

/* Has the job handle an interrupt at every checkpoint, until the thread's interrupt is cleared. */
static inline void job_watch(struct test_job *job, size_t cancel_at) {
    job->cancel_at = cancel_at;
    job->request.job.context =
        (struct job_context){.interrupt_pending = true, .on_interrupt = count_checkpoint};
    current_job = &job->request.job.context;
}

/* Returns how many checkpoints it came to. If that is `cancel_at`, it was cancelled. */
static inline size_t job_run(struct test_job *job, size_t cancel_at) {
    job_watch(job, cancel_at);
    request_work(&job->request.job);
    current_job = NULL;
    return job->checkpoints;
}

/* It holds nothing, and has a reply that its client's page may read. */
static inline bool was_cancelled_cleanly(const struct test_job *job) {
    const struct request *request = &job->request;
    return request->call.problem.kind == &problem_shutting_down && !request->call.timed &&
           job->service.budget.used == 0 && request->status == MHD_HTTP_SERVICE_UNAVAILABLE &&
           MHD_get_response_header(request->response, "Access-Control-Allow-Origin");
}

static inline void job_finish(struct test_job *job) {
    if (job->request.response) {
        MHD_destroy_response(job->request.response);
    }
    call_finish(&job->request.call);
}
