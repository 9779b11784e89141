#include "http/work.h"

#include "api/form.h"
#include "http/address.h"
#include "http/reply.h"

#define SMALL_BODY (32 * KIB)

/* Suspending and resuming a connection costs three system calls, which is more than a small job. So
 * its connection lingers unsuspended for this long. That answers 1.3 times as many 3x3 grids. */
#define LINGER_TIME (5 * NS_PER_MS)

/* Nothing tells a client that has closed only its sending side from one that has gone. It is
 * answered if its body is small, and its job takes no more CPU time than this. */
#define BENEFIT_OF_DOUBT (200 * NS_PER_MS)

static bool unpack_form(struct call *call, void *context) {
    const struct request *request = context;
    const char *type = request->to.is_post ? request->headers.content_type : NULL;
    return !type || form_unpack(call, span_of(type));
}

void work_run(struct job *job) {
    struct request *request = OWNER(job, struct request, job);
    struct call *call = &request->call;
    call->timing[PHASE_QUEUE] = job->started - job->queued;
    if (call_try(call, unpack_form, request)) {
        call_run(call);
    }
    reply_build(request);
}

static bool keep_headers(struct call *call, void *context) {
    (void)call;
    struct request *request = context;
    struct headers *headers = &request->headers;
    const char **values[] = {&headers->content_type, &headers->origin, &headers->if_none_match};
    for (size_t i = 0; i < LENGTH(values); i++) {
        if (*values[i]) {
            size_t size = strlen(*values[i]) + 1;
            *values[i] = memcpy(memory_alloc(&request->kept, size), *values[i], size);
        }
    }
    return true;
}

void work_start(struct request *request) {
    struct service *service = request->service;
    struct call *call = &request->call;
    call->timing[PHASE_READ] = clock_now() - call->started;
    memory_foresee(&call->memory, 0); /* the body's length is no longer a guess */
    if (!address_check(request) || !call_try(call, keep_headers, request)) {
        return;
    }
    if (call->operation->negotiates) {
        call->format = accept_choose(&request->headers.accept, call->operation->formats);
    }
    if (service->stopping) {
        problem_stopping(&call->problem);
    } else if (!pool_submit(service->pool, &request->job)) {
        problem_of_unwinding(&call->problem, UNWIND_QUEUE_FULL, NULL);
    } else {
        request_move(request, REQUEST_LINGERING);
    }
}

void work_await(struct request *request) {
    if (request->received > SMALL_BODY ||
        request->service->now - request->connection->watch.since > LINGER_TIME) {
        request_move(request, REQUEST_SUSPENDED);
    }
}

void work_withdraw(struct request *request, bool or_cancel) {
    if (request_is_in_pool(request) &&
        pool_withdraw(request->service->pool, &request->job, or_cancel)) {
        request->call.timing[PHASE_QUEUE] = clock_now() - request->job.queued;
        call_finish(&request->call);
        problem_stopping(&request->call.problem);
        request_move(request, REQUEST_WORKED);
    }
}

void work_check_client(struct request *request) {
    enum client client = request->connection->client;
    if (request_is_in_pool(request) && client != CLIENT_THERE &&
        (client == CLIENT_GONE || request->received > SMALL_BODY ||
         pool_cpu_time(request->service->pool, &request->job) > BENEFIT_OF_DOUBT)) {
        work_withdraw(request, true);
    }
}
