/* What this process may use. */
#pragma once

#include <stddef.h>

/* SIZE_MAX where there is no limit. */
struct cgroup_limits {
    size_t cpus; /* the quota, rounded up */
    size_t memory;
};

/* The tightest limits on this process's cgroup and those above it, in version 1 or 2. `root` is put
 * before /proc and /sys: "" outside tests. */
struct cgroup_limits cgroup_limits(const char *root);

/* The CPUs in the affinity mask. */
size_t machine_cpus(void);

/* Raises the descriptor limit towards `wanted` as far as is allowed, and returns the limit. */
size_t machine_raise_descriptors(size_t wanted);
