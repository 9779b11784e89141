/* What all requests share. */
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
    atomic_bool unready;
    struct MHD_Response *last_resort; /* for when there is no memory to make a response */

    /* Only the event loop touches these. */
    struct metrics *metrics;
    struct random ids;
};
