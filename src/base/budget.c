#include "base/budget.h"

void budget_init(struct budget *budget, size_t limit, int64_t patience) {
    *budget = (struct budget){limit, patience, .lock = PTHREAD_MUTEX_INITIALIZER};
    list_init(&budget->waiters);
}

static bool is_modest(const struct budget *budget, struct claim claim) {
    return claim.held + claim.to_come <= budget_modest_need(budget);
}

/* Whether all of the claim fits, where `used` includes what it holds. */
static bool fits(const struct budget *budget, struct claim claim, size_t used) {
    size_t limit = budget->limit;
    if (claim.held + claim.to_come <= TINY_NEED || used - claim.held <= limit / 16) {
        return used + claim.to_come <= limit;
    }
    size_t for_smaller = limit / (is_modest(budget, claim) ? 32 : 4);
    size_t for_work = claim.at_work ? 0 : limit / 8;
    return used + claim.to_come <= limit - for_smaller - for_work;
}

bool budget_take(struct budget *budget, struct claim claim, size_t size) {
    size_t used = budget->used;
    while (fits(budget, claim, used)) {
        if (atomic_compare_exchange_weak(&budget->used, &used, used + size)) {
            return true;
        }
    }
    return false;
}

/* Whoever does not wait will give its memory back, or come to wait. */
static bool is_deadlocked(const struct budget *budget) {
    for (struct link *link = budget->waiters.next; link != &budget->waiters; link = link->next) {
        if (fits(budget, OWNER(link, struct waiter, link)->claim, budget->held_by_waiters)) {
            return false;
        }
    }
    return true;
}

static void join(struct budget *budget, struct waiter *waiter) {
    list_init(&waiter->link);
    list_append(&budget->waiters, &waiter->link);
    budget->held_by_waiters += waiter->claim.held;
    budget->waiting++;
    budget->modest_waiting += is_modest(budget, waiter->claim);
}

static void leave(struct budget *budget, struct waiter *waiter) {
    list_remove(&waiter->link);
    budget->held_by_waiters -= waiter->claim.held;
    budget->waiting--;
    budget->modest_waiting -= is_modest(budget, waiter->claim);
    waiter->deadline = 0;
}

bool budget_keep_waiting(struct budget *budget, struct waiter *waiter, struct claim claim,
                         int64_t now) {
    pthread_mutex_lock(&budget->lock);
    if (!waiter->deadline) {
        *waiter = (struct waiter){.claim = claim, .deadline = now + budget->patience};
        join(budget, waiter);
    }
    bool waits = now < waiter->deadline && !is_deadlocked(budget);
    if (!waits) {
        leave(budget, waiter); /* under the same lock, so that only one gives way */
    }
    pthread_mutex_unlock(&budget->lock);
    return waits;
}

void budget_stop_waiting(struct budget *budget, struct waiter *waiter) {
    if (waiter->deadline) {
        pthread_mutex_lock(&budget->lock);
        leave(budget, waiter);
        pthread_mutex_unlock(&budget->lock);
    }
}
