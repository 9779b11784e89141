/* Lets another thread call off the work that this one is doing. Any loop that can run for more than
 * a few milliseconds asks `should_stop`, and gives up as it would for lack of memory. Whatever was
 * worked out by then is thrown away unseen. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

extern _Thread_local const atomic_bool *stop_flag; /* NULL while nothing can be called off */

static inline bool should_stop(void) {
    return stop_flag && atomic_load_explicit(stop_flag, memory_order_relaxed);
}
