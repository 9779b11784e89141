#include "http/work.h"

#include "api/form.h"
#include "http/address.h"
#include "http/reply.h"
#include "input/decode.h"

/* Suspending and resuming a connection costs three system calls, which is more than a small job. So
 * its connection lingers unsuspended for this long. docs/architecture.md has what that gains. */
#define LINGER_TIME NS_PER_MS

/* Nothing tells a client that has closed only its sending side from one that has gone. It is
 * answered if its request is small, and takes no longer than this. */
#define BENEFIT_OF_DOUBT (200 * NS_PER_MS)

void work_run(struct job *job) {
    struct request *request = OWNER(job, struct request, job);
    struct call *call = &request->call;
    call->timing[PHASE_QUEUE] = job->seated - job->queued;
    const char *type = request->to.is_post ? request->headers.content_type : NULL;
    call->memory.on_worker = true;
    if (!type || form_unpack(call, span_of(type))) {
        call_run(call);
    } else {
        call_fail(call);
    }
    reply_build(request);
}

static const char *keep_header(struct request *request, const char *value) {
    char *copy = value ? memory_alloc(&request->kept, strlen(value) + 1) : NULL;
    return copy ? memcpy(copy, value, strlen(value) + 1) : NULL;
}

void work_start(struct request *request) {
    struct service *service = request->service;
    struct call *call = &request->call;
    struct headers *headers = &request->headers;
    call->timing[PHASE_READ] = clock_now() - call->started;
    headers->content_type = keep_header(request, headers->content_type);
    headers->origin = keep_header(request, headers->origin);
    headers->if_none_match = keep_header(request, headers->if_none_match);
    if (!address_check(request)) {
        return;
    }
    if (call->operation->negotiates) {
        call->format = accept_choose(&headers->accept, call->operation->formats);
    }
    request->job.weight = decoded_length(buffer_span(&call->body));
    if (request->kept.failure != MEMORY_OK) {
        problem_from_memory(&call->problem, &request->kept);
    } else if (service->stopping) {
        problem_stopping(&call->problem);
    } else if (!pool_submit(service->pool, &request->job)) {
        problem_set(&call->problem, &problem_queue_full,
                    "The queue is full at %zu waiting jobs (--queue). Send this again shortly.",
                    service->settings->queue);
    } else {
        request_move(request, REQUEST_LINGERING);
    }
}

void work_await(struct request *request) {
    if (request->job.weight > SMALL_JOB_WEIGHT ||
        clock_now() - request->connection->watch.since > LINGER_TIME) {
        request_move(request, REQUEST_SUSPENDED);
    }
}

void work_withdraw(struct request *request, bool or_stop) {
    if (request_is_in_pool(request) &&
        pool_withdraw(request->service->pool, &request->job, or_stop)) {
        request->call.timing[PHASE_QUEUE] = clock_now() - request->job.queued;
        call_finish(&request->call);
        problem_stopping(&request->call.problem);
        request_move(request, REQUEST_WORKED);
    }
}

void work_check_client(struct request *request) {
    enum client client = request->connection->client;
    if (request_is_in_pool(request) && client != CLIENT_THERE &&
        (client == CLIENT_GONE || request->job.weight > SMALL_JOB_WEIGHT ||
         pool_time_run(request->service->pool, &request->job) > BENEFIT_OF_DOUBT)) {
        work_withdraw(request, true);
    }
}
