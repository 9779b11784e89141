#include "judge/program/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/util.h"

#define MAX_DEPTH 32 /* each level takes a descriptor and a frame */
#define MAX_FILES_LISTED 3

static int is_own_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* A program may have made a folder that its owner cannot read. NULL if it cannot be opened. */
static DIR *open_folder(int parent, const char *name, const struct stat *info) {
    if ((info->st_mode & S_IRWXU) != S_IRWXU && fchmodat(parent, name, S_IRWXU, 0) != 0) {
        return NULL;
    }
    return fdopendir(openat(parent, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static size_t measure(int parent, const char *name, size_t depth) {
    struct stat info;
    if (fstatat(parent, name, &info, AT_SYMLINK_NOFOLLOW) != 0) {
        return 0;
    }
    size_t size = depth > MAX_DEPTH ? SIZE_MAX : max_size((size_t)info.st_size, 4 * KIB);
    DIR *folder = S_ISDIR(info.st_mode) ? open_folder(parent, name, &info) : NULL;
    if (!folder) {
        return size;
    }
    for (const struct dirent *entry; size < SIZE_MAX && (entry = readdir(folder));) {
        size_t more = is_own_entry(entry) ? measure(dirfd(folder), entry->d_name, depth + 1) : 0;
        size += min_size(more, SIZE_MAX - size);
    }
    closedir(folder);
    return size;
}

size_t folder_size(const char *path) {
    return measure(AT_FDCWD, path, 0);
}

struct phrase folder_describe(const char *path) {
    struct phrase list = {""};
    struct dirent **entries = NULL;
    int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    int count = scandir(path, &entries, is_own_entry, versionsort);
    size_t files = 0;
    for (int i = 0; i < count; i++) {
        struct stat info;
        if (fstatat(folder, entries[i]->d_name, &info, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(info.st_mode) && ++files <= MAX_FILES_LISTED) {
            char file[sizeof(struct excerpt) + sizeof "\"\" (18446744073709551615 bytes)"];
            size_t size = (size_t)info.st_size;
            snprintf(file, sizeof file, "\"%s\" (%zu byte%s)",
                     excerpt(span_of(entries[i]->d_name)).text, size, plural(size));
            phrase_add(&list, file, false, "");
        }
        free(entries[i]);
    }
    if (files > MAX_FILES_LISTED) {
        phrase_add(&list, "more", true, " and ");
    }
    free(entries);
    close(folder);
    return list;
}

/* What lies too deep is moved up into `top`, under a name of its own. Returns whether anything was.
 * NOLINTNEXTLINE(misc-no-recursion) */
static bool remove_entry(int parent, const char *name, size_t depth, int top) {
    struct stat info;
    if (fstatat(parent, name, &info, AT_SYMLINK_NOFOLLOW) != 0) {
        return false;
    }
    DIR *folder = S_ISDIR(info.st_mode) ? open_folder(parent, name, &info) : NULL;
    bool has_moved = false;
    if (folder && depth > MAX_DEPTH) {
        char inode[24];
        print_fixed(inode, info.st_ino, 0);
        has_moved = renameat(parent, name, top, inode) == 0;
    }
    for (const struct dirent *entry; folder && depth <= MAX_DEPTH && (entry = readdir(folder));) {
        has_moved |= is_own_entry(entry) && remove_entry(dirfd(folder), entry->d_name, depth + 1,
                                                         depth == 0 ? dirfd(folder) : top);
    }
    if (folder) {
        closedir(folder);
    }
    unlinkat(parent, name, S_ISDIR(info.st_mode) ? AT_REMOVEDIR : 0);
    return has_moved;
}

void folder_remove(const char *path) {
    while (remove_entry(AT_FDCWD, path, 0, -1)) {
    }
}
