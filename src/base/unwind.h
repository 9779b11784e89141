/* Non-local exits, by longjmp, from work that cannot go on; and checkpoints for cancelling it.
 *
 * Work that is cancelled, or finds no memory, does not return. It jumps to the nearest
 * `unwind_catch`, so no code ever sees half a result, and none has to check for one. That loses
 * nothing, because all that the work owns is in a `struct memory`, which is freed as a whole. So
 * code that may unwind holds no lock, descriptor or block from malloc. A fault in the input is no
 * reason to unwind: that is a return value.
 *
 * Any loop that can run for a millisecond or more calls `checkpoint`, and so does an allocation.
 * That is where another thread can have the work paused or cancelled. A checkpoint acts only inside
 * a catch, so code outside one may call a function that has checkpoints, and runs to its end. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/clock.h"

enum unwinding {
    UNWIND_NONE,
    UNWIND_CANCELLED,
    UNWIND_QUEUE_FULL,  /* it has to wait, and too many jobs do */
    UNWIND_MEMORY_FULL, /* other requests hold too much for now */
    UNWIND_TOO_LARGE,   /* this request alone would pass the limit on memory */
    UNWIND_TOO_LONG,    /* it has used more CPU time than a request may */
    UNWIND_NO_MEMORY,   /* the system refused */
};

/* Runs `step`, and returns why it unwound, if it did. Catches may nest. */
enum unwinding unwind_catch(void (*step)(void *context), void *context);

/* There must be a catch on this thread. */
_Noreturn void unwind(enum unwinding cause);

/* How a job and whoever runs it reach each other. The functions run on the job's thread. */
struct interrupt {
    atomic_bool pending;   /* any thread may set it, to have `handle` called at a checkpoint */
    atomic_bool cancelled; /* is set before `pending`, and stays */
    void (*handle)(struct interrupt *interrupt); /* may pause or unwind */
    /* Around a wait, so that other jobs can run. A job may unwind without resuming. */
    void (*block)(struct interrupt *interrupt);
    void (*resume)(struct interrupt *interrupt);
    int64_t paused;  /* nanoseconds so far */
    int64_t max_cpu; /* nanoseconds; past that, `handle` unwinds */
};

/* NULL unless this thread is running a job. */
extern _Thread_local struct interrupt *current_interrupt;

/* For `checkpoint`. */
__attribute__((cold)) void handle_interrupt(void);

static inline void checkpoint(void) {
    if (current_interrupt &&
        atomic_load_explicit(&current_interrupt->pending, memory_order_relaxed)) {
        handle_interrupt();
    }
}

/* A library's function has no checkpoints, so a slow one is given this many bytes at a time. */
#define BYTES_BETWEEN_CHECKPOINTS 65536

static inline int64_t time_paused(void) {
    return current_interrupt ? current_interrupt->paused : 0;
}

/* A clock that stands still while this thread's job is paused. */
static inline int64_t work_clock(void) {
    return clock_now() - time_paused();
}
