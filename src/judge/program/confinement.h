/* The sandbox. It keeps a program that someone else wrote away from the user's files, processes and
 * network.
 *
 * Landlock decides which files it may open. It is asked only for its first ABI version, so every
 * kernel since 5.13 confines alike. A seccomp filter lists the system calls that the program may
 * make at all, which shuts out what that version does not cover: truncating, modes, sockets and the
 * rest. None of this needs any privilege.
 *
 * A build starts its tools. A test is one process, so all that it uses can be seen from outside: it
 * may start threads, but no process, and can open no folder of programs. */
#pragma once

#include <linux/filter.h>

#include "judge/program/run.h"

/* Starts zeroed. */
struct filters {
    struct filter {
        unsigned short length;
        struct sock_filter code[BPF_MAXINSNS];
    } of_build, of_test;
};

/* Compiles the filters, unless that has been done. On failure errno says why. */
bool confinement_prepare(struct filters *filters);

/* Confines this process for good. It may then read the system, the run's toolchain and the run's
 * folder, and write in the current folder. Its environment is a fixed one. It changes the filters,
 * so call it after a fork. On failure errno says why. */
bool confinement_enter(struct filters *filters, const struct run *run);
