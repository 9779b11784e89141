#include "http/metrics.h"

#include <microhttpd.h>

#include "http/service.h"
#include "version.h"

const char *cause_name(unsigned cause) {
    static const char *const names[CAUSE_COUNT] = {
        [CAUSE_QUEUE_FULL] = "queue_full",
        [CAUSE_MEMORY_FULL] = "memory_full",
        [CAUSE_TIMEOUT] = "timeout",
        [CAUSE_CLIENT_GONE] = "client_gone",
    };
    return cause < PROBLEM_CODE_COUNT ? problem_kinds[cause].name : names[cause];
}

void metrics_count(struct metrics *metrics, const struct outcome *outcome) {
    size_t route = (size_t)(outcome->route - routes);
    metrics->requests[route][outcome->status]++;
    metrics->refusals[outcome->cause]++;
    histogram_add(&metrics->durations[DURATION_REQUEST][route], outcome->duration);
    if (outcome->queue) {
        histogram_add(&metrics->durations[DURATION_QUEUE][route], *outcome->queue);
    }
    if (outcome->solve) {
        histogram_add(&metrics->durations[DURATION_SOLVE][route], *outcome->solve);
    }
}

static void print_counters(const struct metrics *metrics, struct buffer *out) {
    prometheus_family(out, "requests_total", "counter", "Requests that have ended.");
    for (size_t route = 0; route < ROUTE_COUNT; route++) {
        for (size_t status = 0; status < STATUS_LIMIT; status++) {
            if (metrics->requests[route][status] > 0 || status == MHD_HTTP_OK) {
                buffer_printf(out, "puzzled_requests_total{route=\"%s\",status=\"%zu\"} %zu\n",
                              routes[route].path, status, metrics->requests[route][status]);
            }
        }
    }
    prometheus_family(out, "refusals_total", "counter", "Requests that got no answer, by cause.");
    for (unsigned cause = PROBLEM_NONE + 1; cause < CAUSE_COUNT; cause++) {
        if (cause != PROBLEM_OVERLOADED) {
            buffer_printf(out, "puzzled_refusals_total{cause=\"%s\"} %zu\n", cause_name(cause),
                          metrics->refusals[cause]);
        }
    }
}

static void print_histograms(const struct metrics *metrics, struct buffer *out) {
    static const char *const families[DURATION_COUNT][2] = {
        {"request_duration_seconds", "From a request's headers to the end of its reply."},
        {"queue_duration_seconds", "Waiting for a worker."},
        {"solve_duration_seconds", "From puzzle to answer."},
    };
    for (size_t kind = 0; kind < DURATION_COUNT; kind++) {
        prometheus_family(out, families[kind][0], "histogram", families[kind][1]);
        for (size_t route = 0; route < ROUTE_COUNT; route++) {
            prometheus_histogram(out, families[kind][0], routes[route].path,
                                 &metrics->durations[kind][route]);
        }
    }
}

static void print_state(struct service *service, struct buffer *out) {
    struct pool_load load = pool_load(service->pool);
    prometheus_single(out, "queue_depth", "gauge", "Jobs that wait for a worker.", load.waiting);
    prometheus_single(out, "workers", "gauge", "Worker threads, with the one for small jobs.",
                      load.workers);
    prometheus_single(out, "workers_busy", "gauge", "Workers that run a job.", load.busy);
    prometheus_single(out, "memory_reserved_bytes", "gauge", "Held by the requests in flight.",
                      service->budget.used);
    prometheus_single(out, "memory_limit_bytes", "gauge", "The most that they may hold.",
                      service->budget.limit);
    prometheus_single(out, "connections", "gauge", "Open connections.", service->watchdog.count);
    prometheus_single(out, "log_dropped_lines_total", "counter",
                      "Lines lost because the log's reader fell behind.",
                      service->log ? log_dropped(service->log) : 0);
    prometheus_family(out, "build_info", "gauge", "The version and its settings; always 1.");
    buffer_printf(out, "puzzled_build_info{version=\"%s\",simd=\"%s\"} 1\n", PUZZLED_VERSION,
                  service->settings->input.pack == pack_portable ? "off" : "avx2");
}

void metrics_print(struct service *service, struct buffer *out) {
    print_counters(&service->metrics, out);
    print_histograms(&service->metrics, out);
    print_state(service, out);
}
