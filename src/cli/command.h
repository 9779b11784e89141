/* The command line: what a command is, and how the arguments become a run of one. A new command is
 * one of these structures and a row in main.c. Its flags and its help follow from its tables. */
#pragma once

#include "api/puzzle.h"
#include "cli/io.h"
#include "cli/settings.h"

#define MAX_FLAGS 48 /* of one command */
#define MAX_REPEATS 256

/* What a command is handed when it runs. */
struct invocation {
    const struct command *command;
    const struct puzzle *puzzle; /* if the command is about one */
    struct settings settings;
    struct parameter parameters[MAX_FLAGS]; /* the flags that are the operation's options */
    size_t parameter_count;
    const char *given[MAX_FLAGS];      /* for each of the command's own flags, or NULL */
    const char *repeated[MAX_REPEATS]; /* each value of its one flag that repeats */
    size_t repeat_count;
    char **operands; /* ends with NULL */
    bool has_dashes; /* some of them stood after "--" */
};

struct command {
    const char *name; /* NULL if each puzzle's name is this command */

    /* For a command whose next word names a puzzle: whether it can work with that one. */
    bool (*supports)(const struct puzzle *puzzle);

    const char *summary; /* a puzzle's title is put before it if that puzzle names the command */
    const char *notes;   /* for the end of its help, in place of the usual ones; or NULL */
    const char *unavailable_message; /* set if this build lacks the command */
    const char *operands;
    size_t min_operands, max_operands;

    const char *settings;            /* those that it uses, as "a|b"; NULL for all */
    const struct option_spec *flags; /* its own; or NULL */

    /* The operation whose options, and whose puzzle's settings, are its flags too; or NULL. */
    const struct operation *(*operation)(const struct puzzle *puzzle);

    /* Returns the exit status, having said on stderr what went wrong. */
    int (*run)(const struct invocation *invocation);
};

/* Runs the command that the arguments ask for, and returns the exit status. It may change the
 * arguments. `commands` ends with NULL, and the first is the default. */
int command_line_run(const struct command *const *commands, int count, char **arguments);

/* Reads the command's own flags into `values`. On failure it has said why on stderr. */
bool read_own_flags(const struct invocation *invocation, void *values);

/* Runs `work` with a catch, for a command that allocates outside any call. If the system refuses it
 * memory, this says so and returns `oom_status`, and nothing has been freed. */
int run_with_catch(int (*work)(const struct invocation *), const struct invocation *invocation,
                   int oom_status);

static inline bool has_contest(const struct puzzle *puzzle) {
    return puzzle->contest != NULL;
}
