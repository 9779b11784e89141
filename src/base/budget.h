/* Admission control for the memory that all requests share. A request's memory counts the same
 * whether its body is arriving, its job is queued or running, or its reply is being sent.
 *
 * A request gets more memory only if all that it is known to need is free, and enough stays free
 * for smaller requests. Each kind of request has a ceiling, up to which it may fill the budget:
 *
 *     |-------------------------------- limit ---------------------------------|
 *     | a large request                       5/8 |
 *     | any other request                             23/32 |<-- reserve -->|
 *     | the one that holds the reserve                                  63/64 |
 *     | a request that is almost alone                                         |
 *
 * A job seldom knows all that it will need, so many jobs could each hold half of that and wait for
 * the rest. As in the banker's algorithm, a reserve avoids this deadlock: a quarter of the limit is
 * kept for one request at a time. The first request that needs the reserve takes it, and keeps it
 * until its work ends, or until a request that holds more memory takes it over. All other requests
 * together stay below 23/32. So of any requests that need less than a quarter each, one can always
 * finish, and then the next.
 *
 * A tiny request, of up to MAX_TINY_SIZE bytes, should not have to wait for any of that, so it may
 * use the headroom above its ceiling. It may turn out not to be tiny after all, so all requests
 * together get only 1/64 of the limit in that way. That share and the top 1/64 are why other
 * requests stop at 23/32, and not at 3/4.
 *
 * A request that gets no memory joins a wait queue, and polls. Memory is rarely short, so polling
 * is simpler than having every free wake a waiter. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "base/list.h"
#include "base/util.h"

#define MAX_TINY_SIZE (64 * KIB)

struct budget {
    size_t limit;
    int64_t timeout; /* how long a request may wait while no waiter ahead makes progress */
    atomic_size_t used;

    pthread_mutex_t lock;                         /* guards changes to the members below */
    size_t headroom_used;                         /* by all tiny requests together */
    const struct account *_Atomic reserve_holder; /* or NULL */
    size_t held_with_reserve; /* by that request, when it last drew on the reserve */
    struct link waiters;      /* the queue, oldest first */
    size_t held_by_waiters, jobs_waiting;
    atomic_size_t waiting;
    atomic_size_t medium_waiting; /* of the waiters, the medium and the tiny ones */
};

/* The budget's record of one request. Its address identifies the request. Starts zeroed. */
struct account {
    size_t headroom; /* how much of the budget's `headroom_used` is this request's */
    bool is_waiting;
};

enum claimant {
    CLAIMANT_BODY, /* a request body, as it arrives */
    CLAIMANT_JOB,
    CLAIMANT_QUERY, /* a query string: it cannot wait, so it may use any free memory */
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

/* The most memory that a medium request needs. A request that needs more is large. The puzzles'
 * usual input files, of about 10 MB, are medium. */
static inline size_t budget_medium_max(const struct budget *budget) {
    return min_size(32 * MIB, budget->limit / 4);
}

/* Takes `size` of the claim's pending bytes, or returns false. */
bool budget_take(struct budget *budget, struct claim claim, size_t size);

static inline void budget_release(struct budget *budget, size_t size) {
    budget->used -= size;
}

/* Call it when a request will need no more memory. The request gives up the reserve and its share
 * of the headroom. */
void budget_close_account(struct budget *budget, struct account *account);

/* Call it each time that `budget_take` has failed. Adds the request to the wait queue if it is not
 * there, and returns whether it should wait and try again. It should not after its timeout, nor if
 * the waiters are deadlocked. It has then left the queue and must give up, which frees its memory
 * for the other waiters. */
bool budget_keep_waiting(struct budget *budget, struct waiter *waiter, struct claim claim,
                         int64_t now);

/* Call it when a waiting request has got its memory, or has ended. The timeouts of the waiters
 * behind it start again. Accepts a waiter that is not in the queue. */
void budget_stop_waiting(struct budget *budget, struct waiter *waiter, int64_t now);
