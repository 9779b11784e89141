#include "base/budget.h"

#include "base/stop.h"

#define RETRY_INTERVAL (2 * NS_PER_MS)

static size_t ceiling(const struct budget *budget, const struct charge *charge, size_t used) {
    size_t limit = budget->limit;
    if (charge->need <= TINY_NEED || used - charge->held <= limit / 16) {
        return limit;
    }
    size_t for_smaller = limit / (charge->need > budget_modest_need(budget) ? 4 : 32);
    size_t for_work = charge->on_worker ? 0 : limit / 8;
    return limit - for_smaller - for_work;
}

static bool try_to_take(struct budget *budget, const struct charge *charge) {
    size_t used = budget->used;
    while (used + charge->size <= ceiling(budget, charge, used)) {
        if (atomic_compare_exchange_weak(&budget->used, &used, used + charge->size)) {
            return true;
        }
    }
    return false;
}

/* Shortage is rare, so asking again is simpler than having every return of memory wake someone. */
static bool keep_trying(struct budget *budget, const struct charge *charge) {
    const struct timespec pause = clock_timespec(RETRY_INTERVAL);
    for (int64_t end = clock_now() + BUDGET_PATIENCE; clock_now() < end && !should_stop();) {
        nanosleep(&pause, NULL);
        if (try_to_take(budget, charge)) {
            return true;
        }
    }
    return false;
}

static bool wait_to_take(struct budget *budget, const struct charge *charge) {
    bool taken = false;
    if (charge->need <= budget_modest_need(budget)) {
        budget->modest_waiting++;
        taken = keep_trying(budget, charge);
        budget->modest_waiting--;
    } else if (!atomic_exchange(&budget->large_waiting, true)) {
        taken = keep_trying(budget, charge);
        budget->large_waiting = false;
    }
    return taken;
}

bool budget_take(struct budget *budget, const struct charge *charge) {
    struct interrupt *interrupt = current_interrupt;
    bool taken = try_to_take(budget, charge);
    if (!taken && charge->on_worker && interrupt && interrupt->step_aside(interrupt)) {
        taken = wait_to_take(budget, charge);
        interrupt->come_back(interrupt);
    }
    return taken;
}
