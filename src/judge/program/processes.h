/* The processes below this one, as /proc shows them. This process must be a subreaper, so that an
 * orphan stays among them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct usage {
    int64_t cpu; /* nanoseconds */
    size_t memory, threads;
    bool wants_cpu;    /* some thread is running, or would be on a less busy machine */
    pid_t live_thread; /* one that has not exited, as a process's first thread may have; or 0 */
};

/* What those that have not been reaped use together. Each gets `signal`, unless that is 0. */
struct usage descendants_visit(int signal);

/* The bytes in files that the thread's process has removed from `folder`, but has open. One that it
 * has mapped shows no size, and counts as `unknown`. */
size_t removed_files_size(pid_t thread, const char *folder, size_t unknown);
