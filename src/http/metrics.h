/* What /metrics reports. The event loop both counts and prints, so there are no locks. */
#pragma once

#include "http/routes.h"
#include "runtime/prometheus.h"

#define STATUS_CLIENT_GONE 499 /* nginx's number for it; never sent */
#define STATUS_LIMIT 504

/* Why a request got no answer: a problem code, or one of these. The first two split "overloaded".
 */
enum {
    CAUSE_QUEUE_FULL = PROBLEM_CODE_COUNT,
    CAUSE_MEMORY_FULL,
    CAUSE_TIMEOUT,
    CAUSE_CLIENT_GONE,
    CAUSE_COUNT,
};

const char *cause_name(unsigned cause);

struct outcome {
    const struct route *route;
    unsigned status;
    unsigned cause;
    int64_t duration;
    const int64_t *queue, *solve; /* NULL if it did not get that far */
};

enum {
    DURATION_REQUEST,
    DURATION_QUEUE,
    DURATION_SOLVE,
    DURATION_COUNT
};

struct metrics {
    size_t requests[ROUTE_COUNT][STATUS_LIMIT];
    size_t refusals[CAUSE_COUNT];
    struct histogram durations[DURATION_COUNT][ROUTE_COUNT];
};

void metrics_count(struct metrics *metrics, const struct outcome *outcome);

struct service;
void metrics_print(struct service *service, struct buffer *out);
