/* One request, from its headers to its last byte of reply. The event loop owns it, except that a
 * worker does between the connection's suspension and its resumption. */
#pragma once

#include "http/headers.h"
#include "http/service.h"
#include "web/assets.h"

/* A connection has one of these, and reuses it for each of its requests. */
struct request {
    struct job job; /* first, so that a job can be cast to its request */
    struct service *service;
    struct MHD_Connection *connection;
    struct watch *watch;

    char id[LONGEST_REQUEST_ID + 1];
    struct excerpt method, path;
    struct headers headers;
    const struct route *route;
    const struct asset *asset;
    bool is_options;
    size_t received;

    bool submitted;
    bool abandoned; /* the client left before a worker got to it */
    struct call call;
    struct span fixed_body; /* a reply that is not the call's own */
    unsigned status;
};

extern const struct job_handlers request_job_handlers;

/* The library's calls, in order: the headers, each piece of the body, its end, and the end of all.
 * `request_continue` comes again after a worker has resumed the connection. */
enum MHD_Result request_begin(struct request *request, const char *method, const char *path,
                              const char *version);
void request_receive(struct request *request, const char *bytes, size_t count);
enum MHD_Result request_continue(struct request *request);
void request_end(struct request *request, bool delivered);

void request_refuse_stopping(struct request *request);
