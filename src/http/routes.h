/* Which paths there are, and what answers each. */
#pragma once

#include "api/call.h"
#include "base/problem.h"
#include "web/assets.h"

/* A worker runs an operation. The event loop gives the other answers, so they must be instant. */
enum answer {
    ANSWER_OPERATION,
    ANSWER_HEALTH,
    ANSWER_READINESS,
    ANSWER_METRICS,
    ANSWER_ASSET,
};

struct route {
    char path[48];
    enum answer answer;
    const struct operation *operation;
};

/* The last, "other", takes every path that no other does: the playground's files, and 404. */
struct routes {
    size_t count;
    struct route list[];
};

/* Each puzzle's routes and the service's own. The caller frees it. NULL for lack of memory. */
struct routes *routes_create(void);

static inline const struct route *routes_other(const struct routes *routes) {
    return &routes->list[routes->count - 1];
}

struct route_match {
    const struct route *route;
    const struct asset *asset; /* for ANSWER_ASSET */
    const char *location;      /* the target of a redirect; or NULL */
    bool is_post, is_options;
};

/* There is always a route. Sets the problem if there is no such path or method. */
struct route_match routes_find(const struct routes *routes, const char *method, const char *path,
                               struct problem *problem);

bool route_takes_body(const struct route *route);

/* The value of the Allow header. */
const char *route_methods(const struct route *route);
