#include "http/lifecycle.h"

#include <stdlib.h>

#include "api/form.h"
#include "http/address.h"
#include "http/builtin.h"
#include "http/reply.h"
#include "http/upload.h"
#include "http/work.h"

/* A refused body is read and dropped, as most clients see no reply until they have sent it all. One
 * declared this far over the limit is not worth the wait. */
#define MOST_TO_DISCARD GIB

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

    /* For the log, in case the library refuses the headers by itself. */
    struct span rest = span_of(target ? target : "");
    request->path = excerpt(span_cut(&rest, '?'));
    request->to.route = routes_other(service->routes);
    choose_id(request);
    return request;
}

enum MHD_Result request_begin(struct request *request, const char *method, const char *path,
                              const char *version) {
    struct call *call = &request->call;
    struct headers *headers = &request->headers;
    call->started = clock_now();
    request->method = excerpt(span_of(method));
    /* An excerpt is cut short and has a NUL written out, and then it is no route's path. */
    char decoded[3 * sizeof request->path.text];
    request->path =
        excerpt(url_decode(decoded, (struct span){path, path + strnlen(path, sizeof decoded)}));
    request->to = routes_find(request->service->routes, method, request->path.text, &call->problem);
    call->operation = request->to.route->operation;
    bool framed = headers_read(headers, request->connection->library, version, &call->problem);
    if (headers->request_id) {
        memcpy(request->id, headers->request_id, strlen(headers->request_id) + 1);
    }
    upload_prepare(request);
    address_read(request);
    /* A reply made now closes the connection, and the body is never read. */
    bool endless = headers->content_length > call->settings->max_body + MOST_TO_DISCARD;
    if (request_is_refused(request) && (!framed || endless || headers->expects_continue)) {
        return reply_send(request);
    }
    request_move(request, REQUEST_BODY);
    return MHD_YES;
}

enum MHD_Result request_continue(struct request *request) {
    if (request->state == REQUEST_BODY && !request_is_refused(request) && !request->to.is_options) {
        request->call.operation ? work_start(request) : builtin_answer(request);
    }
    if (request->state == REQUEST_LINGERING) {
        work_await(request);
    }
    return request_is_in_pool(request)  ? MHD_YES
           : work_is_abandoned(request) ? MHD_NO
                                        : reply_send(request);
}

static void finish(struct request *request, enum ending ending) {
    request_move(request, REQUEST_ENDED);
    access_log_add(request, ending);
    if (request->response) {
        MHD_destroy_response(request->response);
    }
    call_finish(&request->call);
    memory_release(&request->kept, NULL);
}

void request_end(struct request *request, enum ending ending) {
    struct connection *connection = request->connection;
    work_withdraw(request, true);
    if (request_is_in_pool(request)) {
        request_move(request, REQUEST_ORPHANED);
    } else {
        finish(request, ending);
        connection->spare = request;
    }
}

void requests_collect(struct service *service) {
    for (struct job *job; service->jobs > 0 && (job = pool_collect(service->pool));) {
        struct request *request = OWNER(job, struct request, job);
        if (request->state == REQUEST_ORPHANED) {
            finish(request, ENDED_GONE);
            free(request);
        } else {
            request_move(request, REQUEST_WORKED);
        }
    }
}
