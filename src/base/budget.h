/* The memory that all requests share. What one holds counts the same whether it arrives, is queued,
 * works or leaves.
 *
 * A request gets more only if all that it is known to need is free. So the last one that got any
 * can finish, and many half-served ones do not block each other. Enough must also stay free for
 * those that need less, or are further on. A request may fill the budget this far:
 *
 *     |-------------------------------- limit ---------------------------------|
 *     | a large body, as it arrives           5/8 |
 *     | a large request, at work                       3/4 |
 *     | any other body                                       27/32 |
 *     | any other work                                                 31/32 |
 *     | a tiny request, or one that is almost alone                            |
 *
 * A request that gets none waits, and asks again from time to time. Shortage is rare, so that is
 * simpler than having every return of memory wake someone. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "base/list.h"
#include "base/util.h"

#define TINY_NEED (64 * KIB)

struct budget {
    size_t limit;
    int64_t patience; /* how long a request may wait */
    atomic_size_t used;

    pthread_mutex_t lock; /* for those that wait */
    struct link waiters;
    size_t held_by_waiters;
    atomic_size_t waiting, modest_waiting;
};

/* Where one request stands. */
struct claim {
    size_t held;
    size_t to_come; /* what it is known to need on top of that */
    bool at_work;   /* and not arriving */
};

/* Starts zeroed. */
struct waiter {
    struct link link;
    struct claim claim;
    int64_t deadline; /* 0 unless it waits */
};

void budget_init(struct budget *budget, size_t limit, int64_t patience);

/* A request that needs more is large. No file of a contest's size does. */
static inline size_t budget_modest_need(const struct budget *budget) {
    return min_size(32 * MIB, budget->limit / 4);
}

/* Takes `size` of what is to come, or returns false. */
bool budget_take(struct budget *budget, struct claim claim, size_t size);

static inline void budget_return(struct budget *budget, size_t size) {
    budget->used -= size;
}

/* For each time that a request has got nothing. Returns whether it should wait and ask again: not
 * once its patience is over, and not if those that wait hold so much that none of them can go on.
 * Then it must give up, which frees its memory for them. */
bool budget_keep_waiting(struct budget *budget, struct waiter *waiter, struct claim claim,
                         int64_t now);

/* For a request that has got its memory, or has gone. Accepts one that does not wait. */
void budget_stop_waiting(struct budget *budget, struct waiter *waiter);
