#include "base/unwind.h"

#include <assert.h>
#include <setjmp.h>
#include <stddef.h>

struct landing {
    sigjmp_buf place;
    volatile enum unwinding cause;
};

static _Thread_local struct landing *nearest;

_Thread_local struct interrupt *current_interrupt;

enum unwinding unwind_catch(void (*step)(void *context), void *context) {
    struct landing *outer = nearest;
    struct landing landing;
    landing.cause = UNWIND_NONE;
    nearest = &landing;
    if (sigsetjmp(landing.place, false) == 0) { /* saving the signal mask costs a system call */
        step(context);
    }
    nearest = outer;
    return landing.cause;
}

void unwind(enum unwinding cause) {
    assert(nearest && cause != UNWIND_NONE);
    nearest->cause = cause;
    siglongjmp(nearest->place, 1);
}

void handle_interrupt(void) {
    struct interrupt *interrupt = current_interrupt;
    if (!nearest) {
        return; /* the interrupt stays pending for the next catch */
    }
    interrupt->pending = false;
    if (!interrupt->cancelled) {
        interrupt->handle(interrupt);
    }
    if (interrupt->cancelled) { /* perhaps while it was paused */
        unwind(UNWIND_CANCELLED);
    }
}
