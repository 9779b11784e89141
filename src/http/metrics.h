/* What /metrics reports. The event loop both counts and prints, so there are no locks. */
#pragma once

#include "base/buffer.h"
#include "http/routes.h"
#include "runtime/pool.h"

#define PROMETHEUS_TYPE "text/plain; version=0.0.4; charset=utf-8"

/* Two ways for a request to end whose status is counted, but never sent. */
extern const struct problem_kind problem_timeout, problem_client_gone;

/* The label of a refusal in the log and the metrics. */
const char *cause_name(const struct problem_kind *kind);

/* Counts by route, and by each refusal that the service or a puzzle can make. `routes` must outlive
 * it. NULL for lack of memory. */
struct metrics *metrics_create(const struct routes *routes);
void metrics_destroy(struct metrics *metrics);

struct request_record {
    const struct route *route;
    unsigned status;
    const struct problem_kind *refusal; /* or NULL */
    int64_t duration;
    const int64_t *queue, *solve; /* NULL if it did not get that far */
};

void metrics_count(struct metrics *metrics, const struct request_record *record);

/* The service's state at this moment. */
struct gauges {
    struct pool_load load;
    size_t memory_used, memory_limit;
    size_t connections;
    size_t dropped_lines;
    bool avx2;
};

void metrics_print(const struct metrics *metrics, const struct gauges *gauges, struct buffer *out);
