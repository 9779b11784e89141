#include "http/request.h"

#include <stdlib.h>

#include "http/instant.h"
#include "http/record.h"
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
    *request = (struct request){.service = service, .connection = connection};
    connection->request = request;
    list_init(&request->among_hungry);
    call_init(&request->call, &service->settings->input, &service->budget);
    request_enter(request, STAGE_ARRIVING);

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
    request->connection->watch.has_headers = true;
    request->method = excerpt(span_of(method));
    request->path = excerpt(span_of(path));
    request->to = routes_find(request->service->routes, method, path, &call->problem);
    call->operation = request->to.route->operation;
    bool framed = headers_read(headers, request->connection->library, version, &call->problem);
    if (headers->request_id) {
        memcpy(request->id, headers->request_id, strlen(headers->request_id) + 1);
    }
    upload_prepare(request);
    /* A reply made now closes the connection, and the body is never read. */
    bool endless = headers->content_length > call->settings->max_body + MOST_TO_DISCARD;
    if (request_is_refused(request) && (!framed || endless || headers->expects_continue)) {
        return reply_send(request);
    }
    return MHD_YES;
}

enum MHD_Result request_continue(struct request *request) {
    if (request->state == REQUEST_ARRIVING && !request_is_refused(request) &&
        !request->to.is_options) {
        request->call.operation ? work_start(request) : instant_answer(request);
    }
    if (request->state == REQUEST_IN_POOL) {
        work_await(request);
        return MHD_YES;
    }
    return request->abandoned ? MHD_NO : reply_send(request);
}

static void finish(struct request *request, enum ending ending) {
    record_request(request, ending);
    if (request->response) {
        MHD_destroy_response(request->response);
    }
    call_finish(&request->call);
    memory_release(&request->kept, NULL);
}

/* Keeps count of the bytes that were requests,
 * which costs a system call only if they were chunks. */
static void count_bytes(const struct request *request) {
    struct connection *connection = request->connection;
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection->library, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
    if (info && !request->headers.is_chunked) {
        connection->request_bytes += info->header_size + request->received;
    } else {
        connection->request_bytes = watch_bytes_received(&connection->watch);
    }
}

void request_end(struct request *request, bool delivered) {
    struct connection *connection = request->connection;
    enum ending ending = delivered                              ? ENDED_DELIVERED
                         : connection->watch.stage == STAGE_CUT ? ENDED_CUT
                                                                : ENDED_GONE;
    const union MHD_ConnectionInfo *queued =
        request->status
            ? NULL
            : MHD_get_connection_info(connection->library, MHD_CONNECTION_INFO_HTTP_STATUS);
    if (queued) {
        request->status = queued->http_status;
        ending = ENDED_BY_LIBRARY;
    }
    if (request->state == REQUEST_IN_POOL) {
        work_abandon(request);
    }
    count_bytes(request);
    request_enter(request, STAGE_IDLE);
    list_remove(&request->among_hungry);
    connection->request = NULL;
    request->connection = NULL;
    if (request->state != REQUEST_IN_POOL) {
        finish(request, ending);
        connection->spare = request;
    }
}

void requests_collect(struct service *service) {
    for (struct job *job; service->jobs > 0 && (job = pool_collect(service->pool));) {
        struct request *request = (struct request *)job;
        work_return(request);
        if (!request->connection) {
            finish(request, ENDED_GONE);
            free(request);
        }
    }
}
