#include "base/budget.h"

#include "base/stop.h"

#define RETRY_INTERVAL (2 * NS_PER_MS)

static bool take_within(atomic_size_t *counter, size_t size, size_t ceiling) {
    size_t used = atomic_load(counter);
    while (used + size <= ceiling) {
        if (atomic_compare_exchange_weak(counter, &used, used + size)) {
            return true;
        }
    }
    return false;
}

static bool try_to_take(struct budget *budget, const struct claim *claim) {
    size_t limit = budget->limit;
    bool unbounded = claim->need <= TINY_NEED || budget->used - claim->held <= limit / 16;
    size_t as_large =
        claim_is_large(budget, claim) ? claim->held + claim->size - claim->held_as_large : 0;
    if (as_large > 0 &&
        !take_within(&budget->used_by_large, as_large, unbounded ? limit : limit - limit / 4)) {
        return false;
    }
    if (!take_within(&budget->used, claim->size,
                     unbounded ? limit : limit - limit / (claim->on_worker ? 32 : 8))) {
        budget_return(budget, 0, as_large);
        return false;
    }
    return true;
}

/* Shortage is rare, so asking again is simpler than having every return of memory wake someone. */
static bool keep_trying(struct budget *budget, const struct claim *claim) {
    const struct timespec pause = clock_timespec(RETRY_INTERVAL);
    for (int64_t end = clock_now() + BUDGET_PATIENCE; clock_now() < end && !should_stop();) {
        nanosleep(&pause, NULL);
        if (try_to_take(budget, claim)) {
            return true;
        }
    }
    return false;
}

bool budget_take(struct budget *budget, const struct claim *claim) {
    bool taken = try_to_take(budget, claim);
    if (taken || !claim->on_worker) {
        return taken;
    }
    if (!claim_is_large(budget, claim)) {
        budget->modest_waiting++;
        taken = keep_trying(budget, claim);
        budget->modest_waiting--;
    } else if (!atomic_exchange(&budget->large_waiting, true)) {
        taken = keep_trying(budget, claim);
        budget->large_waiting = false;
    }
    return taken;
}
