/* All that is known of one request and its reply. request.c fills it; the others only use it. */
#pragma once

#include "api/call.h"
#include "http/headers.h"
#include "http/service.h"

/* A connection has one of these, and reuses it for each of its requests. */
struct request {
    struct job job; /* first, so that a job can be cast to its request */
    struct service *service;
    struct MHD_Connection *connection;
    struct watch *watch;

    char id[LONGEST_REQUEST_ID + 1];
    struct excerpt method, path;
    struct headers headers;
    struct destination to;
    size_t received;

    bool submitted;
    bool abandoned; /* the client left before a worker got to it */
    struct call call;
    struct span fixed_body;   /* a reply that is not the call's own */
    const char *content_type; /* of a reply that is not in one of the call's formats */
    unsigned status;
};
