/* What every puzzle's generator has in common. */
#pragma once

#include "api/query.h"

struct order {
    uint64_t seed;
    uint64_t cases; /* 0 for one case that is not a batch */
};

#define DEFAULT_ORDER ((struct order){.seed = 1})

/* The options that fill an order, in a structure that starts with one. */
#define SEED_OPTION                                                                                \
    {                                                                                              \
        "seed", QUERY_NUMBER, offsetof(struct order, seed),                                        \
            .help = "The same seed gives the same bytes; 1 by default"                             \
    }
#define CASES_OPTION                                                                               \
    {                                                                                              \
        "cases", QUERY_NUMBER, offsetof(struct order, cases), .least = 1,                          \
                                                              .help = "Make a batch of this many"  \
    }

static inline size_t order_count(const struct order *order) {
    return order->cases ? order->cases : 1;
}

/* Refuses an output that the solving route would refuse for its length. */
bool order_check_length(struct call *call, size_t length);

/* Makes the reply from one object for each case, which `fill` is called to complete. */
bool order_reply_json(struct call *call, const struct order *order,
                      bool (*fill)(void *context, cJSON *object), void *context);
