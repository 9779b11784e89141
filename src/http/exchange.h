/* All that is known of a connection, and of one request and its reply. */
#pragma once

#include "api/call.h"
#include "http/headers.h"
#include "http/service.h"

struct connection {
    struct watch watch;
    struct MHD_Connection *library;
    struct request *request; /* or NULL */
    struct request *spare;   /* the storage of the last one, or NULL */
    uint64_t request_bytes;  /* of all that have ended */
    bool hung_up;            /* the client has closed its sending side, at least */
    struct link among_noticed;
};

enum request_state {
    REQUEST_ARRIVING,
    REQUEST_HUNGRY, /* suspended until there may be memory for more of its body */
    REQUEST_IN_POOL,
    REQUEST_WORKED, /* back from the pool, or taken out of it */
};

/* The event loop owns a request, except that `job`, `call` and `response` are the pool's while it
 * is there. */
struct request {
    struct job job; /* first, so that a job can be cast to its request */
    struct service *service;
    struct connection *connection; /* NULL once that has closed */
    enum request_state state;
    bool begun; /* its headers have come */
    bool suspended;
    bool needs_connection; /* its job does, so that must be suspended at once */
    bool in_form;          /* the job's own: its body may have yet to be taken out of a form */
    bool abandoned;        /* nobody is left to send a reply to */

    char id[LONGEST_REQUEST_ID + 1];
    struct excerpt method, path;
    struct headers headers;
    struct destination to;
    struct buffer parameters; /* of `struct parameter` */
    struct memory kept; /* copies of what a job reads, because a job can outlast its connection */
    size_t received;

    int64_t hungry_since; /* 0 if it never was */
    struct link among_hungry;

    struct call call;
    struct span fixed_body;        /* a reply that is not the call's own */
    const char *content_type;      /* of a reply that is not in one of the call's formats */
    struct MHD_Response *response; /* once it is built */
    bool unchanged;                /* the client has this reply already */
    bool unbuildable;              /* there was no memory for it */
    unsigned status;               /* 0 until a reply is queued */
};

static inline bool request_is_refused(const struct request *request) {
    return request->call.problem.kind != NULL;
}

/* A copy, with a NUL after it, that lasts as long as the request. Empty for lack of memory. */
static inline struct span request_keep(struct request *request, struct span text) {
    size_t length = span_length(text);
    char *start = length > 0 ? memory_alloc_zeroed(&request->kept, length + 1) : NULL;
    return start ? (struct span){memcpy(start, text.start, length), start + length} : span_of("");
}

static inline void request_enter(struct request *request, enum stage stage) {
    watchdog_enter(&request->service->watchdog, &request->connection->watch, stage, clock_now());
}

/* While a connection is suspended, the library neither reads it nor calls about it. */
static inline void request_suspend(struct request *request) {
    request->suspended = true;
    MHD_suspend_connection(request->connection->library);
}

static inline void request_resume(struct request *request) {
    if (request->suspended) {
        request->suspended = false;
        MHD_resume_connection(request->connection->library);
    }
    request->service->library_has_work = true;
}

/* The request of a connection in one of the watchdog's lists, or NULL. */
static inline struct request *request_at(struct link *link) {
    return OWNER(link, struct connection, watch.link)->request;
}
