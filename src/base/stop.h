/* Lets another thread interrupt the work that this one is doing. Any loop that can run for more
 * than a millisecond or so asks `should_stop`. That is where the work is paused, if it has to make
 * way for other work. If it is called off, the loop gives up as it would for lack of memory, and
 * whatever was worked out by then is thrown away unseen. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/clock.h"

enum {
    INTERRUPT_STOP = 1,  /* it stays set */
    INTERRUPT_NUDGE = 2, /* have `on_nudge` called once */
};

/* The functions run on the working thread. */
struct interrupt {
    atomic_uint flags; /* any thread may set them */
    void (*on_nudge)(struct interrupt *interrupt);
    /* Around a wait, so that other work can go on. The first returns whether it can. */
    bool (*step_aside)(struct interrupt *interrupt);
    void (*come_back)(struct interrupt *interrupt);
    int64_t paused; /* nanoseconds so far */
};

/* NULL while nothing can be interrupted. */
extern _Thread_local struct interrupt *current_interrupt;

__attribute__((cold)) bool heed_interrupt(void);

static inline bool should_stop(void) {
    return current_interrupt &&
           atomic_load_explicit(&current_interrupt->flags, memory_order_relaxed) &&
           heed_interrupt();
}

static inline int64_t time_paused(void) {
    return current_interrupt ? current_interrupt->paused : 0;
}

/* A clock that stands still while this thread's work is paused. */
static inline int64_t work_clock(void) {
    return clock_now() - time_paused();
}
