#include "runtime/prometheus.h"

static const double bounds[HISTOGRAM_BOUNDS] = {
    0.00001, 0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30,
};

void histogram_add(struct histogram *histogram, int64_t ns) {
    double seconds = (double)ns / 1e9;
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && seconds > bounds[bucket]) {
        bucket++;
    }
    histogram->counts[bucket]++;
    histogram->seconds += seconds;
}

void prometheus_family(struct buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP puzzled_%s %s\n# TYPE puzzled_%s %s\n", name, help, name, type);
}

void prometheus_single(struct buffer *out, const char *name, const char *type, const char *help,
                       size_t value) {
    prometheus_family(out, name, type, help);
    buffer_printf(out, "puzzled_%s %zu\n", name, value);
}

void prometheus_histogram(struct buffer *out, const char *name, const char *route,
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
