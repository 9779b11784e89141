#include "judge/program/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/span.h"
#include "base/util.h"
#include "judge/program/confinement.h"
#include "judge/program/folder.h"
#include "judge/program/processes.h"

#define POLL_INTERVAL_MS 15
#define MAX_BUILD_FILE_SIZE GIB
#define MAX_OPEN_FILES 256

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
    char test_folder[PATH_MAX + sizeof TEST_FOLDER];
    struct filters filters; /* empty until a run needs them */
};

void remove_run_folder(struct run *run) {
    folder_remove(run->folder);
    *run->folder = '\0';
}

static bool has_test_folder(const struct run *run) {
    return *run->folder && run->is_test;
}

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

/* A program can raise any other limit again. */
static void set_hard_limit(rlimit_resource resource, rlim_t wanted) {
    struct rlimit limit;
    set_limit(resource, wanted);
    getrlimit(resource, &limit);
    setrlimit(resource, &(struct rlimit){limit.rlim_cur, limit.rlim_cur});
}

static rlim_t cpu_seconds(const struct run *run) {
    return (rlim_t)(run->limits.cpu / NS_PER_SECOND + 2);
}

/* A compiler that is killed leaves its temporary files, so they go into the folder too. */
static bool enter_folder(const struct supervisor *supervisor) {
    const struct run *run = supervisor->run;
    const char *folder = has_test_folder(run) ? supervisor->test_folder : run->folder;
    return !*folder || ((!run->is_test || mkdir(folder, S_IRWXU) == 0) && chdir(folder) == 0 &&
                        setenv("TMPDIR", folder, true) == 0);
}

static bool confine(struct supervisor *supervisor) {
    struct run *run = supervisor->run;
    set_hard_limit(RLIMIT_FSIZE, run->is_test ? MAX_BYTES_WRITTEN : MAX_BUILD_FILE_SIZE);
    set_hard_limit(RLIMIT_NOFILE, MAX_OPEN_FILES);
    set_hard_limit(RLIMIT_CPU, cpu_seconds(run));
    bool is_confined = confinement_enter(&supervisor->filters, run);
    run->end = is_confined ? run->end : RUN_NOT_CONFINED;
    return is_confined;
}

/* Memory has no rlimit here: RLIMIT_AS counts what is only reserved, which breaks Java, Go and the
 * sanitizers. The one on CPU time and the death signal are for when this supervisor is killed. */
static void exec_program(struct supervisor *supervisor, pid_t parent, int output, int errors) {
    struct run *run = supervisor->run;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    setpgid(0, 0);
    run->group = getpid();
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
        _exit(127);
    }
    set_limit(RLIMIT_STACK, run->limits.stack);
    set_limit(RLIMIT_CPU, cpu_seconds(run));
    /* That is too little for a file, and is the only value that stops a pipe. */
    set_hard_limit(RLIMIT_CORE, 1);
    int input = open(supervisor->input_path, O_RDONLY | O_CLOEXEC);
    if (input >= 0 && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(errors, STDERR_FILENO) >= 0 && enter_folder(supervisor) &&
        (!*run->tool || confine(supervisor))) {
        execvp(run->command[0], run->command);
    }
    run->status = errno;
    run->end = run->end == RUN_NOT_CONFINED ? RUN_NOT_CONFINED : RUN_NOT_STARTED;
    _exit(127);
}

static bool start(struct supervisor *supervisor) {
    int output[2];
    int errors[2];
    pid_t parent = getpid();
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0 ||
        (supervisor->program = fork()) < 0) {
        return false;
    }
    if (supervisor->program == 0) {
        exec_program(supervisor, parent, output[1], errors[1]);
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

/* Once the buffer is full, its first half keeps the start of stderr, and its second half the
 * end. */
static void keep_errors(struct run *run, const char *bytes, size_t count) {
    run->errors_written += count;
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

/* The bounds of a confined test that the kernel does not keep. It ends a program whose one file is
 * too large, and this does the same for all together. */
static void check_confined_test(const struct supervisor *supervisor, struct usage alive) {
    struct run *run = supervisor->run;
    if (!*run->tool || !has_test_folder(run)) {
        return;
    }
    const char *folder = supervisor->test_folder;
    size_t removed = alive.live_thread
                         ? removed_files_size(alive.live_thread, folder, MAX_BYTES_WRITTEN / 2)
                         : 0;
    if (removed > MAX_BYTES_WRITTEN || folder_size(folder) > MAX_BYTES_WRITTEN - removed) {
        run->end = RUN_SIGNALLED;
        run->status = SIGXFSZ;
    } else if (alive.threads > MAX_THREADS) {
        run->end = RUN_SIGNALLED;
        run->status = SIGKILL;
        run->had_too_many_threads = true;
    }
}

/* Returns whether the run is within its limits. If not, that becomes its end. Time on the clock is
 * not judged, because a busy machine stretches it at will. */
static bool check_limits(struct supervisor *supervisor, struct usage alive, int64_t elapsed) {
    struct run *run = supervisor->run;
    run->cpu = supervisor->reaped_cpu + alive.cpu;
    run->memory = max_size(run->memory, alive.memory);
    supervisor->idle += alive.wants_cpu ? 0 : elapsed;
    run->end = run->output_length > MAX_OUTPUT       ? RUN_OUTPUT_LIMIT
               : run->memory > run->limits.memory    ? RUN_OUT_OF_MEMORY
               : run->cpu > run->limits.cpu          ? RUN_OUT_OF_CPU
               : supervisor->idle > run->limits.idle ? RUN_IDLE
                                                     : run->end;
    check_confined_test(supervisor, alive);
    return run->end == RUN_EXITED;
}

/* Returns when the program has ended, has passed a limit, or the judge has gone. */
static void watch(struct supervisor *supervisor) {
    struct pollfd *sources = supervisor->sources;
    int64_t looked = clock_now();
    while (supervisor->program && !sources[JUDGE].revents) {
        poll(sources, SOURCES, POLL_INTERVAL_MS);
        for (size_t source = OUTPUT; source <= ERRORS; source++) {
            if (sources[source].revents) {
                take_bytes(supervisor, source);
            }
        }
        if (sources[CHILDREN].revents) {
            reap(supervisor);
        }
        int64_t now = clock_now();
        if (!supervisor->program || now - looked < POLL_INTERVAL_MS * NS_PER_MS) {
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
    run->memory = run->output_length = run->errors_length = run->errors_written = 0;
    run->cpu = supervisor->reaped_cpu = supervisor->idle = 0;
    snprintf(supervisor->test_folder, sizeof supervisor->test_folder, "%s/" TEST_FOLDER,
             run->folder);
    run->had_too_many_threads = false;
    run->files_left = (struct phrase){""};
    bool has_filter = !*run->tool || confinement_prepare(&supervisor->filters);
    if (!has_filter || !start(supervisor)) {
        run->status = errno;
        run->end = has_filter ? RUN_NOT_STARTED : RUN_NOT_CONFINED;
        return;
    }
    pid_t group = supervisor->program;
    watch(supervisor);
    if (reap(supervisor)) {
        kill(-group, SIGKILL); /* all at once, however fast they fork */
    }
    while (reap(supervisor)) {
        descendants_visit(SIGKILL); /* those that have left the group */
        poll(&supervisor->sources[CHILDREN], 1, POLL_INTERVAL_MS);
    }
    for (size_t source = OUTPUT; source <= ERRORS; source++) {
        while (take_bytes(supervisor, source)) {
        }
        close_source(&supervisor->sources[source]);
    }
    run->group = 0;
    check_confined_test(supervisor, (struct usage){0});
    if (has_test_folder(run)) {
        run->files_left = folder_describe(supervisor->test_folder);
        folder_remove(supervisor->test_folder);
    }
    if (run->end == RUN_EXITED || run->end == RUN_SIGNALLED) {
        run->cpu = supervisor->reaped_cpu;
        run->end = run->output_length > MAX_OUTPUT ? RUN_OUTPUT_LIMIT : run->end;
    }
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
