/* The processes below this one, as /proc shows them. This process must be a subreaper, so that an
 * orphan stays among them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct usage {
    int64_t cpu; /* nanoseconds */
    size_t memory;
    bool wants_cpu; /* some thread is running, or would be on a less busy machine */
};

/* What those that have not been reaped use together. Each gets `signal`, unless that is 0. */
struct usage descendants_visit(int signal);
