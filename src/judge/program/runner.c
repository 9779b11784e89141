#include "judge/program/runner.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "judge/program/supervisor.h"

/* After the fork this is at one address in both processes, as the arguments are, so a pointer to
 * either means the same to both. */
struct shared {
    struct run run;
    struct command_line line;
    char *words[32];
};

/* A shell's `ulimit -s` lowers the hard limit too, and only a privileged process can raise it. */
static size_t widen_hard_stack_limit(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    setrlimit(RLIMIT_STACK, &(struct rlimit){limit.rlim_cur, RLIM_INFINITY});
    getrlimit(RLIMIT_STACK, &limit);
    return limit.rlim_max;
}

bool runner_init(struct runner *runner) {
    int ends[2];
    runner->max_stack = widen_hard_stack_limit();
    runner->shared = mmap(NULL, sizeof *runner->shared, PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (runner->shared == MAP_FAILED || (runner->input = memfd_create("input", MFD_CLOEXEC)) < 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        (runner->supervisor = fork()) < 0) {
        return false;
    }
    runner->run = &runner->shared->run;
    if (runner->supervisor == 0) {
        close(ends[0]);
        supervisor_serve(ends[1], runner->input, runner->run);
        _exit(0);
    }
    close(ends[1]);
    runner->socket = ends[0];
    return true;
}

void runner_finish(const struct runner *runner) {
    close(runner->socket);
    waitpid(runner->supervisor, NULL, 0);
}

bool runner_make_folder(struct runner *runner) {
    const char *parent = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/puzzled-XXXXXX", parent && *parent ? parent : "/tmp");
    /* The real path is the one that shows in stack traces. */
    char real[PATH_MAX];
    if (!mkdtemp(path) || !realpath(path, real)) {
        return false;
    }
    memcpy(runner->run->folder, real, strlen(real) + 1);
    return true;
}

void runner_remove_folder(struct runner *runner) {
    remove_run_folder(runner->run);
}

static const struct run *ask_supervisor(struct runner *runner, char *const *command,
                                        struct span input, struct limits limits) {
    struct run *run = runner->run;
    ssize_t length = (ssize_t)span_length(input);
    char byte = 0;
    run->command = command;
    run->limits = limits;
    errno = EPIPE; /* for a supervisor that has been killed */
    if (ftruncate(runner->input, length) != 0 ||
        pwrite(runner->input, input.start, (size_t)length, 0) != length ||
        send(runner->socket, &byte, 1, MSG_NOSIGNAL) != 1 || read(runner->socket, &byte, 1) != 1) {
        run->end = RUN_NOT_STARTED;
        run->status = errno;
        if (run->group > 0) {
            kill(-run->group, SIGKILL); /* the death signal reaches only the first process */
            run->group = 0;
        }
    }
    return run;
}

const struct run *runner_run(struct runner *runner, char *const *command, struct span input,
                             struct limits limits) {
    *runner->run->tool = '\0';
    return ask_supervisor(runner, command, input, limits);
}

const struct run *runner_run_line(struct runner *runner, struct command_line line, const char *tool,
                                  enum purpose purpose, struct span input, struct limits limits) {
    struct shared *shared = runner->shared;
    shared->line = line;
    char *rest = shared->line.text;
    for (size_t i = 0; i + 1 < ARRAY_SIZE(shared->words); i++) {
        shared->words[i] = strsep(&rest, " ");
    }
    snprintf(shared->run.tool, sizeof shared->run.tool, "%s", tool && runner->confines ? tool : "");
    shared->run.is_test = purpose == TO_TEST;
    return ask_supervisor(runner, shared->words, input, limits);
}
