#pragma once

#include "http/request.h"

enum ending {
    ENDED_DELIVERED,
    ENDED_GONE,
    ENDED_CUT,        /* by the watchdog */
    ENDED_BY_LIBRARY, /* which refused it, with the request's `status` */
};

/* The one place where a request that has ended is counted and logged. */
void access_log_add(const struct request *request, enum ending ending);
