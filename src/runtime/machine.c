#include "runtime/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/span.h"
#include "base/util.h"

/* The number in a file's `index`th field. 0 for "max", "-1" or no such file. */
static size_t read_setting(const char *folder, const char *name, size_t index) {
    char path[PATH_MAX];
    char line[64] = "";
    bool fits = (size_t)snprintf(path, sizeof path, "%s/%s", folder, name) < sizeof path;
    FILE *file = fits ? fopen(path, "re") : NULL;
    if (!file) {
        return 0;
    }
    struct span rest = span_of(fgets(line, sizeof line, file) ? line : "");
    fclose(file);
    for (; index > 0; index--) {
        span_cut(&rest, ' ');
    }
    uint64_t value;
    return span_take_number(&rest, &value) ? value : 0;
}

static void tighten(struct cgroup_limits *limits, size_t quota, size_t period, size_t memory) {
    if (quota > 0 && period > 0) {
        limits->cpus = min_size(limits->cpus, divide_up(quota, period));
    }
    if (memory > 0) {
        limits->memory = min_size(limits->memory, memory);
    }
}

/* Reads a cgroup's folder and each above it. A container often has only the topmost. */
static void read_hierarchy(struct cgroup_limits *limits, const char *root, struct span controllers,
                           struct span group) {
    for (;;) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%.*s%.*s", root,
                 (int)span_length(controllers), controllers.start, (int)span_length(group),
                 group.start);
        tighten(limits, read_setting(folder, "cpu.max", 0), read_setting(folder, "cpu.max", 1),
                read_setting(folder, "memory.max", 0));
        tighten(limits, read_setting(folder, "cpu.cfs_quota_us", 0),
                read_setting(folder, "cpu.cfs_period_us", 0),
                read_setting(folder, "memory.limit_in_bytes", 0));
        group.end = memrchr(group.start, '/', span_length(group));
        if (!group.end) {
            return;
        }
    }
}

struct cgroup_limits cgroup_limits(const char *root) {
    struct cgroup_limits limits = {SIZE_MAX, SIZE_MAX};
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    if (!file) {
        return limits;
    }
    /* "4:cpu,cpuacct:/group" in version 1 and "0::/group" in version 2. */
    while (fgets(line, sizeof line, file)) {
        struct span group = span_trim_end(span_of(line), "/\n");
        span_cut(&group, ':');
        struct span controllers = span_cut(&group, ':');
        read_hierarchy(&limits, root, controllers, group);
    }
    fclose(file);
    return limits;
}

size_t machine_cpus(void) {
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

size_t machine_raise_descriptors(size_t wanted) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {min_size(wanted, limit.rlim_max), limit.rlim_max};
    bool grew = raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0;
    return grew ? raised.rlim_cur : limit.rlim_cur;
}
