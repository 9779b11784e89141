#include "base/budget.h"

void budget_init(struct budget *budget, size_t limit, int64_t timeout) {
    *budget = (struct budget){limit, timeout, .lock = PTHREAD_MUTEX_INITIALIZER};
    list_init(&budget->waiters);
}

static struct waiter *waiter_at(struct link *link) {
    return container_of(link, struct waiter, link);
}

/* Admission */

static bool is_large(const struct budget *budget, struct claim claim) {
    return claim.held + claim.pending > budget_medium_max(budget);
}

/* How far the claim may fill the budget, as budget.h draws it. `used` includes what it holds. */
static size_t ceiling(const struct budget *budget, struct claim claim, size_t used,
                      size_t medium_ceiling) {
    if (used - claim.held <= budget->limit / 16) {
        return budget->limit;
    }
    return is_large(budget, claim) ? budget->limit / 8 * 5 : medium_ceiling;
}

static bool fits(const struct budget *budget, struct claim claim, size_t used) {
    size_t below_reserve = budget->limit - budget->limit / 4 - budget->limit / 32;
    return used + claim.pending <= ceiling(budget, claim, used, below_reserve);
}

/* The other waiters wait for this request, so what they hold does not count against its ceiling. */
static bool fits_with_reserve(const struct budget *budget, struct claim claim, size_t used,
                              size_t held_by_other_waiters) {
    size_t top = budget->limit - budget->limit / 64;
    size_t active = used - held_by_other_waiters;
    return used + claim.pending <= top &&
           active + claim.pending <= ceiling(budget, claim, active, top);
}

/* A body may be slow to arrive, and would hold up the jobs. So it gets the reserve only if the
 * waiting bodies are deadlocked. */
static bool may_ask_for_reserve(const struct budget *budget, struct claim claim) {
    return claim.claimant == CLAIMANT_JOB || budget->reserve_holder == claim.account ||
           (budget->jobs_waiting == 0 && claim.account->is_waiting &&
            !fits(budget, claim, budget->held_by_waiters));
}

/* A request may take the reserve over from one that holds less. The requests without the reserve
 * then hold less in all than before, so they still stay below it. */
static bool is_reserve_available(const struct budget *budget, struct claim claim) {
    return !budget->reserve_holder || budget->reserve_holder == claim.account ||
           claim.held > budget->held_with_reserve;
}

static bool take_with_reserve(struct budget *budget, struct claim claim, size_t size) {
    if (!may_ask_for_reserve(budget, claim) || !is_reserve_available(budget, claim)) {
        return false;
    }
    size_t held_by_other_waiters =
        budget->held_by_waiters - (claim.account->is_waiting ? claim.held : 0);
    size_t used = budget->used;
    while (fits_with_reserve(budget, claim, used, held_by_other_waiters)) {
        if (atomic_compare_exchange_weak(&budget->used, &used, used + size)) {
            budget->reserve_holder = claim.account;
            budget->held_with_reserve = claim.held + size;
            return true;
        }
    }
    return false;
}

static bool take_headroom(struct budget *budget, struct claim claim, size_t size) {
    size_t headroom = max_size(claim.account->headroom, claim.held + size);
    size_t headroom_used = budget->headroom_used + headroom - claim.account->headroom;
    if (claim.held + claim.pending > MAX_TINY_SIZE ||
        (headroom_used > budget->limit / 64 && claim.claimant != CLAIMANT_QUERY)) {
        return false;
    }
    size_t used = budget->used;
    while (used + claim.pending <= budget->limit) {
        if (atomic_compare_exchange_weak(&budget->used, &used, used + size)) {
            budget->headroom_used = headroom_used;
            claim.account->headroom = headroom;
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
    bool taken = take_headroom(budget, claim, size) || take_with_reserve(budget, claim, size);
    pthread_mutex_unlock(&budget->lock);
    return taken;
}

void budget_close_account(struct budget *budget, struct account *account) {
    if (budget->reserve_holder != account && account->headroom == 0) {
        return; /* so nearly every request avoids the lock */
    }
    pthread_mutex_lock(&budget->lock);
    if (budget->reserve_holder == account) {
        budget->reserve_holder = NULL;
    }
    budget->headroom_used -= account->headroom;
    account->headroom = 0;
    pthread_mutex_unlock(&budget->lock);
}

/* The wait queue */

/* Whether no waiter could go on even if every request that is not waiting finished, and so gave
 * back its memory and the reserve. */
static bool is_deadlocked(const struct budget *budget) {
    size_t used = budget->held_by_waiters;
    const struct account *holder = budget->reserve_holder;
    bool will_be_released = !holder || !holder->is_waiting;
    for (struct link *link = budget->waiters.next; link != &budget->waiters; link = link->next) {
        struct claim claim = waiter_at(link)->claim;
        bool gets_reserve = (will_be_released || is_reserve_available(budget, claim)) &&
                            fits_with_reserve(budget, claim, used, used - claim.held) &&
                            may_ask_for_reserve(budget, claim);
        if (fits(budget, claim, used) || gets_reserve) {
            return false;
        }
    }
    return true;
}

static void enqueue(struct budget *budget, struct waiter *waiter, struct claim claim, int64_t now) {
    *waiter = (struct waiter){
        .claim = claim, .deadline = now + budget->timeout, .ahead = budget->waiting};
    list_init(&waiter->link);
    list_append(&budget->waiters, &waiter->link);
    budget->held_by_waiters += claim.held;
    claim.account->is_waiting = true;
    budget->waiting++;
    budget->jobs_waiting += claim.claimant == CLAIMANT_JOB;
    budget->medium_waiting += !is_large(budget, claim);
}

/* The waiters behind this one move up, and may wait until `deadline` at least. */
static void dequeue(struct budget *budget, struct waiter *waiter, int64_t deadline) {
    for (struct link *link = waiter->link.next; link != &budget->waiters; link = link->next) {
        struct waiter *behind = waiter_at(link);
        behind->ahead--;
        behind->deadline = behind->deadline > deadline ? behind->deadline : deadline;
    }
    list_remove(&waiter->link);
    budget->held_by_waiters -= waiter->claim.held;
    budget->waiting--;
    budget->jobs_waiting -= waiter->claim.claimant == CLAIMANT_JOB;
    budget->medium_waiting -= !is_large(budget, waiter->claim);
    waiter->claim.account->is_waiting = false;
}

bool budget_keep_waiting(struct budget *budget, struct waiter *waiter, struct claim claim,
                         int64_t now) {
    pthread_mutex_lock(&budget->lock);
    if (!claim.account->is_waiting) {
        enqueue(budget, waiter, claim, now);
    }
    bool waits = now < waiter->deadline && !is_deadlocked(budget);
    if (!waits) {
        dequeue(budget, waiter, now); /* under the same lock, so that only one gives up */
    }
    pthread_mutex_unlock(&budget->lock);
    return waits;
}

void budget_stop_waiting(struct budget *budget, struct waiter *waiter, int64_t now) {
    if (waiter->claim.account && waiter->claim.account->is_waiting) {
        pthread_mutex_lock(&budget->lock);
        dequeue(budget, waiter, now + budget->timeout);
        pthread_mutex_unlock(&budget->lock);
    }
}
