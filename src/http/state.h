/* The state of the service, of a connection, and of one request and its reply. */
#pragma once

#include "api/call.h"
#include "base/random.h"
#include "http/headers.h"
#include "http/metrics.h"
#include "http/settings.h"
#include "http/watchdog.h"
#include "runtime/log.h"
#include "runtime/pool.h"

/* What all requests share. It is the event loop's: a worker changes only the budget. */
struct service {
    const struct server_settings *settings;
    struct routes *routes;
    struct budget budget;
    struct pool *pool;
    struct watchdog watchdog;
    struct log *log;
    struct metrics *metrics;
    struct random ids;
    struct MHD_Response *fallback_response; /* for when there is no memory to make a response */

    int64_t now;           /* when this iteration of the event loop began */
    int64_t next_eviction; /* the earliest time to evict another stalled client */
    size_t jobs;           /* in the pool */
    size_t unsuspended;    /* of those, the ones whose connections are not suspended */
    bool mhd_has_work;     /* that its epoll descriptor will not show */

    bool at_connection_limit; /* clients are in the backlog, and no connection is idle */
    bool unready;             /* a stop has begun */
    bool stopping;            /* no more jobs are taken */
};

enum client {
    CLIENT_CONNECTED,
    CLIENT_HALF_CLOSED, /* a FIN: it has closed its sending side, or both */
    CLIENT_RESET,       /* an RST, or an error */
};

struct connection {
    struct watch watch;
    struct MHD_Connection *mhd;
    struct request *request; /* or NULL */
    struct request *spare;   /* the storage of the last one, or NULL */
    enum client client;
    struct link disconnected_link;
};

/* docs/architecture.md draws these. libmicrohttpd can end a request in any state in which its
 * connection is not suspended. */
enum request_state {
    REQUEST_HEADERS,
    REQUEST_BODY,
    REQUEST_WAITING,   /* unread, until there is memory for its body */
    REQUEST_RUNNING,   /* queued or running, and not yet suspended: it is polled */
    REQUEST_SUSPENDED, /* queued or running */
    REQUEST_ORPHANED,  /* queued or running, and its connection has closed */
    REQUEST_PROCESSED, /* back from the pool, or taken out of it */
    REQUEST_SENDING,
    REQUEST_ENDED,
};

/* The event loop owns a request, except that `job`, `call`, `checksum`, `response` and `status` are
 * the pool's while it is there. */
struct request {
    struct job job;
    struct service *service;
    struct connection *connection; /* NULL once that has closed */
    enum request_state state;

    char id[MAX_REQUEST_ID_LENGTH + 1];
    struct excerpt method, path;
    struct headers headers;
    struct route_match match;
    struct memory header_copies; /* for a job, which can outlast its connection */
    size_t received;
    bool is_zipped;
    size_t capacity_wanted; /* for its body */
    struct waiter waiter;

    struct span fixed_body;        /* a reply that is not the call's own */
    const char *content_type;      /* of a reply that is not in one of the call's formats */
    unsigned long checksum;        /* of a reply that gets an entity tag */
    struct MHD_Response *response; /* NULL if there was no memory for one */
    unsigned status;               /* 0 until the response is built */

    struct call call; /* last: request_create clears what is before it, and call_init the rest */
};

static inline bool request_is_in_pool(const struct request *request) {
    return request->state >= REQUEST_RUNNING && request->state <= REQUEST_ORPHANED;
}

static inline bool request_is_refused(const struct request *request) {
    return request->call.problem.kind != NULL;
}

/* The request of a connection in one of the watchdog's lists, or NULL. */
static inline struct request *request_at(struct link *link) {
    return container_of(link, struct connection, watch.link)->request;
}
