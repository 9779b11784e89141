#include "judge/program/confinement.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <pwd.h>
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
#include "judge/program/languages.h"

/* Files */

#define EVERY_RIGHT (2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1) /* of Landlock's first ABI version */
#define ON_A_FILE                                                                                  \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_READ_FILE)
#define TO_READ                                                                                    \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define TO_WRITE                                                                                   \
    (TO_READ | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |                       \
     LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR)

/* The parts of a place such as /usr or ~/.local that belong to a toolchain. */
#define LIBRARIES "lib lib32 lib64 libexec include conf pyvenv.cfg"
#define TOOLS "bin *-linux-*"

/* Root owns /etc/shadow, and people keep projects in /usr/src, so neither folder is open whole. */
static const struct {
    const char *folder, *entries;
} readable[] = {
    {"/", "lib lib32 lib64"},
    {"/usr", LIBRARIES " share"},
    {"/usr/local", LIBRARIES},
    {"/nix", "store"},
    {"/etc", "ld.so.cache localtime java* jvm* python3* crypto-policies"},
    {"/dev", "zero random urandom"},
    {"/sys/devices/system", "cpu"},
};

/* Where a build finds an assembler and a linker. */
static const char *const system_places[] = {"/", "/usr", "/usr/local"};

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

static bool is_same_file(const char *a, const char *b) {
    struct stat infos[2];
    return a && stat(a, &infos[0]) == 0 && stat(b, &infos[1]) == 0 &&
           infos[0].st_dev == infos[1].st_dev && infos[0].st_ino == infos[1].st_ino;
}

struct place {
    char path[PATH_MAX + sizeof "/../pyvenv.cfg"];
};

/* PLACE and then `more`, for a tool whose path is PLACE/bin/gcc. */
static struct place place_of(const char *tool, const char *more) {
    struct place place;
    snprintf(place.path, sizeof place.path, "%.*s/..%s", (int)(strrchr(tool, '/') - tool), tool,
             more);
    return place;
}

/* The bin and the lib in a home folder are its owner's, whatever has been put among them. */
static void allow_toolchain(int ruleset, const char *tool, const struct run *run) {
    const struct passwd *user = getpwuid(geteuid());
    struct place place = place_of(tool, "");
    if (is_same_file(getenv("HOME"), place.path) ||
        is_same_file(user ? user->pw_dir : NULL, place.path) ||
        is_same_file("/home", place_of(tool, "/..").path)) {
        return;
    }
    allow_reading(ruleset, place.path, run->is_test ? LIBRARIES : LIBRARIES " " TOOLS);
}

/* What execvp will find on that search path. */
static void allow_command(int ruleset, const char *name, const char *search_path) {
    char path[PATH_MAX];
    if (!strchr(name, '/') && find_on_path(search_path, name, path)) {
        allow(ruleset, AT_FDCWD, path, TO_READ);
    }
}

static bool restrict_files(const struct run *run, const char *search_path) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = EVERY_RIGHT};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0) {
        return false;
    }
    for (size_t i = 0; i < ARRAY_SIZE(readable); i++) {
        allow_reading(ruleset, readable[i].folder, readable[i].entries);
    }
    for (size_t i = 0; !run->is_test && i < ARRAY_SIZE(system_places); i++) {
        allow_reading(ruleset, system_places[i], TOOLS);
    }
    allow_command(ruleset, *run->command, search_path);
    char real[PATH_MAX];
    if (realpath(run->tool, real)) {
        allow_toolchain(ruleset, real, run);
    }
    /* The python3 of a virtual environment is a link, and its packages are beside the link. */
    if (access(place_of(run->tool, "/pyvenv.cfg").path, F_OK) == 0) {
        allow_toolchain(ruleset, run->tool, run);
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

/* Stands in a filter for the id of the process that loads it, which is known only after the
 * fork. */
#define OWN_ID 0x7e57ab1e

#define AS_A_THREAD (CLONE_THREAD | CLONE_FILES)

struct call_rule {
    const char *names;
    uint32_t action;
    unsigned condition_count;
    struct scmp_arg_cmp condition;
};

/* clang-format off */
#define ALWAYS(action, names) {names, action, 0, {0}}
#define ON_BITS(action, names, argument, mask, value) \
    {names, action, 1, {argument, SCMP_CMP_MASKED_EQ, mask, value}}
/* clang-format on */
#define IF_BITS(names, argument, mask, value) ON_BITS(SCMP_ACT_ALLOW, names, argument, mask, value)
#define IF_IS(names, argument, value) IF_BITS(names, argument, UINT32_MAX, value)

/* Any call that no rule allows fails as if the kernel lacked it, which libraries are used to. A
 * name that this architecture lacks is skipped. */
static const struct call_rule for_all[] = {
    ALWAYS(SCMP_ACT_ALLOW, /* descriptors and files */
           "read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe "
           "pipe2 sendfile copy_file_range fadvise64 fsync fdatasync ftruncate creat stat lstat "
           "fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat "
           "getdents64 getcwd chdir fchdir umask recvfrom recvmsg sendto shutdown mkdir mkdirat "
           "rmdir unlink unlinkat rename renameat renameat2"),
    ALWAYS(SCMP_ACT_ALLOW, /* memory */
           "brk munmap mremap mprotect madvise mincore msync membarrier"),
    ALWAYS(SCMP_ACT_ALLOW, /* waiting and time */
           "futex poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait "
           "epoll_pwait eventfd2 nanosleep clock_nanosleep pause sched_yield restart_syscall wait4 "
           "waitid time gettimeofday clock_gettime clock_getres times alarm getitimer setitimer"),
    ALWAYS(SCMP_ACT_ALLOW, /* the process itself */
           "execve exit exit_group arch_prctl personality set_tid_address set_robust_list "
           "rseq rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait "
           "sigaltstack getpid gettid getppid getpgrp getuid geteuid getgid getegid getgroups "
           "getrusage getrlimit setrlimit sched_getaffinity getcpu getrandom uname sysinfo"),
    IF_IS("prlimit64", 0, 0),
    IF_IS("kill tkill tgkill", 0, OWN_ID),
    IF_IS("kill", 0, 0), /* its own group */

    /* Other options could hide it in /proc, or cancel its death signal. */
    IF_IS("prctl", 0, PR_SET_NAME),
    IF_IS("prctl", 0, PR_GET_NAME),

    /* Landlock's first ABI version would let O_TRUNC empty a file that is opened only to read. */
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
    {0},
};

static const struct call_rule for_builds[] = {
    ALWAYS(SCMP_ACT_ALLOW, "fork vfork mmap close_range sendmsg"),
    IF_BITS("clone", 0, CLONE_NEWUSER, 0),
    {0},
};

/* A test can hold nothing out of the supervisor's sight: not pages of shared memory that it has
 * unmapped, and not descriptors in a table of their own or in a socket. */
static const struct call_rule for_tests[] = {
    IF_BITS("clone", 0, AS_A_THREAD, AS_A_THREAD),
    ON_BITS(SCMP_ACT_ERRNO(EPERM), "clone", 0, CLONE_THREAD, 0),
    ALWAYS(SCMP_ACT_ERRNO(EPERM), "fork vfork"),
    IF_BITS("mmap", 3, MAP_SHARED, 0),
    IF_BITS("mmap", 3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED),
    ON_BITS(SCMP_ACT_ERRNO(EPERM), "mmap", 3, MAP_SHARED | MAP_ANONYMOUS,
            MAP_SHARED | MAP_ANONYMOUS),
    {0},
};

static int add_rules(scmp_filter_ctx context, const struct call_rule *rules) {
    int error = 0;
    for (const struct call_rule *rule = rules; rule->names; rule++) {
        for (struct span rest = span_of(rule->names); !error && !span_is_empty(rest);) {
            int number = seccomp_syscall_resolve_name(excerpt(span_cut(&rest, ' ')).text);
            error = number < 0 ? 0
                               : seccomp_rule_add_array(context, rule->action, number,
                                                        rule->condition_count, &rule->condition);
        }
    }
    return error;
}

static bool compile(struct filter *filter, const struct call_rule *own_rules) {
    scmp_filter_ctx context = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    int file = memfd_create("filter", MFD_CLOEXEC);
    bool is_written = context && add_rules(context, for_all) == 0 &&
                      add_rules(context, own_rules) == 0 && seccomp_export_bpf(context, file) == 0;
    ssize_t size = is_written ? pread(file, filter->code, sizeof filter->code, 0) : 0;
    seccomp_release(context);
    close(file);
    filter->length = size > 0 ? (unsigned short)((size_t)size / sizeof *filter->code) : 0;
    errno = ENOSYS;
    return filter->length > 0;
}

bool confinement_prepare(struct filters *filters) {
    return filters->of_test.length > 0 ||
           (compile(&filters->of_build, for_builds) && compile(&filters->of_test, for_tests));
}

static bool restrict_calls(struct filter *filter) {
    uint32_t id = (uint32_t)getpid();
    for (struct sock_filter *step = filter->code; step < filter->code + filter->length; step++) {
        step->k = step->k == OWN_ID ? id : step->k;
    }
    /* Without the flag, an older kernel slows down every program that has a filter. */
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &(struct sock_fprog){filter->length, filter->code}) == 0;
}

/* Entering */

/* Node does not start if it may not read OpenSSL's settings, wherever those are. */
static bool set_environment(const char *search_path) {
    char here[PATH_MAX];
    return getcwd(here, sizeof here) && clearenv() == 0 && setenv("PATH", search_path, true) == 0 &&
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
static bool set_close_on_exec(void) {
    const unsigned at_exec = 1 << 2; /* CLOSE_RANGE_CLOEXEC, which musl lacks */
    return syscall(SYS_close_range, STDERR_FILENO + 1, UINT_MAX, at_exec) == 0;
}

bool confinement_enter(struct filters *filters, const struct run *run) {
    char search_path[PATH_MAX + 64];
    snprintf(search_path, sizeof search_path, "%.*s:/usr/local/bin:/usr/bin:/bin",
             (int)(strrchr(run->tool, '/') - run->tool), run->tool);
    return set_close_on_exec() && drop_privileges() && restrict_files(run, search_path) &&
           set_environment(search_path) &&
           restrict_calls(run->is_test ? &filters->of_test : &filters->of_build);
}
