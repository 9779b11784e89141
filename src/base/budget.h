/* The memory that all requests share, and who gets it when there is too little.
 *
 * The more a request needs, the more it must leave to others. A request that is almost alone may
 * take everything, so that what fits the limit can be answered.
 *
 *     |-------------------------------- limit ---------------------------------|
 *     | what the large ones hold together          3/4 |
 *     | all, for a body to arrive                           7/8 |
 *     | all, for a worker to go on                                 31/32 |
 *     | all, for a tiny one                                                    |
 */
#pragma once

#include <stdatomic.h>

#include "base/clock.h"
#include "base/util.h"

#define TINY_NEED (64 * KIB)

/* How long a worker waits for memory before its request is refused. */
#define BUDGET_PATIENCE (2 * NS_PER_SECOND)

/* Starts zeroed but for `limit`. */
struct budget {
    size_t limit;
    atomic_size_t used, used_by_large;

    /* The workers that wait. Of the large requests only one may, and the others are refused, which
     * frees what they held for it. So one of them always finishes. */
    atomic_uint modest_waiting;
    atomic_bool large_waiting;
};

struct claim {
    size_t held; /* by this request so far */
    size_t size; /* more */
    size_t need; /* the least that it will hold at its peak */
    bool on_worker;
    size_t held_as_large; /* the part of `held` that is counted in `used_by_large` */
};

/* A modest request needs no more than a contest allows its solutions: 64 MiB, if that is within a
 * quarter of the budget. */
static inline size_t budget_modest_need(const struct budget *budget) {
    return min_size(64 * MIB, budget->limit / 4);
}

static inline bool claim_is_large(const struct budget *budget, const struct claim *claim) {
    return claim->need > budget_modest_need(budget);
}

/* Takes `claim->size` from the budget, or returns false. A worker waits for it first. If the claim
 * is large, all that the request holds then counts as large. */
bool budget_take(struct budget *budget, const struct claim *claim);

static inline void budget_return(struct budget *budget, size_t size, size_t of_it_large) {
    budget->used -= size;
    if (of_it_large > 0) {
        budget->used_by_large -= of_it_large;
    }
}
