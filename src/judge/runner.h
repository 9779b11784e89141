/* Runs a program again and again, by way of a supervisor in another process.
 *
 * A process's peak memory includes what its parent held when it forked. So the supervisor is forked
 * before the judge holds any input, and stays small. */
#pragma once

#include <sys/types.h>

#include "judge/run.h"

struct runner {
    pid_t supervisor;
    int socket, input;
    struct run *run; /* shared with the supervisor */
};

/* Call it before allocating much. On failure errno says why. */
bool runner_init(struct runner *runner, char *const *command);

/* Returns once nothing of the program is left running. It is safe in a signal handler. */
void runner_finish(const struct runner *runner);

/* The result lasts until the next run. */
const struct run *runner_run(struct runner *runner, struct span input, struct limits limits);
