#include "judge/program/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "judge/program/descendants.h"

#define LOOK_INTERVAL_MS 15

enum {
    JUDGE,
    CHILDREN,
    OUTPUT,
    ERRORS,
    SOURCES
};

struct supervisor {
    char input_path[32];
    struct run *run;
    struct pollfd sources[SOURCES];
    pid_t program; /* 0 once it has been reaped */
    int64_t reaped_cpu, idle;
};

#ifdef __GLIBC__
typedef __rlimit_resource_t rlimit_resource;
#else
typedef int rlimit_resource;
#endif

static void set_limit(rlimit_resource resource, rlim_t wanted) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(resource, &limit);
}

/* A compiler that is killed leaves its temporary files, so they go into the folder too. */
static bool enter_folder(const char *folder) {
    return !*folder || (chdir(folder) == 0 && setenv("TMPDIR", folder, true) == 0);
}

/* Memory has no rlimit here: RLIMIT_AS counts what is only reserved, which breaks Java, Go and the
 * sanitizers. The one on CPU time is for when this supervisor has been killed. */
static void become_program(const struct supervisor *supervisor, int output, int errors) {
    struct run *run = supervisor->run;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    setpgid(0, 0);
    set_limit(RLIMIT_STACK, run->limits.stack);
    set_limit(RLIMIT_CPU, (rlim_t)(run->limits.cpu / NS_PER_SECOND + 2));
    set_limit(RLIMIT_CORE, 1); /* too little for a file, and the only value that stops a pipe */
    int input = open(supervisor->input_path, O_RDONLY | O_CLOEXEC);
    if (input >= 0 && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(errors, STDERR_FILENO) >= 0 && enter_folder(run->folder)) {
        execvp(run->command[0], run->command);
    }
    run->status = errno;
    run->end = RUN_NOT_STARTED;
    _exit(127);
}

static bool start(struct supervisor *supervisor) {
    int output[2];
    int errors[2];
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0 ||
        (supervisor->program = fork()) < 0) {
        return false;
    }
    if (supervisor->program == 0) {
        become_program(supervisor, output[1], errors[1]);
    }
    close(output[1]);
    close(errors[1]);
    fcntl(supervisor->sources[OUTPUT].fd = output[0], F_SETFL, O_NONBLOCK);
    fcntl(supervisor->sources[ERRORS].fd = errors[0], F_SETFL, O_NONBLOCK);
    return true;
}

static void close_source(struct pollfd *source) {
    if (source->fd >= 0) {
        close(source->fd);
    }
    source->fd = -1;
}

/* Once the room is full, its first half stays and its second half follows the end. */
static void keep_errors(struct run *run, const char *bytes, size_t count) {
    if (count > sizeof run->errors - run->errors_length) {
        static const char seam[] = "\n" LINE_LEFT_OUT;
        char *tail = run->errors + ERRORS_KEPT;
        size_t kept = ERRORS_KEPT - count;
        memmove(tail, run->errors + run->errors_length - kept, kept);
        memcpy(tail - (sizeof seam - 1), seam, sizeof seam - 1);
        run->errors_length = ERRORS_KEPT + kept;
    }
    memcpy(run->errors + run->errors_length, bytes, count);
    run->errors_length += count;
}

/* Reads once from stdout or stderr. Returns whether there may be more at once. */
static bool take_bytes(struct supervisor *supervisor, size_t source) {
    struct run *run = supervisor->run;
    char bytes[ERRORS_KEPT];
    ssize_t count = read(supervisor->sources[source].fd, bytes, sizeof bytes);
    if (count == 0) {
        close_source(&supervisor->sources[source]);
    } else if (count > 0 && source == OUTPUT) {
        size_t fitting = min_size((size_t)count, sizeof run->output - run->output_length);
        memcpy(run->output + run->output_length, bytes, fitting);
        run->output_length += fitting;
    } else if (count > 0) {
        keep_errors(run, bytes, (size_t)count);
    }
    return count > 0;
}

static int64_t nanoseconds(struct timeval time) {
    return time.tv_sec * NS_PER_SECOND + time.tv_usec * 1000;
}

/* Reaps the children that have ended. Returns whether any are left. */
static bool reap(struct supervisor *supervisor) {
    struct run *run = supervisor->run;
    struct signalfd_siginfo info;
    while (read(supervisor->sources[CHILDREN].fd, &info, sizeof info) > 0) {
    }
    int status;
    struct rusage usage;
    pid_t pid;
    while ((pid = wait4(-1, &status, WNOHANG, &usage)) > 0) {
        supervisor->reaped_cpu += nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime);
        run->memory = max_size(run->memory, (size_t)usage.ru_maxrss * KIB);
        if (pid == supervisor->program && run->end == RUN_EXITED) {
            run->end = WIFSIGNALED(status) ? RUN_SIGNALLED : RUN_EXITED;
            run->status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
        }
        supervisor->program = pid == supervisor->program ? 0 : supervisor->program;
    }
    return pid == 0;
}

/* Returns whether the run is within its limits. If not, that becomes its end. Time on the clock is
 * not judged, because a busy machine stretches it at will. */
static bool check_limits(struct supervisor *supervisor, struct usage alive, int64_t elapsed) {
    struct run *run = supervisor->run;
    run->cpu = supervisor->reaped_cpu + alive.cpu;
    run->memory = max_size(run->memory, alive.memory);
    supervisor->idle += alive.wants_cpu ? 0 : elapsed;
    run->end = run->output_length > MOST_OUTPUT      ? RUN_FLOODED
               : run->memory > run->limits.memory    ? RUN_OUT_OF_MEMORY
               : run->cpu > run->limits.cpu          ? RUN_OUT_OF_CPU
               : supervisor->idle > run->limits.idle ? RUN_IDLE
                                                     : run->end;
    return run->end == RUN_EXITED;
}

/* Returns when the program has ended, has passed a limit, or the judge has gone. */
static void watch(struct supervisor *supervisor) {
    struct pollfd *sources = supervisor->sources;
    int64_t looked = clock_now();
    while (supervisor->program && !sources[JUDGE].revents) {
        poll(sources, SOURCES, LOOK_INTERVAL_MS);
        for (size_t source = OUTPUT; source <= ERRORS; source++) {
            if (sources[source].revents) {
                take_bytes(supervisor, source);
            }
        }
        if (sources[CHILDREN].revents) {
            reap(supervisor);
        }
        int64_t now = clock_now();
        if (!supervisor->program || now - looked < LOOK_INTERVAL_MS * NS_PER_MS) {
            continue;
        }
        if (!check_limits(supervisor, descendants_visit(0), now - looked)) {
            return;
        }
        looked = clock_now();
    }
}

static void run_once(struct supervisor *supervisor) {
    struct run *run = supervisor->run;
    run->end = RUN_EXITED;
    run->memory = run->output_length = run->errors_length = 0;
    run->cpu = supervisor->reaped_cpu = supervisor->idle = 0;
    if (!start(supervisor)) {
        run->status = errno;
        run->end = RUN_NOT_STARTED;
        return;
    }
    pid_t group = supervisor->program;
    watch(supervisor);
    if (reap(supervisor)) {
        kill(-group, SIGKILL); /* all at once, however fast they fork */
    }
    while (reap(supervisor)) {
        descendants_visit(SIGKILL); /* those that have left the group */
        poll(&supervisor->sources[CHILDREN], 1, LOOK_INTERVAL_MS);
    }
    for (size_t source = OUTPUT; source <= ERRORS; source++) {
        while (take_bytes(supervisor, source)) {
        }
        close_source(&supervisor->sources[source]);
    }
    if (run->end == RUN_EXITED || run->end == RUN_SIGNALLED) {
        run->cpu = supervisor->reaped_cpu;
        run->end = run->output_length > MOST_OUTPUT ? RUN_FLOODED : run->end;
    }
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info, (void)kind, (void)place;
    remove(path);
    return 0;
}

void remove_run_folder(struct run *run) {
    if (*run->folder) {
        nftw(run->folder, remove_entry, 16, FTW_DEPTH | FTW_MOUNT | FTW_PHYS);
    }
    *run->folder = '\0';
}

void supervisor_serve(int judge, int input, struct run *run) {
    /* With a session of its own and every signal blocked, it outlives whatever ends the judge. */
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);

    struct supervisor supervisor = {.run = run};
    for (size_t source = 0; source < SOURCES; source++) {
        supervisor.sources[source].events = POLLIN;
    }
    supervisor.sources[JUDGE].fd = judge;
    supervisor.sources[CHILDREN].fd = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    /* Opening the file anew gives each run its own offset, and no right to write. */
    snprintf(supervisor.input_path, sizeof supervisor.input_path, "/proc/self/fd/%d", input);
    for (char byte; read(judge, &byte, 1) == 1;) {
        run_once(&supervisor);
        if (write(judge, &byte, 1) != 1) {
            break;
        }
    }
    remove_run_folder(run);
}
