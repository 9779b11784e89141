/* Admission control for the memory that all requests share. A request's memory counts the same
 * whether its body is arriving, its job is queued or running, or its reply is being sent.
 *
 * A request gets more only if all that it is known to need is free, and enough stays free for those
 * that need less. It may fill the budget this far:
 *
 *     |-------------------------------- limit ---------------------------------|
 *     | a large request                       5/8 |
 *     | any other request                             23/32 |<-- reserve -->|
 *     | the one that holds the reserve                                  63/64 |
 *     | a request that is almost alone                                         |
 *
 * A job seldom knows all that it will need, so many could each hold half of that and wait for the
 * rest. As in the banker's algorithm, a reserve avoids this deadlock: a quarter of the limit is
 * kept for one request at a time. The first to need it takes it, and keeps it until its work ends,
 * or until one that holds more takes it over. All others together stay below the reserve. So of any
 * requests that need less than a quarter each, one can always finish, and then the next.
 *
 * A tiny request should not have to wait for any of that, so it may overdraw. It may also turn out
 * not to be tiny, so all overdrafts together are kept to 1/64 of the limit. That and the top 1/64
 * are why other requests stop at 23/32, and not at 3/4.
 *
 * A request that gets no memory waits in a queue, and asks again from time to time. Shortage is
 * rare, so that is simpler than having every return of memory wake someone. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "base/list.h"
#include "base/util.h"

#define TINY_NEED (64 * KIB)

struct budget {
    size_t limit;
    int64_t timeout; /* how long a request may wait while the queue before it stands still */
    atomic_size_t used;

    pthread_mutex_t lock; /* for changing the rest */
    size_t overdrawn;
    const struct account *_Atomic reserve_holder; /* or NULL */
    size_t held_with_reserve; /* by that request, when it last drew on the reserve */
    struct link waiters;      /* the queue, oldest first */
    size_t held_by_waiters, jobs_waiting;
    atomic_size_t waiting, medium_waiting;
};

/* What the budget keeps for one request, which it knows by this address. Starts zeroed. */
struct account {
    size_t overdraft; /* the most that it has held while it overdrew */
    bool is_waiting;
};

enum claimant {
    CLAIMANT_BODY, /* as it arrives */
    CLAIMANT_JOB,
    CLAIMANT_QUERY, /* which cannot wait, and so may overdraw while there is any memory */
};

/* What one request holds, and what it asks for. */
struct claim {
    struct account *account;
    size_t held;
    size_t pending; /* what it is known to need on top of that */
    enum claimant claimant;
};

/* Starts zeroed. */
struct waiter {
    struct link link;
    struct claim claim;
    int64_t deadline;
    atomic_size_t ahead; /* how many are before it in the queue */
};

void budget_init(struct budget *budget, size_t limit, int64_t timeout);

/* The most that a medium request needs. One that needs more is large, which no file of a contest's
 * size is. */
static inline size_t budget_medium_need(const struct budget *budget) {
    return min_size(32 * MIB, budget->limit / 4);
}

/* Takes `size` of the claim's pending bytes, or returns false. */
bool budget_take(struct budget *budget, struct claim claim, size_t size);

static inline void budget_return(struct budget *budget, size_t size) {
    budget->used -= size;
}

/* For a request that will need no more memory: it gives up its overdraft and the reserve. */
void budget_settle(struct budget *budget, struct account *account);

/* For each time that a request has got nothing. Returns whether it should wait and ask again: not
 * after its timeout, and not if those that wait hold so much that none of them can go on.
 * Then it must give up, which frees its memory for them. */
bool budget_keep_waiting(struct budget *budget, struct waiter *waiter, struct claim claim,
                         int64_t now);

/* For a request that has got its memory, or has gone. The queue has then moved for those behind it.
 * Accepts one that does not wait. */
void budget_stop_waiting(struct budget *budget, struct waiter *waiter, int64_t now);
