/* The request headers that the service acts on. */
#pragma once

#include <microhttpd.h>

#include "base/problem.h"
#include "http/accept.h"

/* The strings are the library's, and last as long as the request. */
struct headers {
    size_t content_length; /* 0 if there is none */
    bool expects_continue;
    struct accept accept;
    const char *odd_encoding; /* a Content-Encoding that the service cannot undo */
    const char *content_type, *origin, *if_none_match;
    const char *request_id; /* only if it is short and plain */
};

#define LONGEST_REQUEST_ID 64

/* Fails if a proxy could disagree with the library about where this request ends. The connection
 * must then be closed. */
bool headers_read(struct headers *headers, struct MHD_Connection *connection, const char *version,
                  struct problem *problem);
