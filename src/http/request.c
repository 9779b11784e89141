#include "http/request.h"

#include <assert.h>
#include <stdlib.h>

#include "http/form.h"
#include "http/receive.h"
#include "http/reply.h"

/* States */

#define TO(name) (1U << REQUEST_##name)

static const struct {
    unsigned next;
    enum stage stage;
    bool is_suspended;
} states[] = {
    [REQUEST_HEADERS] = {TO(BODY) | TO(SENDING) | TO(ENDED), STAGE_ARRIVING, false},
    [REQUEST_BODY] = {TO(WAITING) | TO(RUNNING) | TO(SENDING) | TO(ENDED), STAGE_ARRIVING, false},
    [REQUEST_WAITING] = {TO(BODY), STAGE_WAITING, true},
    [REQUEST_RUNNING] = {TO(SUSPENDED) | TO(ORPHANED) | TO(PROCESSED), STAGE_WORKING, false},
    [REQUEST_SUSPENDED] = {TO(PROCESSED), STAGE_WORKING, true},
    [REQUEST_ORPHANED] = {TO(ENDED), STAGE_IDLE, false},
    [REQUEST_PROCESSED] = {TO(SENDING) | TO(ENDED), STAGE_WORKING, false},
    [REQUEST_SENDING] = {TO(ENDED), STAGE_SENDING, false},
    [REQUEST_ENDED] = {0, STAGE_IDLE, false},
};

/* The one way to change its state. It keeps the connection's suspension and deadline, and the
 * service's counts, in step. */
static void request_set_state(struct request *request, enum request_state next) {
    struct service *service = request->service;
    struct connection *connection = request->connection;
    enum request_state previous = request->state;
    assert(states[previous].next >> next & 1);
    assert(!connection == (previous == REQUEST_ORPHANED));
    service->jobs -= request_is_in_pool(request);
    service->unsuspended -= previous == REQUEST_RUNNING;
    request->state = next;
    service->jobs += request_is_in_pool(request);
    service->unsuspended += next == REQUEST_RUNNING;
    if (!connection) {
        return;
    }
    watchdog_enter(&service->watchdog, &connection->watch, states[next].stage, service->now);
    connection->watch.has_headers = true;
    if (next == REQUEST_SENDING && request->call.memory.held > MAX_TINY_SIZE) {
        watchdog_mark_reply_start(&connection->watch);
    }
    if (states[next].is_suspended) {
        MHD_suspend_connection(connection->mhd);
    } else if (states[previous].is_suspended) {
        MHD_resume_connection(connection->mhd);
    }
    service->mhd_has_work |=
        previous == REQUEST_WAITING || next == REQUEST_PROCESSED || next == REQUEST_SENDING;
    if (states[next].stage == STAGE_IDLE) {
        connection->request = NULL;
        request->connection = NULL;
    }
}

static enum MHD_Result send_reply(struct request *request) {
    struct MHD_Response *response = reply_complete(request);
    request_set_state(request, REQUEST_SENDING);
    return MHD_queue_response(request->connection->mhd, request->status, response);
}

/* Arriving */

/* A refused body is read and dropped, as most clients see no reply until they have sent it all. One
 * declared this far over the limit is not worth the wait. */
#define MAX_DISCARDED_BODY GIB

static void choose_id(struct request *request) {
    uint64_t number = random_next(&request->service->ids);
    for (size_t i = 0; i < 16; i++, number >>= 4) {
        request->id[i] = "0123456789abcdef"[number % 16];
    }
}

struct request *request_create(struct service *service, struct connection *connection,
                               const char *target) {
    struct request *request = connection->spare ? connection->spare : malloc(sizeof *request);
    connection->spare = NULL;
    if (!request) {
        return NULL;
    }
    memset(request, 0, offsetof(struct request, call));
    request->service = service;
    request->connection = connection;
    connection->request = request;
    call_init(&request->call, &service->settings->input, &service->budget);
    watchdog_enter(&service->watchdog, &connection->watch, STAGE_ARRIVING, service->now);

    /* For the log, in case libmicrohttpd refuses the headers by itself. */
    struct span rest = span_of(target ? target : "");
    request->path = excerpt(span_cut(&rest, '?'));
    request->match.route = routes_other(service->routes);
    choose_id(request);
    return request;
}

enum MHD_Result request_begin(struct request *request, const char *method, const char *path,
                              const char *version) {
    struct call *call = &request->call;
    struct headers *headers = &request->headers;
    call->started = clock_now();
    request->method = excerpt(span_of(method));
    /* `excerpt` truncates a long path and escapes a NUL, so such a path matches no route. */
    char decoded[3 * sizeof request->path.text];
    request->path =
        excerpt(url_decode(decoded, (struct span){path, path + strnlen(path, sizeof decoded)}));
    request->match =
        routes_find(request->service->routes, method, request->path.text, &call->problem);
    call->operation = request->match.route->operation;
    bool is_framing_valid =
        headers_read(headers, request->connection->mhd, version, &call->problem);
    /* A script can read the 404, and its advice, only if the preflight has succeeded. */
    if (is_framing_valid && request->match.is_options && headers->asks_preflight) {
        call->problem = (struct problem){0};
    }
    if (headers->request_id) {
        memcpy(request->id, headers->request_id, strlen(headers->request_id) + 1);
    }
    receive_head(request);
    /* A reply made now closes the connection, and the body is never read. */
    bool is_too_long_to_drain =
        headers->content_length > call->settings->max_body + MAX_DISCARDED_BODY;
    if (request_is_refused(request) &&
        (!is_framing_valid || is_too_long_to_drain || headers->expects_continue)) {
        return send_reply(request);
    }
    request_set_state(request, REQUEST_BODY);
    return MHD_YES;
}

bool request_receive(struct request *request, const char *bytes, size_t count) {
    bool is_taken = receive_body(request, bytes, count);
    if (!is_taken) {
        request_set_state(request, REQUEST_WAITING);
    }
    return is_taken;
}

void requests_handle_memory_pressure(struct service *service, int64_t now) {
    struct link *waiting = &service->watchdog.stages[STAGE_WAITING];
    for (struct link *link = waiting->next; link != waiting;) {
        struct request *request = request_at(link);
        link = link->next;
        if (receive_try_resume(request, now)) {
            request_set_state(request, REQUEST_BODY);
        }
    }
    if ((list_first(waiting) || service->budget.medium_waiting > 0) &&
        now >= service->next_eviction) {
        service->next_eviction = now + 5 * NS_PER_MS; /* the first waiters poll within that */
        evict_largest_stalled(&service->watchdog, now);
    }
}

/* In the pool */

#define SMALL_BODY (32 * KIB)

/* Suspending and resuming a connection costs three system calls, which is more than a small job. So
 * a connection is suspended only after this long. On 3x3 grids, that gives 1.3 times the throughput
 * of suspending at once. */
#define SUSPEND_DELAY (5 * NS_PER_MS)

/* A half-close looks the same as a client that has gone. The client is still answered if its body
 * is small, and its job takes no more CPU time than this. */
#define HALF_CLOSE_GRACE (200 * NS_PER_MS)

static bool unpack_form(struct call *call, void *context) {
    const struct request *request = context;
    const char *type = request->match.is_post ? request->headers.content_type : NULL;
    return !type || form_unpack(call, span_of(type));
}

void request_work(struct job *job) {
    struct request *request = container_of(job, struct request, job);
    struct call *call = &request->call;
    call->timing[PHASE_QUEUE] = job->started_at - job->queued_at;
    if (call_try(call, unpack_form, request)) {
        call_run(call);
    }
    reply_build(request);
}

static void copy_header(struct request *request, const char **value) {
    if (*value) {
        size_t size = strlen(*value) + 1;
        *value = memcpy(memory_alloc(&request->header_copies, size), *value, size);
    }
}

static bool copy_headers(struct call *call, void *context) {
    (void)call;
    struct request *request = context;
    struct headers *headers = &request->headers;
    copy_header(request, &headers->content_type);
    copy_header(request, &headers->origin);
    for (size_t i = 0; i < headers->if_none_match_count; i++) {
        copy_header(request, &headers->if_none_match[i]);
    }
    return true;
}

/* Hands a request that has arrived to the pool, or refuses it. */
static void submit(struct request *request) {
    struct service *service = request->service;
    struct call *call = &request->call;
    call->timing[PHASE_READ] = clock_now() - call->started;
    memory_size_hint(&call->memory, 0); /* the body's length is no longer a guess */
    if (!receive_end(request) || !call_try(call, copy_headers, request)) {
        return;
    }
    call->gzip_layers += request->headers.declares_gzip;
    if (call->operation->negotiates) {
        call->format = accept_choose(&request->headers.accept, call->operation->formats);
    }
    if (service->stopping) {
        problem_cancelled(&call->problem);
    } else if (!pool_submit(service->pool, &request->job)) {
        problem_from_unwind(&call->problem, UNWIND_QUEUE_FULL, NULL);
    } else {
        request_set_state(request, REQUEST_RUNNING);
    }
}

/* Runs each time that libmicrohttpd polls a request that is not yet suspended. */
static void suspend_if_slow(struct request *request) {
    if (request->received > SMALL_BODY ||
        request->service->now - request->connection->watch.since > SUSPEND_DELAY) {
        request_set_state(request, REQUEST_SUSPENDED);
    }
}

void request_withdraw(struct request *request, bool or_cancel) {
    if (request_is_in_pool(request) &&
        pool_withdraw(request->service->pool, &request->job, or_cancel)) {
        request->call.timing[PHASE_QUEUE] = clock_now() - request->job.queued_at;
        call_finish(&request->call);
        problem_cancelled(&request->call.problem);
        request_set_state(request, REQUEST_PROCESSED);
    }
}

void request_check_client(struct request *request) {
    enum client client = request->connection->client;
    if (request_is_in_pool(request) && client != CLIENT_CONNECTED &&
        (client == CLIENT_RESET || request->received > SMALL_BODY ||
         pool_cpu_time(request->service->pool, &request->job) > HALF_CLOSE_GRACE)) {
        request_withdraw(request, true);
    }
}

/* Whether the job was cancelled because its client has gone, so that there is nobody to answer. */
static bool is_abandoned(const struct request *request) {
    return request->connection->client != CLIENT_CONNECTED && request->job.context.cancelled;
}

/* Answering */

static bool answer_metrics(struct call *call, void *context) {
    struct request *request = context;
    struct service *service = request->service;
    const struct gauges gauges = {
        .load = pool_load(service->pool),
        .memory_used = service->budget.used,
        .memory_limit = service->budget.limit,
        .connections = service->watchdog.count,
        .dropped_lines = service->log ? log_dropped(service->log) : 0,
        .avx2 = service->settings->input.avx2,
    };
    call->memory.budget = NULL; /* metrics matter most when the budget is spent */
    request->content_type = PROMETHEUS_TYPE;
    metrics_print(service->metrics, &gauges, &call->reply);
    return true;
}

/* Health, metrics and the built-in files need no worker. */
static void answer_at_once(struct request *request) {
    enum answer answer = request->match.route->answer;
    const struct asset *asset = request->match.asset;
    if (answer == ANSWER_METRICS) {
        call_try(&request->call, answer_metrics, request);
    } else if (request->match.location) {
        request->fixed_body = span_of("");
    } else if (answer == ANSWER_ASSET) {
        request->fixed_body = (struct span){asset->bytes, asset->bytes + asset->size};
        request->content_type = asset->type;
    } else if (answer == ANSWER_READINESS && request->service->unready) {
        problem_cancelled(&request->call.problem);
    } else {
        request->fixed_body = span_of("{\"status\":\"ok\"}\n");
    }
}

enum MHD_Result request_continue(struct request *request) {
    if (request->state == REQUEST_BODY && !request_is_refused(request) &&
        !request->match.is_options) {
        if (request->call.operation) {
            submit(request);
        } else {
            answer_at_once(request);
        }
    }
    if (request->state == REQUEST_RUNNING) {
        suspend_if_slow(request);
    }
    return request_is_in_pool(request) ? MHD_YES
           : is_abandoned(request)     ? MHD_NO
                                       : send_reply(request);
}

/* Ending */

static struct request_record make_record(const struct request *request, enum end_reason reason) {
    const struct call *call = &request->call;
    struct request_record record = {
        .route = request->match.route,
        .status = request->status,
        .refusal = call->problem.kind,
        .duration = clock_now() - call->started,
        .queue = request->job.pool ? &call->timing[PHASE_QUEUE] : NULL,
        .solve = call->timed ? &call->timing[PHASE_SOLVE] : NULL,
    };
    if (reason == ENDED_BY_MHD) {
        record.refusal = request->status == 413 ? &problem_too_large : &problem_bad_request;
    } else if (reason != ENDED_OK) {
        record.refusal = reason == ENDED_BY_WATCHDOG ? &problem_timeout : &problem_client_gone;
        record.status = record.refusal->status;
    }
    return record;
}

/* A problem's detail quotes the body, so it stays out of the log. */
static void log_request(const struct request *request, const struct request_record *record) {
    struct json_scope scope;
    json_scope_init(&scope, NULL);
    cJSON *entry = log_entry("request");
    json_add_text(entry, "id", request->id);
    json_add_text(entry, "method", request->method.text);
    json_add_text(entry, "path", request->path.text);
    json_add_count(entry, "status", record->status);
    if (record->refusal) {
        json_add_text(entry, "cause", cause_name(record->refusal));
    }
    json_add_count(entry, "body_bytes", request->received);
    if (request->call.timed) {
        json_add_timing(entry, &request->call);
    }
    json_add_micros(entry, "duration_us", record->duration);
    log_write(request->service->log, entry);
    json_scope_finish(&scope);
}

/* The one place where a request that has ended is counted and logged. */
static void record_end(const struct request *request, enum end_reason reason) {
    struct service *service = request->service;
    struct request_record record = make_record(request, reason);
    metrics_count(service->metrics, &record);
    if (service->log && (record.status >= 400 || !service->settings->log_only_errors)) {
        log_request(request, &record);
    }
}

static void finish(struct request *request, enum end_reason reason) {
    request_set_state(request, REQUEST_ENDED);
    record_end(request, reason);
    if (request->response) {
        MHD_destroy_response(request->response);
    }
    call_finish(&request->call);
    memory_release(&request->header_copies, NULL);
}

void request_end(struct request *request, enum end_reason reason) {
    struct connection *connection = request->connection;
    request_withdraw(request, true);
    if (request_is_in_pool(request)) {
        request_set_state(request, REQUEST_ORPHANED);
    } else {
        finish(request, reason);
        connection->spare = request;
    }
}

void requests_collect(struct service *service) {
    for (struct job *job; service->jobs > 0 && (job = pool_collect(service->pool));) {
        struct request *request = container_of(job, struct request, job);
        if (request->state == REQUEST_ORPHANED) {
            finish(request, ENDED_BY_CLIENT);
            free(request);
        } else {
            request_set_state(request, REQUEST_PROCESSED);
        }
    }
}
