/* What all requests share. It is the event loop's: a worker touches only the budget. */
#pragma once

#include "base/random.h"
#include "http/metrics.h"
#include "http/settings.h"
#include "http/watchdog.h"
#include "runtime/log.h"
#include "runtime/pool.h"

struct service {
    const struct server_settings *settings;
    struct routes *routes;
    struct budget budget;
    struct pool *pool;
    struct watchdog watchdog;
    struct log *log;
    struct metrics *metrics;
    struct random ids;
    struct MHD_Response *last_resort; /* for when there is no memory to make a response */

    int64_t now;           /* when this turn began, which is exact enough for a deadline */
    int64_t next_cut;      /* of a stalled client, at the earliest */
    size_t jobs;           /* in the pool */
    size_t lingering;      /* of those, the ones whose connections are not suspended */
    bool library_has_work; /* that its epoll descriptor will not show */

    bool crowded;  /* clients wait for a connection, and none is idle */
    bool unready;  /* a stop has begun */
    bool stopping; /* no more jobs are taken */
};
