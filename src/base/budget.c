#include "base/budget.h"

#include "base/stop.h"

#define RETRY_INTERVAL (2 * NS_PER_MS)

/* How full the claim may make the budget, now that `used` bytes of it are taken. */
static size_t ceiling(const struct budget *budget, struct claim claim, size_t used) {
    size_t limit = budget->limit;
    if (claim.need <= TINY_NEED || used - claim.held <= limit / 16) {
        return limit;
    }
    return limit - limit / (claim.need > budget_modest_need(budget) ? 4 : claim.on_worker ? 32 : 8);
}

static bool try_to_take(struct budget *budget, struct claim claim) {
    size_t used = atomic_load(&budget->used);
    while (used + claim.size <= ceiling(budget, claim, used)) {
        if (atomic_compare_exchange_weak(&budget->used, &used, used + claim.size)) {
            return true;
        }
    }
    return false;
}

/* Shortage is rare, so asking again is simpler than having every return of memory wake someone. */
static bool keep_trying(struct budget *budget, struct claim claim) {
    const struct timespec pause = clock_timespec(RETRY_INTERVAL);
    for (int64_t end = clock_now() + BUDGET_PATIENCE; clock_now() < end && !should_stop();) {
        nanosleep(&pause, NULL);
        if (try_to_take(budget, claim)) {
            return true;
        }
    }
    return false;
}

bool budget_take(struct budget *budget, struct claim claim) {
    bool taken = try_to_take(budget, claim);
    if (taken || !claim.on_worker) {
        return taken;
    }
    if (claim.need <= budget_modest_need(budget)) {
        budget->modest_waiting++;
        taken = keep_trying(budget, claim);
        budget->modest_waiting--;
    } else if (!atomic_exchange(&budget->large_waiting, true)) {
        taken = keep_trying(budget, claim);
        budget->large_waiting = false;
    }
    return taken;
}
