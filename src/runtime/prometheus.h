/* Prometheus' text format. Names get the prefix "puzzled_". Label values must need no escapes. */
#pragma once

#include "base/buffer.h"

#define PROMETHEUS_TYPE "text/plain; version=0.0.4; charset=utf-8"
#define HISTOGRAM_BOUNDS 14

struct histogram {
    uint64_t counts[HISTOGRAM_BOUNDS + 1];
    double seconds;
};

void histogram_add(struct histogram *histogram, int64_t ns);

/* Starts a metric, whose samples follow. */
void prometheus_family(struct buffer *out, const char *name, const char *type, const char *help);

/* A whole metric that has one sample and no labels. */
void prometheus_single(struct buffer *out, const char *name, const char *type, const char *help,
                       size_t value);

/* The samples of one route's histogram; none if it is empty. */
void prometheus_histogram(struct buffer *out, const char *name, const char *route,
                          const struct histogram *histogram);
