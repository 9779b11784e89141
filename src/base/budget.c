#include "base/budget.h"

void budget_init(struct budget *budget, size_t limit, int64_t patience) {
    *budget = (struct budget){limit, patience, .lock = PTHREAD_MUTEX_INITIALIZER};
    list_init(&budget->waiters);
}

static struct waiter *waiter_at(struct link *link) {
    return OWNER(link, struct waiter, link);
}

/* The waiter of this owner, or NULL if it is not in line. */
static const struct waiter *find_waiter(const struct budget *budget, const void *owner) {
    for (struct link *link = budget->waiters.next; link != &budget->waiters; link = link->next) {
        if (waiter_at(link)->claim.owner == owner) {
            return waiter_at(link);
        }
    }
    return NULL;
}

/* What fits */

static bool is_modest(const struct budget *budget, struct claim claim) {
    return claim.held + claim.to_come <= budget_modest_need(budget);
}

/* How far the claim may fill the budget, as budget.h draws it. `used` includes what it holds. */
static size_t ceiling(const struct budget *budget, struct claim claim, size_t used,
                      bool has_reserve) {
    size_t limit = budget->limit;
    if (claim.held + claim.to_come <= TINY_NEED || used - claim.held <= limit / 16) {
        return limit;
    }
    if (!is_modest(budget, claim)) {
        return limit / 8 * 5;
    }
    return limit - limit / 32 - (has_reserve ? 0 : limit / 4);
}

static bool fits(const struct budget *budget, struct claim claim, size_t used) {
    return used + claim.to_come <= ceiling(budget, claim, used, false);
}

/* The other waiters wait for this request, so what they hold does not count against its ceiling. */
static bool fits_with_reserve(const struct budget *budget, struct claim claim, size_t used,
                              size_t held_by_other_waiters) {
    /* A body that has yet to start arriving can wait at no cost to others. */
    bool is_under_way = claim.at_work || claim.held > TINY_NEED;
    size_t active = used - held_by_other_waiters;
    return is_under_way && used + claim.to_come + TINY_NEED <= budget->limit &&
           active + claim.to_come <= ceiling(budget, claim, active, true);
}

/* A takeover leaves less outside the reserve than before, so it is always safe. */
static bool may_have_reserve(const struct budget *budget, struct claim claim) {
    return !budget->reserve_holder || budget->reserve_holder == claim.owner ||
           claim.held > budget->held_with_reserve;
}

static bool take_with_reserve(struct budget *budget, struct claim claim, size_t size) {
    if (!may_have_reserve(budget, claim)) {
        return false;
    }
    size_t held_by_other_waiters =
        budget->held_by_waiters - (find_waiter(budget, claim.owner) ? claim.held : 0);
    size_t used = budget->used;
    while (fits_with_reserve(budget, claim, used, held_by_other_waiters)) {
        if (atomic_compare_exchange_weak(&budget->used, &used, used + size)) {
            budget->reserve_holder = claim.owner;
            budget->held_with_reserve = claim.held + size;
            return true;
        }
    }
    return false;
}

bool budget_take(struct budget *budget, struct claim claim, size_t size) {
    size_t used = budget->used;
    while (fits(budget, claim, used)) {
        if (atomic_compare_exchange_weak(&budget->used, &used, used + size)) {
            return true;
        }
    }
    pthread_mutex_lock(&budget->lock);
    bool taken = take_with_reserve(budget, claim, size);
    pthread_mutex_unlock(&budget->lock);
    return taken;
}

void budget_release_reserve(struct budget *budget, const void *owner) {
    if (budget->reserve_holder == owner) { /* which spares nearly every request the lock */
        pthread_mutex_lock(&budget->lock);
        budget->reserve_holder = budget->reserve_holder == owner ? NULL : budget->reserve_holder;
        pthread_mutex_unlock(&budget->lock);
    }
}

/* The line */

/* Whoever does not wait will give back its memory and the reserve, or come to wait. */
static bool is_deadlocked(const struct budget *budget) {
    size_t used = budget->held_by_waiters;
    bool will_be_released = !find_waiter(budget, budget->reserve_holder);
    for (struct link *link = budget->waiters.next; link != &budget->waiters; link = link->next) {
        struct claim claim = waiter_at(link)->claim;
        if (fits(budget, claim, used) ||
            ((will_be_released || may_have_reserve(budget, claim)) &&
             fits_with_reserve(budget, claim, used, used - claim.held))) {
            return false;
        }
    }
    return true;
}

static void join(struct budget *budget, struct waiter *waiter, struct claim claim, int64_t now) {
    *waiter = (struct waiter){.claim = claim,
                              .is_in_line = true,
                              .deadline = now + budget->patience,
                              .ahead = budget->waiting};
    list_init(&waiter->link);
    list_append(&budget->waiters, &waiter->link);
    budget->held_by_waiters += claim.held;
    budget->waiting++;
    budget->modest_waiting += is_modest(budget, claim);
}

/* Those behind it move up, and may wait until `deadline` at least. */
static void leave(struct budget *budget, struct waiter *waiter, int64_t deadline) {
    for (struct link *link = waiter->link.next; link != &budget->waiters; link = link->next) {
        struct waiter *behind = waiter_at(link);
        behind->ahead--;
        behind->deadline = behind->deadline > deadline ? behind->deadline : deadline;
    }
    list_remove(&waiter->link);
    budget->held_by_waiters -= waiter->claim.held;
    budget->waiting--;
    budget->modest_waiting -= is_modest(budget, waiter->claim);
    waiter->is_in_line = false;
}

bool budget_keep_waiting(struct budget *budget, struct waiter *waiter, struct claim claim,
                         int64_t now) {
    pthread_mutex_lock(&budget->lock);
    if (!waiter->is_in_line) {
        join(budget, waiter, claim, now);
    }
    bool waits = now < waiter->deadline && !is_deadlocked(budget);
    if (!waits) {
        leave(budget, waiter, now); /* under the same lock, so that only one gives way */
    }
    pthread_mutex_unlock(&budget->lock);
    return waits;
}

void budget_stop_waiting(struct budget *budget, struct waiter *waiter, int64_t now) {
    if (waiter->is_in_line) {
        pthread_mutex_lock(&budget->lock);
        leave(budget, waiter, now + budget->patience);
        pthread_mutex_unlock(&budget->lock);
    }
}
