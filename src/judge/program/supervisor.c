#include "judge/program/supervisor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/span.h"
#include "base/util.h"
#include "judge/program/confinement.h"

/* Descendants
 *
 * The processes below this one, as /proc shows them. This process must be a subreaper, so that an
 * orphan stays among them. */

struct usage {
    int64_t cpu; /* nanoseconds */
    size_t memory;
    bool wants_cpu; /* some thread is running, or would be on a less busy machine */
};

/* The fields of /proc/PID/stat, counted from the one after the name. */
enum {
    FIELD_STATE,
    FIELD_PARENT,
    FIELD_FIRST_TIME = 11, /* its own and its dead children's, each in user and in system mode */
    FIELD_LAST_TIME = 14,
    FIELD_RESIDENT = 21,
    FIELDS,
};

/* Reads the process or thread `id` of /proc or of a task folder. The state is its letter. */
static bool read_fields(DIR *folder, uint64_t id, uint64_t *fields) {
    char text[1024];
    snprintf(text, sizeof text, "%u/stat", (unsigned)id);
    int fd = openat(dirfd(folder), text, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    ssize_t length = read(fd, text, sizeof text);
    close(fd);
    const char *name_end = length > 0 ? memrchr(text, ')', (size_t)length) : NULL;
    if (!name_end) {
        return false;
    }
    struct span rest = {name_end + 1, text + length};
    fields[FIELD_STATE] = (uint8_t)*span_take_word(&rest, " ").start;
    for (size_t i = FIELD_PARENT; i < FIELDS; i++) {
        span_to_number(span_take_word(&rest, " "), &fields[i]);
    }
    return true;
}

/* A process's own state is only its first thread's, and in a JVM that one just waits. */
static bool has_runnable_thread(uint64_t pid) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%u/task", (unsigned)pid);
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    uint64_t id;
    uint64_t fields[FIELDS] = {0};
    for (const struct dirent *entry; fields[FIELD_STATE] != 'R' && (entry = readdir(folder));) {
        if (span_to_number(span_of(entry->d_name), &id)) {
            read_fields(folder, id, fields);
        }
    }
    closedir(folder);
    return fields[FIELD_STATE] == 'R';
}

/* What those that have not been reaped use together. Each gets `signal`, unless that is 0. /proc is
 * in order of ids, so a parent comes before its children unless the ids have wrapped. A child that
 * is missed for that is found once its parent has died. */
static struct usage descendants_visit(int signal) {
    struct usage usage = {0};
    uint64_t family[256] = {(uint64_t)getpid()};
    size_t count = 1;
    DIR *folder = opendir("/proc");
    for (const struct dirent *entry;
         folder && count < LENGTH(family) && (entry = readdir(folder));) {
        uint64_t pid;
        uint64_t fields[FIELDS] = {0};
        if (!span_to_number(span_of(entry->d_name), &pid) || !read_fields(folder, pid, fields)) {
            continue;
        }
        size_t parent = 0;
        while (parent < count && family[parent] != fields[FIELD_PARENT]) {
            parent++;
        }
        if (parent == count) {
            continue;
        }
        family[count++] = pid;
        for (size_t i = FIELD_FIRST_TIME; i <= FIELD_LAST_TIME; i++) {
            usage.cpu += (int64_t)fields[i] * (NS_PER_SECOND / sysconf(_SC_CLK_TCK));
        }
        usage.memory += fields[FIELD_RESIDENT] * (size_t)getpagesize();
        usage.wants_cpu = usage.wants_cpu || has_runnable_thread(pid);
        kill((pid_t)pid, signal);
    }
    if (folder) {
        closedir(folder);
    }
    return usage;
}

/* The supervisor */

#define LOOK_INTERVAL_MS 15
#define MOST_BUILT GIB
#define MOST_OPEN_FILES 256

enum {
    JUDGE,
    CHILDREN,
    OUTPUT,
    ERRORS,
    CALLS, /* of a confined program, that await an answer */
    SOURCES
};

struct supervisor {
    char input_path[32];
    struct run *run;
    struct pollfd sources[SOURCES];
    pid_t program; /* 0 once it has been reaped */
    int64_t reaped_cpu, idle;
    char test_folder[PATH_MAX + sizeof TEST_FOLDER];
    struct sock_fprog filter; /* empty until a run needs it */
    struct ward ward;
};

/* Returns the room that an entry of the folder `parent` takes, with all that is in it. A program
 * may have made a folder that its owner cannot read. NOLINTNEXTLINE(misc-no-recursion) */
static size_t walk(int parent, const char *name, bool and_remove) {
    struct stat info;
    if (fstatat(parent, name, &info, AT_SYMLINK_NOFOLLOW) != 0) {
        return 0;
    }
    size_t size = max_size((size_t)info.st_size, 4 * KIB);
    bool is_folder = S_ISDIR(info.st_mode);
    if (is_folder && (info.st_mode & S_IRWXU) != S_IRWXU) {
        fchmodat(parent, name, S_IRWXU, 0);
    }
    DIR *folder =
        is_folder ? fdopendir(openat(parent, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)) : NULL;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            size += walk(dirfd(folder), entry->d_name, and_remove);
        }
    }
    if (folder) {
        closedir(folder);
    }
    if (and_remove) {
        unlinkat(parent, name, is_folder ? AT_REMOVEDIR : 0);
    }
    return size;
}

void remove_run_folder(struct run *run) {
    walk(AT_FDCWD, run->folder, true);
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

/* A compiler that is killed leaves its temporary files, so they go into the folder too. */
static bool enter_folder(const struct supervisor *supervisor) {
    const struct run *run = supervisor->run;
    const char *folder = has_test_folder(run) ? supervisor->test_folder : run->folder;
    return !*folder || ((!run->is_test || mkdir(folder, S_IRWXU) == 0) && chdir(folder) == 0 &&
                        setenv("TMPDIR", folder, true) == 0);
}

/* Sends the descriptor `*fd` over a socket, or receives one there. */
static bool pass_descriptor(int socket, int *fd, bool is_sender) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof *fd)] = {0};
    struct iovec byte = {&(char){0}, 1};
    struct msghdr message = {.msg_iov = &byte,
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *header = (struct cmsghdr *)control;
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof *fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), fd, sizeof *fd);
    ssize_t count =
        is_sender ? sendmsg(socket, &message, 0) : recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
    memcpy(fd, CMSG_DATA(header), sizeof *fd);
    return count == 1;
}

static bool confine(const struct supervisor *supervisor, int socket) {
    struct run *run = supervisor->run;
    int listener = confinement_enter(&supervisor->filter, run);
    if (listener < 0 || !pass_descriptor(socket, &listener, true)) {
        run->end = RUN_NOT_CONFINED;
        return false;
    }
    set_hard_limit(RLIMIT_FSIZE, run->is_test ? MOST_WRITTEN : MOST_BUILT);
    set_hard_limit(RLIMIT_NOFILE, MOST_OPEN_FILES);
    return true;
}

/* Memory has no rlimit here: RLIMIT_AS counts what is only reserved, which breaks Java, Go and the
 * sanitizers. The one on CPU time is for when this supervisor has been killed. */
static void become_program(const struct supervisor *supervisor, int output, int errors,
                           int socket) {
    struct run *run = supervisor->run;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    setpgid(0, 0);
    set_limit(RLIMIT_STACK, run->limits.stack);
    set_limit(RLIMIT_CPU, (rlim_t)(run->limits.cpu / NS_PER_SECOND + 2));
    set_hard_limit(RLIMIT_CORE,
                   1); /* too little for a file, and the only value that stops a pipe */
    int input = open(supervisor->input_path, O_RDONLY | O_CLOEXEC);
    if (input >= 0 && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(errors, STDERR_FILENO) >= 0 && enter_folder(supervisor) &&
        (!*run->tool || confine(supervisor, socket))) {
        execvp(run->command[0], run->command);
    }
    run->status = errno;
    run->end = run->end == RUN_NOT_CONFINED ? RUN_NOT_CONFINED : RUN_NOT_STARTED;
    _exit(127);
}

static bool start(struct supervisor *supervisor) {
    int output[2];
    int errors[2];
    int sockets[2];
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0 ||
        (supervisor->program = fork()) < 0) {
        return false;
    }
    if (supervisor->program == 0) {
        become_program(supervisor, output[1], errors[1], sockets[1]);
    }
    close(output[1]);
    close(errors[1]);
    close(sockets[1]);
    supervisor->sources[CALLS].fd = -1;
    if (*supervisor->run->tool) {
        pass_descriptor(sockets[0], &supervisor->sources[CALLS].fd, false);
    }
    close(sockets[0]);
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

/* The kernel ends a program whose one file is too large. This does the same for all together. */
static void check_folder(const struct supervisor *supervisor) {
    struct run *run = supervisor->run;
    if (*run->tool && has_test_folder(run) &&
        walk(AT_FDCWD, supervisor->test_folder, false) > MOST_WRITTEN) {
        run->end = RUN_SIGNALLED;
        run->status = SIGXFSZ;
    }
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
    check_folder(supervisor);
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
        if (sources[CALLS].revents & POLLIN) {
            confinement_answer(sources[CALLS].fd, &supervisor->ward);
        } else if (sources[CALLS].revents) {
            close_source(&sources[CALLS]);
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
    run->memory = run->output_length = run->errors_length = run->errors_written = 0;
    run->cpu = supervisor->reaped_cpu = supervisor->idle = 0;
    snprintf(supervisor->test_folder, sizeof supervisor->test_folder, "%s/" TEST_FOLDER,
             run->folder);
    bool has_filter =
        !*run->tool || supervisor->filter.len > 0 || confinement_prepare(&supervisor->filter);
    if (!has_filter || !start(supervisor)) {
        run->status = errno;
        run->end = has_filter ? RUN_NOT_STARTED : RUN_NOT_CONFINED;
        return;
    }
    supervisor->ward = (struct ward){supervisor->program, .is_rationed = run->is_test};
    watch(supervisor);
    if (reap(supervisor)) {
        kill(-supervisor->ward.group, SIGKILL); /* all at once, however fast they fork */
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
    close_source(&supervisor->sources[CALLS]);
    check_folder(supervisor);
    if (has_test_folder(run)) {
        walk(AT_FDCWD, supervisor->test_folder, true);
    }
    if (run->end == RUN_EXITED || run->end == RUN_SIGNALLED) {
        run->cpu = supervisor->reaped_cpu;
        run->end = run->output_length > MOST_OUTPUT ? RUN_FLOODED : run->end;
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
