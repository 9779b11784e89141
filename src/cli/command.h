/* What a command is, and what it is handed when it runs. A new one is a file that defines one of
 * these, and a row in commands.c. */
#pragma once

#include "api/puzzle.h"
#include "cli/complain.h"
#include "cli/settings.h"

#define MOST_FLAGS 48 /* of one command */
#define MOST_FILES 256

struct invocation {
    const struct command *command;
    const struct puzzle *puzzle; /* if the command is about one */
    struct settings settings;
    struct parameter parameters[MOST_FLAGS]; /* the flags that are the operation's options */
    size_t parameter_count;
    const char *given[MOST_FLAGS]; /* for each of the command's own flags, or NULL */
    const char *files[MOST_FILES]; /* each value of its one flag that may be repeated */
    size_t file_count;
    char **operands; /* ends with NULL */
    bool has_dashes; /* some of them stood after "--" */
};

struct command {
    const char *name; /* NULL if each puzzle's name is this command */

    /* For a command whose next word names a puzzle: whether it can work with that one. */
    bool (*suits)(const struct puzzle *puzzle);

    const char *summary; /* a puzzle's title is put before it if that puzzle names the command */
    const char *notes;   /* for the end of its help, in place of the usual ones; or NULL */
    const char *operands;
    size_t least_operands, most_operands;

    const char *settings;     /* those that it heeds, as "a|b"; NULL for all */
    const struct flag *flags; /* its own, which it reads from `given`; or NULL */

    /* The operation whose options, and whose puzzle's settings, are its flags too; or NULL. */
    const struct operation *(*operation)(const struct puzzle *puzzle);

    /* Returns the exit status, having said on stderr what went wrong. */
    int (*run)(const struct invocation *invocation);
};

/* Runs `work` with a catch, for a command that allocates outside any call. If the system refuses it
 * memory, this says so and returns `status_then`, and nothing has been freed. */
int run_or_complain(int (*work)(const struct invocation *), const struct invocation *invocation,
                    int status_then);

static inline bool has_contest(const struct puzzle *puzzle) {
    return puzzle->contest != NULL;
}
