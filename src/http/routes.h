#pragma once

#include "api/call.h"

struct request;

/* A route with an `operation` is run by a worker. One with `answer` is answered by the event loop,
 * so that must be instant. */
struct route {
    const char *path;
    bool is_post; /* or else GET and HEAD */
    const struct operation *operation;
    void (*answer)(struct request *request);
};

/* The last, "other", takes every path that no other does: the playground's files, and 404. */
#define ROUTE_COUNT 12
extern const struct route routes[ROUTE_COUNT];

/* Sets the request's route, and its problem if there is no such path or method. */
void route_request(struct request *request, const char *method, const char *path);

/* The value of the Allow header. */
const char *route_methods(const struct route *route);
