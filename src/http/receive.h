/* Receiving a request's query string and body, within the limits and the memory budget. A request
 * that is refused has its call's problem set. */
#pragma once

#include "http/state.h"

/* Refuses a body that the headers rule out, and copies the query into the call's parameters. On a
 * GET of an operation that needs a body, the operation's field becomes that. */
void receive_head(struct request *request);

/* Keeps a piece of the body, or drops it if the request is refused. Returns false, having done
 * neither, if the request has to wait for memory. */
bool receive_body(struct request *request, const char *bytes, size_t count);

/* For a request that waits for memory: tries again, and returns whether it now has its memory or
 * has been refused. */
bool receive_try_resume(struct request *request, int64_t now);

/* Refuses a GET that lacks its puzzle. Returns whether the request is fit to run. */
bool receive_end(struct request *request);

/* Frees the memory of the stalled client that holds the most, if there is one. An upload then gets
 * 503, and a reply's connection is closed. */
void evict_largest_stalled(struct watchdog *watchdog, int64_t now);
