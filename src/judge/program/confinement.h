/* Keeps a program that someone else wrote away from the user's files, processes and network.
 *
 * Landlock decides which files it may open. It is asked only for its first level, so every kernel
 * since 5.13 confines alike. A seccomp filter lists the system calls that the program may make at
 * all, which shuts out what that level does not cover: truncating, modes, sockets and the rest. A
 * few calls are harmless only in small numbers, or when aimed at the program itself. The filter
 * hands those to the supervisor, which answers each one. None of this needs any privilege. */
#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include "judge/program/run.h"

/* Compiles the filter, which lasts until the exit. On failure errno says why. */
bool confinement_prepare(struct sock_fprog *filter);

/* Confines this process for good. It may then read the system, the run's toolchain and the run's
 * folder, and write in the current folder. Its environment is a fixed one.
 *
 * Returns the descriptor on which its calls await an answer; or -1, and errno says why. */
int confinement_enter(const struct sock_fprog *filter, const struct run *run);

/* What a program may do only so often in one test. */
enum ration {
    RATION_PROCESSES,
    RATION_THREADS,
    RATION_FOLDER_CHANGES,
    RATIONS,
};

/* One run, as the supervisor knows it. */
struct ward {
    pid_t group; /* which none of its processes can leave */
    bool is_rationed;
    size_t used[RATIONS];
};

/* Lets the call that is waiting at `listener` go ahead, or fail. */
void confinement_answer(int listener, struct ward *ward);
