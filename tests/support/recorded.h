/* Reading the requests that tests/release/calls.py writes. */
#pragma once

#include <assert.h>
#include <stdio.h>

#include "job.h"

struct recorded {
    struct message message; /* its route has no operation if the request was for another */
    char content_type[256];
    struct parameter query[64];
};

/* The bytes of the file, which last until the next call. There are none if it cannot be read. */
static inline struct span recorded_load(const char *path) {
    static char bytes[16 * MIB];
    FILE *file = fopen(path, "rb");
    size_t length = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    (void)(file && fclose(file));
    return (struct span){bytes, bytes + length};
}

static inline size_t take_count(struct span *rest) {
    uint64_t count = 0;
    span_to_number(span_cut(rest, ':'), &count);
    return count;
}

static inline struct span take_text(struct span *rest) {
    size_t length = take_count(rest);
    rest->start += length;
    return (struct span){rest->start - length, rest->start};
}

/* Reads the request that starts `rest`, and moves past it. */
static inline void recorded_take(struct span *rest, const struct routes *routes,
                                 struct recorded *out) {
    size_t query_count = (take_count(rest) - 3) / 2;
    struct excerpt path = excerpt(take_text(rest));
    struct span type = take_text(rest);
    snprintf(out->content_type, sizeof out->content_type, "%.*s", (int)span_length(type),
             type.start);
    const struct route *route =
        routes_find(routes, "OPTIONS", path.text, &(struct problem){0}).route;
    out->message =
        (struct message){route, out->content_type, out->query, query_count, take_text(rest)};
    assert(query_count <= ARRAY_SIZE(out->query));
    for (size_t i = 0; i < query_count; i++) {
        out->query[i].name = take_text(rest);
        out->query[i].value = take_text(rest);
    }
}
