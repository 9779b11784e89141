/* One run of the program under test: what it is allowed, and what came of it. */
#pragma once

#include "base/span.h"
#include "base/util.h"

#define MOST_OUTPUT MIB /* far more than any right answer */
#define ERRORS_KEPT 2000

struct limits {
    int64_t cpu; /* nanoseconds, of the program and all that it starts */
    size_t memory, stack;
};

/* Wall time varies too much under load to be judged, so this only catches a program that sleeps. */
static inline int64_t wall_limit(struct limits limits) {
    return 3 * limits.cpu + INT64_C(1000000000);
}

enum run_end {
    RUN_EXITED,
    RUN_SIGNALLED,
    RUN_OUT_OF_CPU,
    RUN_OUT_OF_WALL_TIME,
    RUN_OUT_OF_MEMORY,
    RUN_FLOODED,     /* it printed more than MOST_OUTPUT */
    RUN_NOT_STARTED, /* `status` is an errno */
};

struct run {
    struct limits limits;
    enum run_end end;
    int status; /* the exit status, or the signal */
    int64_t cpu;
    size_t memory; /* the peak that was resident */
    size_t output_length, errors_length;
    char errors[ERRORS_KEPT]; /* the end of stderr */
    char output[MOST_OUTPUT + 1];
};

static inline struct span run_output(const struct run *run) {
    return (struct span){run->output, run->output + run->output_length};
}

static inline struct span run_errors(const struct run *run) {
    return (struct span){run->errors, run->errors + run->errors_length};
}
