/* The languages that the judge can take as source. A new one is a row in languages.c. */
#pragma once

#include <string.h>

#include "base/span.h"
#include "base/text.h"

/* What the commands of a language call one source file. */
struct source_names {
    char file[128];
    char main_class[256];
};

static inline const char *path_basename(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Looks for a command in the folders of `search_path`, and writes its path, of PATH_MAX at most. */
bool find_on_path(const char *search_path, const char *name, char *path);

/* How to find the line to blame in what a dying program prints. */
struct trace_format {
    const char *opening;     /* the trace starts with this; NULL if there is none */
    const char *before_line; /* what stands between the file's name and a line's number */
    bool innermost_last;
};

/* How to ask a language's tool for its own path. */
struct path_query {
    const char *command; /* NULL if the one on the PATH is the real one */
    const char *before;  /* what it prints before a path */
    const char *after;   /* what that path lacks */
    bool is_on_stderr;
};

#define LANGUAGES 6

struct language {
    const char *name;
    const char *extensions; /* as "a|b" */
    const char *headers;    /* the extensions of files that are copied with a source; or NULL */
    const char *runtimes;   /* commands that run it, as "a|b" and without a version; or NULL */

    /* Commands, in which program.c fills in the words in braces. A language with no compiler has
     * its syntax checked. `build_sanitized` may be NULL. A run starts one folder below a build. */
    const char *build, *run, *build_sanitized;
    struct path_query path_query;
    /* For a language in which the text decides the names; or NULL. */
    void (*find_names)(struct span source, struct source_names *names);

    /* What its runtime may use on top of the limits. */
    int64_t cpu_allowance; /* nanoseconds */
    size_t memory_allowance;
    size_t heap_factor; /* {heap} is so many times the memory limit; 0 if it is not set */

    const char *out_of_heap; /* what its runtime prints when it dies for lack of that; or NULL */
    struct trace_format trace;
};

/* By the extension of a file's name, in any letter case but for ".C"; or NULL. */
const struct language *language_of_file(const char *path);

bool is_header_of(const struct language *language, const char *path);

/* The language that a command seems to run, for reading its stderr; or NULL. */
const struct language *language_of_command(char *const *command);

extern const struct language languages[LANGUAGES];

/* ".c, .cpp or .java", of all that can be judged as source. */
struct phrase source_extensions(void);
