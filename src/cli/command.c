#include "cli/command.h"

struct running {
    int (*work)(const struct invocation *);
    const struct invocation *invocation;
    int status;
};

static void run(void *context) {
    struct running *running = context;
    running->status = running->work(running->invocation);
}

int run_or_complain(int (*work)(const struct invocation *), const struct invocation *invocation,
                    int status_then) {
    struct running running = {work, invocation, status_then};
    if (unwind_catch(run, &running) != UNWIND_NONE) {
        complain("The system refused memory.");
    }
    return running.status;
}
