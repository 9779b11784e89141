/* Solves a file or stdin with the code that serves the routes, and prints the contest's output. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/operations.h"
#include "cli/commands.h"

#define READ_STEP (64 * KIB)

static bool read_body(struct call *call, int fd, const char *name) {
    struct buffer *body = &call->body;
    size_t limit = call->settings->max_body;
    struct stat file;
    /* One byte of room beyond a file's size lets the read that finds its end cost no growth. */
    size_t step = fstat(fd, &file) == 0 && file.st_size > 0 ? (size_t)file.st_size + 1 : READ_STEP;
    while (body->length <= limit) {
        size_t room = body->capacity - body->length;
        room = room > 0 ? room : min_size(step, limit + 1);
        char *end = buffer_reserve(body, room);
        if (!end) {
            return problem_from_memory(&call->problem, &call->memory);
        }
        ssize_t count = read(fd, end, room);
        if (count == 0) {
            return true;
        }
        if (count < 0 && errno != EINTR) {
            return problem_set(&call->problem, PROBLEM_INTERNAL, "Cannot read %s: %s.", name,
                               strerror(errno));
        }
        buffer_commit(body, count > 0 ? (size_t)count : 0);
    }
    return problem_over_limit(&call->problem, "The input", limit, "bytes", "--max-body");
}

static bool print_reply(const struct call *call) {
    struct span reply = buffer_span(&call->reply);
    size_t length = span_length(reply);
    return (fwrite(reply.start, 1, length, stdout) == length && fflush(stdout) == 0) ||
           complain("Cannot write the answer: %s.", strerror(errno));
}

static bool solve_file(const struct options *options, const struct operation *operation) {
    const char *path = options->words[1];
    bool from_stdin = !path || strcmp(path, "-") == 0;
    int fd = from_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return complain("Cannot open %s: %s.", path, strerror(errno));
    }
    struct budget budget = {.limit = options->server.max_memory};
    struct parameter with_path = {span_of("with_path"), span_of("true")};
    struct call call;
    call_init(&call, &options->server.input, &budget);
    call.wants_text = true;
    call.parameters = &with_path;
    call.parameter_count = options->with_path;

    bool solved = read_body(&call, fd, from_stdin ? "stdin" : path) && call_run(&call, operation);
    for (size_t i = 0; i < call.warnings.count; i++) {
        complain("warning: %s", call.warnings.list[i]);
    }
    bool ok = solved ? print_reply(&call) : complain("%s", call.problem.detail);
    call_finish(&call);
    close(fd);
    return ok;
}

bool command_walkout(const struct options *options) {
    return solve_file(options, &solve_walkout);
}

bool command_cheerbob(const struct options *options) {
    return solve_file(options, &solve_cheerbob);
}
