#include "judge/program/processes.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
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

/* A process's own state and memory are those of its first thread. In a JVM that one just waits, and
 * after pthread_exit it has no memory. */
static void add_threads(uint64_t pid, struct usage *usage) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%u/task", (unsigned)pid);
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    size_t pages = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        uint64_t id;
        uint64_t fields[FIELDS] = {0};
        if (span_to_number(span_of(entry->d_name), &id) && read_fields(folder, id, fields)) {
            usage->threads++;
            usage->wants_cpu |= fields[FIELD_STATE] == 'R';
            usage->live_thread =
                pages == 0 && fields[FIELD_RESIDENT] > 0 ? (pid_t)id : usage->live_thread;
            pages = max_size(pages, fields[FIELD_RESIDENT]);
        }
    }
    closedir(folder);
    usage->memory += pages * (size_t)getpagesize();
}

/* /proc is in order of ids, so a parent comes before its children unless the ids have wrapped. A
 * child that is missed for that is found once its parent has died. */
struct usage descendants_visit(int signal) {
    struct usage usage = {0};
    uint64_t family[256] = {(uint64_t)getpid()};
    size_t count = 1;
    DIR *folder = opendir("/proc");
    for (const struct dirent *entry;
         folder && count < ARRAY_SIZE(family) && (entry = readdir(folder));) {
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
        add_threads(pid, &usage);
        kill((pid_t)pid, signal);
    }
    if (folder) {
        closedir(folder);
    }
    return usage;
}

/* Standard input is a file with no name too, but is the judge's. */
static size_t open_files_size(pid_t thread, const char *folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/proc/%d/fd", thread);
    DIR *files = opendir(path);
    if (!files) {
        return 0;
    }
    size_t size = 0;
    for (const struct dirent *entry; (entry = readdir(files));) {
        struct stat info;
        ssize_t length = readlinkat(dirfd(files), entry->d_name, path, sizeof path);
        bool is_elsewhere =
            length > 0 && !span_starts_with((struct span){path, path + length}, folder);
        if (!is_elsewhere && fstatat(dirfd(files), entry->d_name, &info, 0) == 0 &&
            info.st_nlink == 0) {
            size += (size_t)info.st_size;
        }
    }
    closedir(files);
    return size;
}

static size_t count_mapped_files(pid_t thread, const char *folder) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/maps", thread);
    FILE *maps = fopen(path, "re");
    if (!maps) {
        return 0;
    }
    size_t count = 0;
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, maps) > 0;) {
        count += strstr(line, folder) && strstr(line, " (deleted)\n");
    }
    free(line);
    fclose(maps);
    return count;
}

size_t removed_files_size(pid_t thread, const char *folder, size_t unknown) {
    return open_files_size(thread, folder) + count_mapped_files(thread, folder) * unknown;
}
