#include "http/metrics.h"

#include <stdlib.h>

#include "puzzles/list.h"
#include "version.h"

/* The text format
 *
 * Prometheus' text format. Names get the prefix "puzzled_". Label values must need no escapes. */

#define HISTOGRAM_BOUNDS 14

struct histogram {
    uint64_t counts[HISTOGRAM_BOUNDS + 1];
    double seconds;
};

static const double bounds[HISTOGRAM_BOUNDS] = {
    0.00001, 0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30,
};

static void histogram_add(struct histogram *histogram, int64_t ns) {
    double seconds = (double)ns / 1e9;
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && seconds > bounds[bucket]) {
        bucket++;
    }
    histogram->counts[bucket]++;
    histogram->seconds += seconds;
}

/* Starts a metric, whose samples follow. */
static void prometheus_family(struct buffer *out, const char *name, const char *type,
                              const char *help) {
    buffer_printf(out, "# HELP puzzled_%s %s\n# TYPE puzzled_%s %s\n", name, help, name, type);
}

/* A whole metric that has one sample and no labels. */
static void prometheus_single(struct buffer *out, const char *name, const char *type,
                              const char *help, size_t value) {
    prometheus_family(out, name, type, help);
    buffer_printf(out, "puzzled_%s %zu\n", name, value);
}

/* The samples of one route's histogram; none if it is empty. */
static void prometheus_histogram(struct buffer *out, const char *name, const char *route,
                                 const struct histogram *histogram) {
    size_t total = 0;
    for (size_t bucket = 0; bucket <= HISTOGRAM_BOUNDS; bucket++) {
        total += histogram->counts[bucket];
    }
    if (total == 0) {
        return;
    }
    size_t below = 0;
    for (size_t bucket = 0; bucket < HISTOGRAM_BOUNDS; bucket++) {
        below += histogram->counts[bucket];
        buffer_printf(out, "puzzled_%s_bucket{route=\"%s\",le=\"%g\"} %zu\n", name, route,
                      bounds[bucket], below);
    }
    buffer_printf(out, "puzzled_%s_bucket{route=\"%s\",le=\"+Inf\"} %zu\n", name, route, total);
    buffer_printf(out, "puzzled_%s_sum{route=\"%s\"} %.9f\n", name, route, histogram->seconds);
    buffer_printf(out, "puzzled_%s_count{route=\"%s\"} %zu\n", name, route, total);
}

/* The metrics */

#define STATUS_LIMIT 600

const struct problem_kind problem_timeout = {"timeout", .status = 408};
const struct problem_kind problem_client_gone = {"client_gone", .status = 499}; /* nginx's number */

enum {
    DURATION_REQUEST,
    DURATION_QUEUE,
    DURATION_SOLVE,
    DURATION_COUNT
};

struct refusal {
    const struct problem_kind *kind;
    size_t count;
};

struct metrics {
    const struct routes *routes;
    struct memory memory;
    struct buffer refusals; /* of `struct refusal` */
    struct {
        size_t requests[STATUS_LIMIT];
        struct histogram durations[DURATION_COUNT];
    } by_route[];
};

const char *cause_name(const struct problem_kind *kind) {
    return kind->cause ? kind->cause : kind->code;
}

static struct refusal *refusal_at(const struct metrics *metrics, size_t index) {
    bool exists = index < metrics->refusals.length / sizeof(struct refusal);
    return exists ? (struct refusal *)metrics->refusals.data + index : NULL;
}

static struct refusal *find_refusal(const struct metrics *metrics,
                                    const struct problem_kind *kind) {
    struct refusal *refusal;
    for (size_t i = 0; (refusal = refusal_at(metrics, i)) && refusal->kind != kind; i++) {
    }
    return refusal;
}

static void add_refusals(struct metrics *metrics, const struct problem_kind *const *kinds) {
    for (; *kinds; kinds++) {
        if (!find_refusal(metrics, *kinds)) {
            buffer_append(&metrics->refusals, &(struct refusal){*kinds, 0}, sizeof(struct refusal));
        }
    }
}

static void add_all_refusals(void *metrics) {
    add_refusals(metrics, shared_problems);
    for (size_t i = 0; i < puzzle_count; i++) {
        add_refusals(metrics, puzzles[i]->problems);
    }
    add_refusals(metrics,
                 (const struct problem_kind *[]){&problem_timeout, &problem_client_gone, NULL});
}

struct metrics *metrics_create(const struct routes *routes) {
    struct metrics *metrics =
        calloc(1, sizeof *metrics + routes->count * sizeof *metrics->by_route);
    if (!metrics) {
        return NULL;
    }
    metrics->routes = routes;
    metrics->refusals.memory = &metrics->memory;
    if (unwind_catch(add_all_refusals, metrics) != UNWIND_NONE) {
        metrics_destroy(metrics);
        return NULL;
    }
    return metrics;
}

void metrics_destroy(struct metrics *metrics) {
    if (metrics) {
        memory_release(&metrics->memory, NULL);
        free(metrics);
    }
}

void metrics_count(struct metrics *metrics, const struct request_record *record) {
    size_t route = (size_t)(record->route - metrics->routes->list);
    struct histogram *durations = metrics->by_route[route].durations;
    struct refusal *refusal = record->refusal ? find_refusal(metrics, record->refusal) : NULL;
    metrics->by_route[route].requests[record->status]++;
    if (refusal) {
        refusal->count++;
    }
    histogram_add(&durations[DURATION_REQUEST], record->duration);
    if (record->queue) {
        histogram_add(&durations[DURATION_QUEUE], *record->queue);
    }
    if (record->solve) {
        histogram_add(&durations[DURATION_SOLVE], *record->solve);
    }
}

static void print_counters(const struct metrics *metrics, struct buffer *out) {
    prometheus_family(out, "requests_total", "counter", "Requests that have ended.");
    for (size_t route = 0; route < metrics->routes->count; route++) {
        for (size_t status = 0; status < STATUS_LIMIT; status++) {
            size_t count = metrics->by_route[route].requests[status];
            if (count > 0 || status == 200) {
                buffer_printf(out, "puzzled_requests_total{route=\"%s\",status=\"%zu\"} %zu\n",
                              metrics->routes->list[route].path, status, count);
            }
        }
    }
    prometheus_family(out, "refusals_total", "counter",
                      "Requests that got an error or no reply, by cause.");
    const struct refusal *refusal;
    for (size_t i = 0; (refusal = refusal_at(metrics, i)); i++) {
        buffer_printf(out, "puzzled_refusals_total{cause=\"%s\"} %zu\n", cause_name(refusal->kind),
                      refusal->count);
    }
}

static void print_histograms(const struct metrics *metrics, struct buffer *out) {
    static const char *const families[DURATION_COUNT][2] = {
        {"request_duration_seconds", "Time from a request's headers to the end of its reply."},
        {"queue_duration_seconds", "Time that a job waited for a worker or for memory."},
        {"solve_duration_seconds", "Time spent solving, after parsing."},
    };
    for (size_t kind = 0; kind < DURATION_COUNT; kind++) {
        prometheus_family(out, families[kind][0], "histogram", families[kind][1]);
        for (size_t route = 0; route < metrics->routes->count; route++) {
            prometheus_histogram(out, families[kind][0], metrics->routes->list[route].path,
                                 &metrics->by_route[route].durations[kind]);
        }
    }
}

static void print_gauges(const struct gauges *gauges, struct buffer *out) {
    struct pool_load load = gauges->load;
    prometheus_single(out, "queue_depth", "gauge", "Jobs that wait for a worker, new or preempted.",
                      load.waiting);
    prometheus_single(out, "workers", "gauge", "Jobs that may run at once.", load.slots);
    prometheus_single(out, "workers_busy", "gauge", "Jobs that are running.", load.running);
    prometheus_single(out, "memory_reserved_bytes", "gauge",
                      "Memory that the requests in flight hold.", gauges->memory_used);
    prometheus_single(out, "memory_limit_bytes", "gauge", "The limit on that memory, --max-memory.",
                      gauges->memory_limit);
    prometheus_single(out, "connections", "gauge", "Open connections.", gauges->connections);
    prometheus_single(out, "log_dropped_lines_total", "counter",
                      "Log lines dropped because the log's reader fell behind or went away.",
                      gauges->dropped_lines);
    prometheus_family(out, "build_info", "gauge", "The version and its settings; always 1.");
    buffer_printf(out, "puzzled_build_info{version=\"%s\",simd=\"%s\"} 1\n", PUZZLED_VERSION,
                  gauges->avx2 ? "avx2" : "off");
}

void metrics_print(const struct metrics *metrics, const struct gauges *gauges, struct buffer *out) {
    print_counters(metrics, out);
    print_histograms(metrics, out);
    print_gauges(gauges, out);
}
