/* The memory that all requests share. A request gets more only if enough then stays free for those
 * that need less, or are further on. So it may fill the budget this far:
 *
 *     |-------------------------------- limit ---------------------------------|
 *     | a large body, as it arrives           5/8 |
 *     | a large request, at work                       3/4 |
 *     | any other body                                       27/32 |
 *     | any other work                                                 31/32 |
 *     | a tiny request, or one that is almost alone                            |
 *
 * What a request holds counts the same whether it arrives, is queued, works or leaves. */
#pragma once

#include <stdatomic.h>

#include "base/clock.h"
#include "base/util.h"

#define TINY_NEED (64 * KIB)

/* How long a request waits for more memory. Others may be waiting for what it holds. */
#define BUDGET_PATIENCE (3 * NS_PER_SECOND)

/* Starts zeroed but for `limit`. */
struct budget {
    size_t limit;
    atomic_size_t used;

    /* The workers that wait. Of the large requests only one may, and the others are refused, which
     * frees what they held for it. So one of them always finishes. */
    atomic_uint modest_waiting;
    atomic_bool large_waiting;
};

struct charge {
    size_t held; /* by this request so far */
    size_t size; /* more */
    size_t need; /* the least that it will hold at its peak */
    bool on_worker;
};

/* A request that needs more is large. No file of a contest's size does. */
static inline size_t budget_modest_need(const struct budget *budget) {
    return min_size(32 * MIB, budget->limit / 4);
}

/* Takes `charge->size` from the budget, or returns false. A worker waits for it first. */
bool budget_take(struct budget *budget, const struct charge *charge);

static inline void budget_return(struct budget *budget, size_t size) {
    budget->used -= size;
}
