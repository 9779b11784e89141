/* Solves a file or stdin with the code that serves the routes, and prints the contest's output. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/output.h"

#define FIRST_READ (60 * KIB)

/* Maps a large file, which saves clearing pages and copying into them. The mapping lasts until the
 * exit. The unused end of its last page is the NUL that a body needs. */
static bool map_body(struct call *call, int fd) {
    struct stat file;
    size_t size = fstat(fd, &file) == 0 && S_ISREG(file.st_mode) ? (size_t)file.st_size : 0;
    size_t limit = min_size(call->settings->max_body, memory_room(&call->memory));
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
    /* Pages that are never filled cost nothing, so one leap saves copying a large input about. */
    size_t leap = max_size(FIRST_READ, memory_room(&call->memory) / 16);
    fcntl(fd, F_SETPIPE_SZ, (int)MIB); /* if it is a pipe, that means fewer waits for the writer */
    while (body->length <= limit) {
        size_t room = body->capacity - body->length;
        room = room > 0 ? room : min_size(body->length == 0 ? FIRST_READ : leap, limit + 1);
        char *end = buffer_reserve(body, room);
        if (!end) {
            return problem_from_memory(&call->problem, &call->memory);
        }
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

static const struct operation *operation_of(const struct puzzle *puzzle) {
    return puzzle->solve;
}

static bool solve_file(const struct invocation *invocation, const char *path, bool explain) {
    const struct server_settings *settings = &invocation->settings.server;
    bool from_stdin = !path || strcmp(path, "-") == 0;
    int fd = from_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return complain("Cannot open %s: %s.", path, strerror(errno));
    }
    struct budget budget = {.limit = settings->max_memory};
    struct call call;
    call_init(&call, &settings->input, &budget);
    call.operation = operation_of(invocation->puzzle);
    call.format = explain ? FORMAT_EXPLAIN : FORMAT_TEXT;
    call.in_colour = explain && wants_colour();
    call.parameters = invocation->parameters;
    call.parameter_count = invocation->parameter_count;

    if (map_body(&call, fd) || read_body(&call, fd, from_stdin ? "stdin" : path)) {
        call_run(&call);
    }
    bool ok = print_outcome(&call);
    call_finish(&call);
    close(fd);
    return ok;
}

static int run(const struct invocation *invocation) {
    bool explain = false;
    flags_read(invocation->command->flags, invocation->given, &explain);
    if (explain && !(invocation->puzzle->solve->formats & OFFERS(FORMAT_EXPLAIN))) {
        complain("%s cannot be explained.", invocation->puzzle->title);
        return EXIT_USAGE;
    }
    return solve_file(invocation, invocation->operands[0], explain) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct flag flags[] = {
    {"explain", .type = {.kind = VALUE_SWITCH},
     .help = "Draw the solution, and tell why it is right"},
    {0},
};

const struct command solve_command = {
    .summary = "solve FILE or stdin, and print what the contest asks for",
    .operands = "[FILE]",
    .most_operands = 1,
    .settings = "max-body|max-cases|max-memory",
    .ignores_other_settings = true,
    .flags = flags,
    .operation = operation_of,
    .run = run,
};
