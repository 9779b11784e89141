/* What a command is, and what it is handed when it runs. A new one is a file that defines one of
 * these, and a row in commands.c. */
#pragma once

#include "api/puzzle.h"
#include "cli/complain.h"
#include "cli/settings.h"

#define MOST_FLAGS 48 /* of one command */

struct invocation {
    const struct command *command;
    const struct puzzle *puzzle; /* if the command is about one */
    struct settings settings;
    struct parameter parameters[MOST_FLAGS]; /* the flags that are the operation's options */
    size_t parameter_count;
    char **operands; /* ends with NULL */
};

struct command {
    const char *name;    /* NULL if each puzzle's name is this command */
    const char *summary; /* a sentence; a puzzle's title is put before it for those commands */
    const char *operands;
    size_t most_operands;
    const char *settings; /* those that it heeds, as "a|b"; NULL for all */

    /* The operation whose options are flags of this command too; or NULL. */
    const struct operation *(*operation)(const struct puzzle *puzzle);

    /* Returns the exit status, having said on stderr what went wrong. */
    int (*run)(const struct invocation *invocation);
};
