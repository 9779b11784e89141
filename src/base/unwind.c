#include "base/unwind.h"

#include <assert.h>
#include <setjmp.h>
#include <stddef.h>

struct catch_frame {
    sigjmp_buf env;
    volatile enum unwinding cause;
};

static _Thread_local struct catch_frame *innermost;

_Thread_local struct job_context *current_job;

enum unwinding unwind_catch(void (*step)(void *context), void *context) {
    struct catch_frame *outer = innermost;
    struct catch_frame catch_frame;
    catch_frame.cause = UNWIND_NONE;
    innermost = &catch_frame;
    if (sigsetjmp(catch_frame.env, false) == 0) { /* saving the signal mask costs a system call */
        step(context);
    }
    innermost = outer;
    return catch_frame.cause;
}

void unwind(enum unwinding cause) {
    assert(innermost && cause != UNWIND_NONE);
    innermost->cause = cause;
    siglongjmp(innermost->env, 1);
}

void handle_interrupt(void) {
    struct job_context *context = current_job;
    if (!innermost) {
        return; /* the interrupt stays pending for the next catch */
    }
    context->interrupt_pending = false;
    if (!context->cancelled) {
        context->on_interrupt(context);
    }
    if (context->cancelled) { /* perhaps while it was preempted */
        unwind(UNWIND_CANCELLED);
    }
}
