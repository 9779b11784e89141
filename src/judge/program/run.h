/* One run of a program: what is asked for, and what came of it. */
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "base/text.h"
#include "base/util.h"

#define MAX_OUTPUT MIB         /* far more than any right answer */
#define ERRORS_KEPT (64 * KIB) /* at each end of stderr: a JVM's longest trace fits */
#define LINE_LEFT_OUT "...\n"
#define TEST_FOLDER "test-run"       /* within the run's folder; no Java package can be called so */
#define MAX_BYTES_WRITTEN (32 * MIB) /* there, by a confined program */
#define MAX_THREADS 256              /* of a confined program, at one time */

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
    RUN_OUTPUT_LIMIT, /* it printed more than MAX_OUTPUT */
    RUN_NOT_STARTED,  /* `status` is an errno */
    RUN_NOT_CONFINED, /* and so not started; the same */
};

struct run {
    /* The judge fills these. */
    char *const *command;
    char folder[PATH_MAX]; /* of a source and what is built from it; empty for a command */
    char tool[PATH_MAX];   /* the compiler or runtime, if the run is to be confined; or empty */
    bool is_test;          /* then it starts in a new TEST_FOLDER, and not in `folder` itself */
    struct limits limits;

    /* The supervisor fills these. */
    pid_t group; /* of the program's processes, while there are any; or 0 */
    enum run_end end;
    int status; /* the exit status, or the signal */
    int64_t cpu;
    size_t memory;             /* the peak that was resident */
    bool had_too_many_threads; /* and was killed for that */
    struct phrase files_left;  /* in its TEST_FOLDER */
    size_t output_length, errors_length;
    size_t errors_written; /* of which only some are kept */
    char errors[2 * ERRORS_KEPT];
    char output[MAX_OUTPUT + 1];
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
