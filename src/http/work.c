#include "http/work.h"

#include "http/reply.h"

/* Suspending and resuming a connection costs three system calls, which is more than a small job. So
 * its connection lingers unsuspended for this long, and the library asks again on each turn. */
#define LINGER_TIME NS_PER_MS

void work_run(struct job *job) {
    struct request *request = (struct request *)job;
    struct call *call = &request->call;
    call->timing[PHASE_QUEUE] += clock_now() - job->queued;
    call->memory.on_worker = true;
    call_run(call);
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

static struct span copy(struct memory *memory, const char *text, size_t length) {
    char *start = length > 0 ? memory_alloc_zeroed(memory, length + 1) : NULL;
    return start ? (struct span){memcpy(start, text, length), start + length} : span_of("");
}

static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                     size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    struct buffer *list = context;
    if (name_size > 0 || value_size > 0) { /* unlike the gap in "?a=1&&b=2" */
        struct parameter parameter = {copy(list->memory, name, name_size),
                                      copy(list->memory, value, value_size)};
        buffer_append(list, &parameter, sizeof parameter);
    }
    return MHD_YES;
}

void work_start(struct request *request) {
    struct call *call = &request->call;
    struct buffer parameters = {.memory = &request->query};
    call->timing[PHASE_READ] = clock_now() - call->started;
    MHD_get_connection_values_n(request->connection->library, MHD_GET_ARGUMENT_KIND, add_parameter,
                                &parameters);
    const char *origin = request->headers.origin;
    request->headers.origin = origin ? copy(&request->query, origin, strlen(origin)).start : NULL;
    if (request->query.failure != MEMORY_OK) {
        problem_from_memory(&call->problem, &request->query);
        return;
    }
    call->parameters = (const void *)parameters.data;
    call->parameter_count = parameters.length / sizeof(struct parameter);
    if (call->operation->negotiates) {
        call->format = accept_choose(&request->headers.accept, call->operation->formats);
    }
    request_enter(request, STAGE_WORKING);
    submit(request, call_weight(call));
}

void work_await(struct request *request) {
    const struct job *job = &request->job;
    if (job->weight > SMALL_JOB_WEIGHT || clock_now() - job->queued > LINGER_TIME) {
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
