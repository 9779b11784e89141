/* The request headers that the service acts on. */
#pragma once

#include <microhttpd.h>

#include "api/call.h"
#include "base/problem.h"
#include "base/span.h"

/* Starts zeroed. */
struct accept {
    struct rank {
        unsigned precision; /* of the range that set it: the most precise one counts */
        unsigned quality;   /* in thousandths */
    } ranks[FORMAT_COUNT];
};

void accept_add(struct accept *accept, struct span header);

/* The best of the `offered` set; of equals, the first. */
enum format accept_choose(const struct accept *accept, unsigned offered);

/* The strings are the library's, and last as long as the request. */
struct headers {
    size_t content_length; /* 0 if there is none */
    bool expects_continue;
    bool asks_preflight; /* by Access-Control-Request-Method */
    bool declares_gzip;  /* as its Content-Encoding */
    struct accept accept;
    const char *odd_encoding; /* a Content-Encoding that the service cannot undo */
    const char *content_type, *origin;
    const char *if_none_match[16]; /* its lines. Missing a later one costs only a whole reply. */
    size_t tag_lines;              /* how many of those there are */
    const char *request_id;        /* only if it is short and plain */
};

#define LONGEST_REQUEST_ID 64

/* Fails if a proxy could disagree with the library about where this request ends. The connection
 * must then be closed. */
bool headers_read(struct headers *headers, struct MHD_Connection *connection, const char *version,
                  struct problem *problem);
