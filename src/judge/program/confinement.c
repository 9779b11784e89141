#include "judge/program/confinement.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/text.h"

/* Files */

#define EVERY_RIGHT (2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1) /* of the first level */
#define ON_A_FILE                                                                                  \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_READ_FILE)
#define TO_READ                                                                                    \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define TO_WRITE                                                                                   \
    (TO_READ | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |                       \
     LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR)

/* A toolchain may be installed in ~/.local or in the home folder itself, so only these parts of
 * such a place are its own. */
#define TOOLCHAIN "bin lib lib32 lib64 libexec include conf *-linux-* pyvenv.cfg"

/* Root owns /etc/shadow, and people keep projects in /usr/src, so neither folder is open whole. */
static const struct {
    const char *folder, *entries;
} readable[] = {
    {"/", "bin lib lib32 lib64"},
    {"/usr", TOOLCHAIN " share"},
    {"/usr/local", TOOLCHAIN},
    {"/nix", "store"},
    {"/etc", "ld.so.cache localtime java* jvm* python3* crypto-policies"},
    {"/dev", "zero random urandom"},
    {"/sys/devices/system", "cpu"},
};

/* A path that is not there needs no rule. */
static void allow(int ruleset, int folder, const char *path, uint64_t rights) {
    struct landlock_path_beneath_attr rule = {rights, openat(folder, path, O_PATH | O_CLOEXEC)};
    struct stat info;
    if (rule.parent_fd >= 0 && fstat(rule.parent_fd, &info) == 0) {
        rule.allowed_access &= S_ISDIR(info.st_mode) ? EVERY_RIGHT : ON_A_FILE;
        syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
        close(rule.parent_fd);
    }
}

static void allow_reading(int ruleset, const char *path, const char *patterns) {
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        for (struct span rest = span_of(patterns); !span_is_empty(rest);) {
            char pattern[32] = "";
            struct span word = span_cut(&rest, ' ');
            if (fnmatch(memcpy(pattern, word.start, span_length(word)), entry->d_name, 0) == 0) {
                allow(ruleset, dirfd(folder), entry->d_name, TO_READ);
            }
        }
    }
    if (folder) {
        closedir(folder);
    }
}

/* `tool` is a path such as PLACE/bin/gcc. */
static void allow_toolchain(int ruleset, const char *tool) {
    char path[PATH_MAX + sizeof "/.."];
    snprintf(path, sizeof path, "%.*s/..", (int)(strrchr(tool, '/') - tool), tool);
    allow(ruleset, AT_FDCWD, tool, TO_READ);
    allow_reading(ruleset, path, TOOLCHAIN);
}

static bool restrict_files(const struct run *run) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = EVERY_RIGHT};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0) {
        return false;
    }
    for (size_t i = 0; i < LENGTH(readable); i++) {
        allow_reading(ruleset, readable[i].folder, readable[i].entries);
    }
    char real[PATH_MAX];
    if (realpath(run->tool, real)) {
        allow_toolchain(ruleset, run->tool);
        allow_toolchain(ruleset, real);
    }
    /* Runtimes find their stack there. It stays open, as the kernel would otherwise be free to
     * forget the folder, and the rule with it. */
    allow(ruleset, open("/proc/self", O_PATH), ".", TO_READ);
    allow(ruleset, AT_FDCWD, "/dev/null", ON_A_FILE);
    allow(ruleset, AT_FDCWD, run->folder, TO_READ);
    allow(ruleset, AT_FDCWD, ".", TO_WRITE);
    return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}

/* System calls */

/* Any call that is not here fails as if the kernel lacked it, which libraries are used to. A name
 * that this architecture lacks is passed over. */
static const struct {
    const char *names;
    uint32_t action;
    unsigned condition_count;
    struct scmp_arg_cmp condition;
} calls[] = {
/* clang-format off */
#define ALWAYS(action, names) {names, action, 0, {0}}
#define IF_BITS(names, argument, mask, value) \
    {names, SCMP_ACT_ALLOW, 1, {argument, SCMP_CMP_MASKED_EQ, mask, value}}
/* clang-format on */
#define IF_IS(names, argument, value) IF_BITS(names, argument, UINT32_MAX, value)

    ALWAYS(SCMP_ACT_ALLOW, /* descriptors and files */
           "read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe "
           "pipe2 sendfile copy_file_range fadvise64 fsync fdatasync ftruncate creat stat lstat "
           "fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat "
           "getdents64 getcwd chdir fchdir umask recvfrom recvmsg sendto sendmsg shutdown"),
    ALWAYS(SCMP_ACT_ALLOW, /* memory */
           "brk mmap munmap mremap mprotect madvise mincore msync membarrier"),
    ALWAYS(SCMP_ACT_ALLOW, /* waiting and time */
           "futex poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait "
           "epoll_pwait eventfd2 nanosleep clock_nanosleep pause sched_yield restart_syscall wait4 "
           "waitid time gettimeofday clock_gettime clock_getres times alarm getitimer setitimer"),
    ALWAYS(SCMP_ACT_ALLOW, /* the process itself */
           "execve exit exit_group arch_prctl prctl personality set_tid_address set_robust_list "
           "rseq rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait "
           "sigaltstack getpid gettid getppid getpgrp getuid geteuid getgid getegid getgroups "
           "getrusage getrlimit setrlimit sched_getaffinity getcpu getrandom uname sysinfo"),
    IF_IS("prlimit64", 0, 0),

    /* Landlock's first level would let O_TRUNC empty a file that is opened only to read. */
    IF_BITS("open", 1, O_TRUNC | O_TMPFILE, 0),
    IF_BITS("open", 1, O_TRUNC | O_TMPFILE, O_DIRECTORY),
    IF_BITS("open", 1, O_ACCMODE | O_TMPFILE, O_WRONLY),
    IF_BITS("open", 1, O_ACCMODE | O_TMPFILE, O_RDWR),
    IF_BITS("openat", 2, O_TRUNC | O_TMPFILE, 0),
    IF_BITS("openat", 2, O_TRUNC | O_TMPFILE, O_DIRECTORY),
    IF_BITS("openat", 2, O_ACCMODE | O_TMPFILE, O_WRONLY),
    IF_BITS("openat", 2, O_ACCMODE | O_TMPFILE, O_RDWR),

    /* From F_DUPFD to F_SETLKW. The next, F_SETOWN, would aim a signal at any process. */
    IF_BITS("fcntl", 1, UINT32_MAX - 7, 0),
    IF_IS("fcntl", 1, F_DUPFD_CLOEXEC),
    IF_IS("ioctl", 1, TCGETS),
    IF_IS("ioctl", 1, FIONREAD),
    IF_IS("ioctl", 1, FIONBIO),
    IF_IS("ioctl", 1, FIOCLEX),
    IF_IS("ioctl", 1, FIONCLEX),

    /* Runtimes talk to their children so. A pair for datagrams could send to any address. */
    IF_BITS("socketpair", 1, 0xff, SOCK_STREAM),
    IF_BITS("socketpair", 1, 0xff, SOCK_SEQPACKET),

    ALWAYS(SCMP_ACT_ERRNO(EPERM), "socket truncate chmod fchmod fchmodat utimensat"),
    ALWAYS(SCMP_ACT_NOTIFY, "clone fork vfork kill tkill tgkill mkdir mkdirat rmdir unlink "
                            "unlinkat rename renameat renameat2"),
};

static int add_calls(scmp_filter_ctx context) {
    int error = 0;
    for (size_t i = 0; i < LENGTH(calls); i++) {
        for (struct span rest = span_of(calls[i].names); !error && !span_is_empty(rest);) {
            int number = seccomp_syscall_resolve_name(excerpt(span_cut(&rest, ' ')).text);
            error = number < 0
                        ? 0
                        : seccomp_rule_add_array(context, calls[i].action, number,
                                                 calls[i].condition_count, &calls[i].condition);
        }
    }
    return error;
}

bool confinement_prepare(struct sock_fprog *filter) {
    static struct sock_filter code[BPF_MAXINSNS];
    scmp_filter_ctx context = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    int file = memfd_create("filter", MFD_CLOEXEC);
    bool is_written = context && add_calls(context) == 0 && seccomp_export_bpf(context, file) == 0;
    ssize_t size = is_written ? pread(file, code, sizeof code, 0) : 0;
    seccomp_release(context);
    close(file);
    *filter =
        (struct sock_fprog){size > 0 ? (unsigned short)((size_t)size / sizeof *code) : 0, code};
    errno = ENOSYS;
    return filter->len > 0;
}

/* Entering */

/* Node does not start if it may not read OpenSSL's settings, wherever those are. */
static bool set_environment(const struct run *run) {
    char path[PATH_MAX + 64];
    char here[PATH_MAX];
    snprintf(path, sizeof path, "%.*s:/usr/local/bin:/usr/bin:/bin",
             (int)(strrchr(run->tool, '/') - run->tool), run->tool);
    return getcwd(here, sizeof here) && clearenv() == 0 && setenv("PATH", path, true) == 0 &&
           setenv("LANG", "C.UTF-8", true) == 0 && setenv("HOME", here, true) == 0 &&
           setenv("TMPDIR", here, true) == 0 && setenv("OPENSSL_CONF", "/dev/null", true) == 0;
}

/* Root would otherwise get its capabilities back from execve. */
static bool drop_privileges(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_capset, &header, none) == 0;
}

/* Such as a file of marks that the user's shell has open. */
static bool withhold_descriptors(void) {
    const unsigned at_exec = 1 << 2; /* CLOSE_RANGE_CLOEXEC, which musl lacks */
    return syscall(SYS_close_range, STDERR_FILENO + 1, UINT_MAX, at_exec) == 0;
}

int confinement_enter(const struct sock_fprog *filter, const struct run *run) {
    /* Without the second flag, an older kernel slows down every program that has a filter. */
    unsigned long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    bool ok =
        set_environment(run) && withhold_descriptors() && drop_privileges() && restrict_files(run);
    return ok ? (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, filter) : -1;
}

/* Answering */

static int take_ration(struct ward *ward, enum ration ration) {
    /* A file that is removed while it is open still fills the disk, where nothing measures it. */
    static const struct {
        size_t most;
        int error;
    } rations[RATIONS] = {
        [RATION_PROCESSES] = {32, EAGAIN},
        [RATION_THREADS] = {256, EAGAIN},
        [RATION_FOLDER_CHANGES] = {32, EDQUOT},
    };
    return ward->is_rationed && ++ward->used[ration] > rations[ration].most ? rations[ration].error
                                                                            : 0;
}

/* The call's errno, or 0. Only its numbers are looked at: what a pointer leads to could change. */
static int refusal_of(const struct seccomp_data *call, struct ward *ward) {
    pid_t target = (pid_t)call->args[0];
    switch (call->nr) {
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
        if (target > 0) {
            pid_t group = getpgid(target);
            return group == ward->group ? 0 : group < 0 ? ESRCH : EPERM;
        }
        return target == 0 || target == -ward->group ? 0 : EPERM;
    case SYS_clone:
        return call->args[0] & CLONE_NEWUSER
                   ? EPERM
                   : take_ration(ward,
                                 call->args[0] & CLONE_THREAD ? RATION_THREADS : RATION_PROCESSES);
#ifdef SYS_fork
    case SYS_fork:
    case SYS_vfork:
        return take_ration(ward, RATION_PROCESSES);
#endif
    default:
        return take_ration(ward, RATION_FOLDER_CHANGES);
    }
}

void confinement_answer(int listener, struct ward *ward) {
    struct seccomp_notif request = {0};
    if (syscall(SYS_ioctl, listener, SECCOMP_IOCTL_NOTIF_RECV, &request) == 0) {
        int error = refusal_of(&request.data, ward);
        struct seccomp_notif_resp response = {
            .id = request.id,
            .error = -error,
            .flags = error ? 0 : (uint32_t)SECCOMP_USER_NOTIF_FLAG_CONTINUE,
        };
        syscall(SYS_ioctl, listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
    }
}
