/* Non-local exits, by longjmp, from work that cannot go on; and checkpoints for cancelling it.
 *
 * Work that is cancelled, or finds no memory, does not return. It jumps to the nearest
 * `unwind_catch`, so no code ever sees half a result, and none has to check for one. That loses
 * nothing, because all that the work owns is in a `struct memory`, which is freed as a whole. So
 * code that may unwind holds no lock, descriptor or block from malloc. A fault in the input is no
 * reason to unwind: that is a return value.
 *
 * Any loop that can run for a millisecond or more calls `checkpoint`, and so does an allocation. A
 * checkpoint is a safe point, like a pthread cancellation point: only there is the work preempted
 * or cancelled. It acts only inside a catch, so code outside a catch may call a function that has
 * checkpoints, and always runs to its end. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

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

/* The link between a running job and its scheduler. An interrupt is a flag that another thread
 * sets, and that the job polls at its checkpoints. The callbacks run on the job's own thread. */
struct job_context {
    atomic_bool interrupt_pending; /* any thread may set it */
    atomic_bool cancelled;         /* is set before the interrupt, and stays set */
    void (*on_interrupt)(struct job_context *context); /* may sleep or unwind */
    /* The job calls these around a wait, so that other jobs can run. It may unwind without
     * resuming. */
    void (*block)(struct job_context *context);
    void (*resume)(struct job_context *context);
    int64_t paused;  /* the nanoseconds that it has spent preempted or blocked */
    int64_t max_cpu; /* nanoseconds; past that, `on_interrupt` unwinds */
};

/* NULL unless this thread is running a job. */
extern _Thread_local struct job_context *current_job;

/* The slow path of `checkpoint`. */
__attribute__((cold)) void handle_interrupt(void);

static inline void checkpoint(void) {
    if (current_job &&
        atomic_load_explicit(&current_job->interrupt_pending, memory_order_relaxed)) {
        handle_interrupt();
    }
}

/* A function from libc or another library has no checkpoints, so a slow one is given this many
 * bytes at a time. */
#define BYTES_BETWEEN_CHECKPOINTS 65536

/* memset with checkpoints. Page faults make a large one take tenths of a second. */
static inline void *fill_bytes(void *start, int byte, size_t size) {
    char *at = start;
    for (; size > BYTES_BETWEEN_CHECKPOINTS; size -= BYTES_BETWEEN_CHECKPOINTS) {
        memset(at, byte, BYTES_BETWEEN_CHECKPOINTS);
        at += BYTES_BETWEEN_CHECKPOINTS;
        checkpoint();
    }
    memset(at, byte, size);
    return start;
}

static inline int64_t time_paused(void) {
    return current_job ? current_job->paused : 0;
}

/* A clock that stands still while this thread's job is preempted or blocked. */
static inline int64_t work_clock(void) {
    return clock_now() - time_paused();
}
