/* One run of a program: what is asked for, and what came of it. */
#pragma once

#include <limits.h>

#include "base/span.h"
#include "base/util.h"

#define MOST_OUTPUT MIB        /* far more than any right answer */
#define ERRORS_KEPT (64 * KIB) /* at each end of stderr: a JVM's longest trace fits */
#define LINE_LEFT_OUT "...\n"

struct limits {
    int64_t cpu;  /* nanoseconds, of the program and all that it starts */
    int64_t idle; /* nanoseconds in which none of its threads runs or waits for a CPU */
    size_t memory, stack;
};

enum run_end {
    RUN_EXITED,
    RUN_SIGNALLED,
    RUN_OUT_OF_CPU,
    RUN_IDLE,
    RUN_OUT_OF_MEMORY,
    RUN_FLOODED,     /* it printed more than MOST_OUTPUT */
    RUN_NOT_STARTED, /* `status` is an errno */
};

struct run {
    /* The judge fills these. */
    char *const *command;
    char folder[PATH_MAX]; /* to run in; empty for the current one */
    struct limits limits;

    /* The supervisor fills these. */
    enum run_end end;
    int status; /* the exit status, or the signal */
    int64_t cpu;
    size_t memory; /* the peak that was resident */
    size_t output_length, errors_length;
    char errors[2 * ERRORS_KEPT];
    char output[MOST_OUTPUT + 1];
};

static inline bool run_succeeded(const struct run *run) {
    return run->end == RUN_EXITED && run->status == 0;
}

static inline struct span run_output(const struct run *run) {
    return (struct span){run->output, run->output + run->output_length};
}

static inline struct span run_errors(const struct run *run) {
    return (struct span){run->errors, run->errors + run->errors_length};
}
