#include "judge/runner.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "judge/supervisor.h"

bool runner_init(struct runner *runner, char *const *command) {
    int ends[2];
    runner->run =
        mmap(NULL, sizeof *runner->run, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (runner->run == MAP_FAILED || (runner->input = memfd_create("input", MFD_CLOEXEC)) < 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        (runner->supervisor = fork()) < 0) {
        return false;
    }
    if (runner->supervisor == 0) {
        close(ends[0]);
        supervisor_serve(command, ends[1], runner->input, runner->run);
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

const struct run *runner_run(struct runner *runner, struct span input, struct limits limits) {
    struct run *run = runner->run;
    ssize_t length = (ssize_t)span_length(input);
    char byte = 0;
    run->limits = limits;
    errno = EPIPE; /* for a supervisor that has been killed */
    if (ftruncate(runner->input, length) != 0 ||
        pwrite(runner->input, input.start, (size_t)length, 0) != length ||
        send(runner->socket, &byte, 1, MSG_NOSIGNAL) != 1 || read(runner->socket, &byte, 1) != 1) {
        run->end = RUN_NOT_STARTED;
        run->status = errno;
    }
    return run;
}
