/* Linked in with --wrap, this lets a test steer the real program. The file named by TEST_CONTROLS
 * holds a `struct controls`, which both processes map. TEST_ROOT stands in for / when cgroups are
 * read. */
#include <fcntl.h>
#include <microhttpd.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../support/wrap.h"
#include "api/call.h"
#include "runtime/machine.h"

static struct controls {
    atomic_int countdown; /* the allocation that brings it to zero fails */
    atomic_int gate_open; /* until it is, a job with the parameter "gate" or "spin" goes on */
} * controls;

static bool fails(void) {
    return controls && controls->countdown > 0 && atomic_fetch_sub(&controls->countdown, 1) == 1;
}

/* Works for that many milliseconds of CPU time, under a sanitizer too. */
static void work_for(struct span milliseconds) {
    uint64_t count = 0;
    span_to_number(milliseconds, &count);
    int64_t end = clock_read(CLOCK_THREAD_CPUTIME_ID) + (int64_t)count * NS_PER_MS;
    while (clock_read(CLOCK_THREAD_CPUTIME_ID) < end) {
        checkpoint();
    }
}

/* One at the gate comes to no checkpoint, and so keeps its slot. */
static bool await_gate(struct call *call, void *context) {
    (void)context;
    for (size_t i = 0; i < call->parameter_count; i++) {
        while (span_equals_nocase(call->parameters[i].name, "gate") && !controls->gate_open) {
            usleep(1000);
        }
        while (span_equals_nocase(call->parameters[i].name, "spin") && !controls->gate_open) {
            checkpoint();
        }
        if (span_equals_nocase(call->parameters[i].name, "work")) {
            work_for(call->parameters[i].value);
        }
    }
    return true;
}

WRAP(bool, call_run, (struct call * call)) {
    bool ok = call_try(call, await_gate, NULL) && real_call_run(call);
    current_job->interrupt_pending = true; /* as when the pool ticks just as the call ends */
    return ok;
}

WRAP(struct cgroup_limits, cgroup_limits, (const char *root)) {
    return real_cgroup_limits(*root || !getenv("TEST_ROOT") ? root : getenv("TEST_ROOT"));
}

WRAP(void *, malloc, (size_t size)) {
    return fails() ? NULL : real_malloc(size);
}

#ifdef __GLIBC__
WRAP(void *, mmap64, (void *at, size_t size, int protection, int flags, int fd, off_t offset)) {
    return fails() ? MAP_FAILED : real_mmap64(at, size, protection, flags, fd, offset);
}
#endif

WRAP(void *, mmap, (void *at, size_t size, int protection, int flags, int fd, off_t offset)) {
    return fails() ? MAP_FAILED : real_mmap(at, size, protection, flags, fd, offset);
}

WRAP(void *, mremap, (void *old, size_t old_size, size_t size, int flags, ...)) {
    return fails() ? MAP_FAILED : real_mremap(old, old_size, size, flags);
}

WRAP(enum MHD_Result, MHD_add_response_header,
     (struct MHD_Response * response, const char *name, const char *value)) {
    return fails() ? MHD_NO : real_MHD_add_response_header(response, name, value);
}

WRAP(struct MHD_Response *, MHD_create_response_from_buffer,
     (size_t size, void *bytes, enum MHD_ResponseMemoryMode mode)) {
    return fails() ? NULL : real_MHD_create_response_from_buffer(size, bytes, mode);
}

__attribute__((constructor)) static void map_controls(void) {
    const char *path = getenv("TEST_CONTROLS");
    int fd = path ? open(path, O_RDWR) : -1;
    controls = real_mmap(NULL, sizeof *controls, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (controls == MAP_FAILED) {
        abort();
    }
    close(fd);
}
