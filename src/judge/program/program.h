/* The program under test: a command as the user gave it, or a source file that the judge builds. */
#pragma once

#include "base/problem.h"
#include "base/text.h"
#include "judge/program/languages.h"
#include "judge/program/runner.h"

struct toolchain {
    char tool[PATH_MAX];
    struct phrase version; /* the first line that it prints of that; empty until it is found */
};

/* Fails if the runner is to confine, and this system does not let it. */
bool check_confinement(struct runner *runner, struct problem *problem);

struct program {
    struct runner *runner;
    const char *name;                  /* as the user gave it */
    char *const *command;              /* NULL for a source file */
    const struct language *language;   /* of a command it is a guess, or NULL */
    const struct toolchain *toolchain; /* of a source file */
    struct span source;                /* borrowed */
    struct source_names names;
};

/* What one run is given. */
struct resources {
    struct limits limits;
    size_t heap; /* for a runtime that is told it; else 0 */
};

void program_init_command(struct program *program, struct runner *runner, char *const *command);

/* Copies the source into a new folder of the runner's, as a contest would. `path` must be of a
 * known language. `toolchains` has a place for each language. */
bool program_init_source(struct program *program, struct runner *runner, const char *path,
                         struct span source, struct toolchain *toolchains, struct problem *problem);

/* Puts a file beside the source's copy. */
bool program_add_file(const struct program *program, const char *name, struct span text,
                      struct problem *problem);

/* Removes the folder, if there is one. */
void program_finish(struct program *program);

/* What a sentence calls the program's file. */
static inline struct excerpt program_title(const struct program *program) {
    return excerpt(span_of(path_basename(program->name)));
}

/* The language of a source file; NULL for a command, which is given nothing by its language. */
static inline const struct language *program_language(const struct program *program) {
    return program->command ? NULL : program->language;
}

/* The user's limits with what the program's runtime is allowed on top. */
struct resources program_resources(const struct program *program, struct limits limits);

/* One of the language's commands, filled in. */
struct command_line program_line(const struct program *program, const char *pattern,
                                 struct resources resources);

/* Runs one of the language's commands that build. */
const struct run *program_build(const struct program *program, const char *pattern);

const struct run *program_run(const struct program *program, struct span input,
                              struct resources resources);
