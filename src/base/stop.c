#include "base/stop.h"

_Thread_local struct interrupt *current_interrupt;

bool heed_interrupt(void) {
    struct interrupt *interrupt = current_interrupt;
    if (interrupt->flags == INTERRUPT_NUDGE) {
        interrupt->flags &= ~(unsigned)INTERRUPT_NUDGE;
        interrupt->on_nudge(interrupt);
    }
    return interrupt->flags & INTERRUPT_STOP;
}
