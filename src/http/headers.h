/* The request headers that the service acts on. */
#pragma once

#include <microhttpd.h>

#include "api/call.h"
#include "base/problem.h"
#include "base/span.h"

/* Starts zeroed. */
struct accept {
    struct rank {
        unsigned specificity; /* of the range that set it: the most specific one counts */
        unsigned quality;     /* in thousandths */
    } ranks[FORMAT_COUNT];
};

void accept_add(struct accept *accept, struct span header);

/* The best of the `offered` set; of equals, the first. */
enum format accept_choose(const struct accept *accept, unsigned offered);

/* The strings last as long as the request. They are libmicrohttpd's, but request.c replaces those
 * that a job reads with copies. */
struct headers {
    size_t content_length; /* 0 if there is none */
    bool expects_continue;
    bool asks_preflight; /* by Access-Control-Request-Method */
    bool declares_gzip;  /* as its Content-Encoding */
    struct accept accept;
    const char *unsupported_encoding; /* a Content-Encoding that the service cannot undo */
    const char *content_type, *origin;
    const char *if_none_match[16]; /* A dropped line only turns a 304 into a 200. */
    size_t if_none_match_count;    /* how many of those there are */
    const char *request_id;        /* only if it is short and plain */
};

#define MAX_REQUEST_ID_LENGTH 64

/* Fails if a proxy could disagree with libmicrohttpd about where this request ends. The connection
 * must then be closed. */
bool headers_read(struct headers *headers, struct MHD_Connection *connection, const char *version,
                  struct problem *problem);
