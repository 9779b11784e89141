#include "cli/io.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool print_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("puzzled: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    return false;
}

bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal &&
           strcmp(terminal, "dumb") != 0;
}

bool print_text(struct span text) {
    return (fwrite(text.start, 1, span_length(text), stdout) == span_length(text) &&
            fflush(stdout) == 0) ||
           print_error("Cannot write the answer: %s.", strerror(errno));
}

bool print_outcome(const struct call *call) {
    for (size_t i = 0; i < call->warnings.count; i++) {
        print_error("warning: %s", call->warnings.list[i]);
    }
    return call->problem.kind ? print_error("%s", call->problem.detail)
                              : print_text(buffer_span(&call->reply));
}

#define FIRST_READ (60 * KIB)

/* Maps a large file, which saves clearing pages and copying into them. The mapping lasts until the
 * exit. The unused end of its last page is the NUL that a body needs. */
static bool map_body(struct call *call, int fd) {
    struct stat file;
    size_t size = fstat(fd, &file) == 0 && S_ISREG(file.st_mode) ? (size_t)file.st_size : 0;
    size_t limit = min_size(call->settings->max_body, memory_available(&call->memory));
    if (size < MIB || size > limit || size % (size_t)getpagesize() == 0 ||
        lseek(fd, 0, SEEK_CUR) != 0) {
        return false;
    }
    char *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0);
    if (data == MAP_FAILED) {
        return false;
    }
    call->body = (struct buffer){&call->memory, data, size, size, .borrowed = true};
    return true;
}

static bool read_body(struct call *call, int fd, const char *name) {
    struct buffer *body = &call->body;
    size_t limit = call->settings->max_body;
    /* Pages that are never filled cost nothing, so growing to the full size at once saves copying a
     * large input. */
    size_t leap = max_size(FIRST_READ, memory_available(&call->memory) / 16);
    fcntl(fd, F_SETPIPE_SZ, (int)MIB); /* if it is a pipe, that means fewer waits for the writer */
    while (body->length <= limit) {
        size_t room = body->capacity - body->length;
        room = room > 0 ? room : min_size(body->length == 0 ? FIRST_READ : leap, limit + 1);
        char *end = buffer_reserve(body, room);
        ssize_t count = read(fd, end, room);
        if (count == 0) {
            return true;
        }
        if (count < 0 && errno != EINTR) {
            return problem_set(&call->problem, &problem_internal, "Cannot read %s: %s.", name,
                               strerror(errno));
        }
        buffer_commit(body, count > 0 ? (size_t)count : 0);
    }
    return problem_over_limit(&call->problem, "The input", limit, "bytes", "--max-body");
}

bool read_file(struct call *call, const char *path) {
    bool from_stdin = !path || strcmp(path, "-") == 0;
    int fd = from_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return problem_set(&call->problem, &problem_internal, "Cannot open %s: %s.", path,
                           strerror(errno));
    }
    if (from_stdin && isatty(fd)) {
        print_error("Waiting for input. Type or paste it and press Ctrl-D, or name a file.");
    }
    bool ok = map_body(call, fd) || read_body(call, fd, from_stdin ? "stdin" : path);
    if (!from_stdin) {
        close(fd);
    }
    return ok;
}

bool write_and_close(FILE *file, const char *path, struct span text) {
    bool written = file && fwrite(text.start, 1, span_length(text), file) == span_length(text);
    return (file && fclose(file) == 0 && written) ||
           print_error("Cannot write %s: %s.", path, strerror(errno));
}
