/* Linked in with --wrap, this makes one of the program's allocations fail. The file named by
 * FAULT_COUNTDOWN holds an int that the test sets: the allocation that brings it to zero fails. */
#include <fcntl.h>
#include <microhttpd.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Declares real_NAME, and starts the definition of what the program calls in its place. */
#define WRAP(type, name, parameters)                                                               \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type wrap_##name parameters __asm__("__wrap_" #name);                                          \
    type wrap_##name parameters

static atomic_int *countdown;

static bool fails(void) {
    return countdown && *countdown > 0 && atomic_fetch_sub(countdown, 1) == 1;
}

WRAP(void *, malloc, (size_t size)) {
    return fails() ? NULL : real_malloc(size);
}

WRAP(void *, mmap64, (void *at, size_t size, int protection, int flags, int fd, off_t offset)) {
    return fails() ? MAP_FAILED : real_mmap64(at, size, protection, flags, fd, offset);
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

__attribute__((constructor)) static void map_countdown(void) {
    const char *path = getenv("FAULT_COUNTDOWN");
    int fd = path ? open(path, O_RDWR) : -1;
    countdown = real_mmap64(NULL, sizeof *countdown, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (countdown == MAP_FAILED) {
        abort();
    }
    close(fd);
}
