/* Running a call as a job that is cancelled at a chosen checkpoint. */
#pragma once

#include "http/form.h"

struct countdown {
    struct interrupt interrupt;
    size_t passed, last; /* checkpoints, from 1 */
};

static inline void count_checkpoint(struct interrupt *interrupt) {
    struct countdown *countdown = OWNER(interrupt, struct countdown, interrupt);
    interrupt->cancelled = ++countdown->passed == countdown->last;
    interrupt->pending = true;
}

static inline bool unpack_form(struct call *call, void *type) {
    return form_unpack(call, *(struct span *)type);
}

/* Returns how many checkpoints it came to. If that is `checkpoint`, it was cancelled. */
static inline size_t run_until(size_t checkpoint, struct call *call, struct span content_type) {
    struct countdown countdown = {{.pending = true, .heed = count_checkpoint}, .last = checkpoint};
    current_interrupt = &countdown.interrupt;
    if (call_try(call, unpack_form, &content_type)) {
        call_run(call);
    }
    current_interrupt = NULL;
    return countdown.passed;
}

static inline bool was_cancelled_cleanly(const struct call *call) {
    return call->problem.kind == &problem_shutting_down && call->memory.held == 0 && !call->timed;
}
