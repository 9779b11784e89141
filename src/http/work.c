#include "http/work.h"

#include "http/form.h"
#include "http/reply.h"

/* Suspending and resuming a connection costs three system calls, which is more than a small job. So
 * its connection lingers unsuspended for this long, and the library asks again on each turn. */
#define LINGER_TIME NS_PER_MS

static bool take_out_of_form(struct request *request) {
    struct call *call = &request->call;
    if (!request->in_form) {
        return true;
    }
    int64_t started = clock_now();
    stop_flag = &call->stop;
    bool ok = form_read_body(request);
    stop_flag = NULL;
    request->in_form = false;
    call->timing[PHASE_PARSE] += clock_now() - started;
    if (call->stop) {
        return problem_stopping(&call->problem);
    }
    return ok ||
           (!request_is_refused(request) && problem_from_memory(&call->problem, &call->memory));
}

void work_run(struct job *job) {
    struct request *request = (struct request *)job;
    struct call *call = &request->call;
    call->timing[PHASE_QUEUE] += clock_now() - job->queued;
    call->memory.on_worker = true;
    if (take_out_of_form(request)) {
        call_run(call);
    }
    call->memory.on_worker = false;
    if (!call->outgrown) {
        reply_build(request);
    }
}

bool work_is_wasted(const struct request *request) {
    return request->connection->hung_up && request->job.weight > SMALL_JOB_WEIGHT;
}

static void submit(struct request *request, size_t weight) {
    struct service *service = request->service;
    struct call *call = &request->call;
    request->job.weight = weight;
    call->allowance = pool_lane_limit(weight);
    if (work_is_wasted(request)) {
        request->abandoned = true;
    } else if (service->stopping) {
        problem_stopping(&call->problem);
    } else if (!pool_submit(service->pool, &request->job)) {
        problem_set(&call->problem, &problem_queue_full,
                    "The queue is full at %zu waiting jobs (--queue). Send this again shortly.",
                    service->settings->queue);
    } else {
        request->state = REQUEST_IN_POOL;
        service->jobs++;
        service->lingering += !request->suspended;
    }
}

static const char *keep_header(struct request *request, const char *value) {
    return value ? request_keep(request, span_of(value)).start : NULL;
}

void work_start(struct request *request) {
    struct call *call = &request->call;
    struct headers *headers = &request->headers;
    call->timing[PHASE_READ] = clock_now() - call->started;
    headers->origin = keep_header(request, headers->origin);
    headers->if_none_match = keep_header(request, headers->if_none_match);
    if (!form_read_address(request)) {
        return;
    }
    request->in_form = request->needs_connection = form_is_likely(request);
    if (call->operation->negotiates) {
        call->format = accept_choose(&request->headers.accept, call->operation->formats);
    }
    request_enter(request, STAGE_WORKING);
    submit(request, call_weight(call));
}

void work_await(struct request *request) {
    const struct job *job = &request->job;
    if (job->weight > SMALL_JOB_WEIGHT || request->needs_connection ||
        clock_now() - job->queued > LINGER_TIME) {
        request->service->lingering--;
        request_suspend(request);
    }
}

static void leave_pool(struct request *request) {
    request->state = REQUEST_WORKED;
    request->service->jobs--;
    request->service->lingering -= !request->suspended;
}

void work_return(struct request *request) {
    leave_pool(request);
    if (request->call.outgrown && !request->abandoned) {
        submit(request, request->call.outgrown);
    }
    if (request->state == REQUEST_WORKED) {
        request_resume(request);
    }
}

bool work_withdraw(struct request *request) {
    if (request->state != REQUEST_IN_POOL ||
        !pool_withdraw(request->service->pool, &request->job)) {
        return false;
    }
    leave_pool(request);
    request->call.timing[PHASE_QUEUE] += clock_now() - request->job.queued;
    call_finish(&request->call);
    request_resume(request);
    return true;
}

void work_abandon(struct request *request) {
    request->abandoned = true;
    if (!work_withdraw(request)) {
        request->call.stop = true;
    }
}
