/* What the two generators have in common. */
#pragma once

#include "api/query.h"

struct order {
    uint64_t seed;
    uint64_t cases; /* 0 for one case that is not a batch */
    size_t format;
};

#define DEFAULT_ORDER ((struct order){.seed = 1, .format = FORMAT_JSON})

/* The entries of a `struct query_option` array that fill an order. */
#define ORDER_OPTIONS(order)                                                                       \
    {.name = "seed", .number = &(order).seed},                                                     \
        {.name = "cases", .number = &(order).cases, .least = 1}, query_format(&(order).format)

static inline size_t order_count(const struct order *order) {
    return order->cases ? order->cases : 1;
}

/* Refuses an output that the solving route would refuse for its length. */
bool order_check_length(struct call *call, size_t length);

/* Makes the reply from one object for each case, which `fill` is called to complete. */
bool order_reply_json(struct call *call, const struct order *order,
                      bool (*fill)(void *context, cJSON *object), void *context);
