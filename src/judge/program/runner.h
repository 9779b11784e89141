/* Runs programs again and again, by way of a supervisor in another process.
 *
 * A process's peak memory includes what its parent held when it forked. So the supervisor is forked
 * before the judge holds any input, and stays small. */
#pragma once

#include <sys/types.h>

#include "base/clock.h"
#include "judge/program/run.h"

/* Words with one space between them, and no quoting. */
struct command_line {
    char text[1024];
};

struct runner {
    pid_t supervisor;
    int socket, input;
    size_t max_stack;      /* the system's hard limit */
    bool confines;         /* what is built from source; the caller sets it */
    struct shared *shared; /* with the supervisor */
    struct run *run;       /* within that */
};

/* Call it before allocating much. On failure errno says why. */
bool runner_init(struct runner *runner);

/* Returns once nothing of the program is left, its folder included. It is safe in a signal
 * handler. */
void runner_finish(const struct runner *runner);

/* Makes a temporary folder, in which every run starts until it is removed. On failure errno says
 * why. */
bool runner_make_folder(struct runner *runner);
void runner_remove_folder(struct runner *runner);

/* `command` is part of this process's own arguments. The result lasts until the next run. */
const struct run *runner_run(struct runner *runner, char *const *command, struct span input,
                             struct limits limits);

#define BUILD_LIMITS                                                                               \
    ((struct limits){60 * NS_PER_SECOND, 60 * NS_PER_SECOND, .memory = 4 * GIB, .stack = 64 * MIB})

enum purpose {
    TO_BUILD, /* in the runner's folder */
    TO_TEST,  /* in a new one within that */
};

/* The same for a command that the judge has put together. It is confined to the toolchain of
 * `tool`, unless that is NULL or the runner does not confine. */
const struct run *runner_run_line(struct runner *runner, struct command_line line, const char *tool,
                                  enum purpose purpose, struct span input, struct limits limits);
