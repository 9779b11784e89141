#pragma once

#include <string.h>

/* What the commands of a language call one source file. */
struct source_names {
    char file[128];
    char main_class[256];
};

static inline const char *without_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
