#include "judge/program/descendants.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/span.h"
#include "base/util.h"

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

/* /proc is in order of ids, so a parent comes before its children unless the ids have wrapped. A
 * child that is missed for that is found once its parent has died. */
struct usage descendants_visit(int signal) {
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
