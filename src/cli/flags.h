/* The flags of one command, gathered from the tables that define them. */
#pragma once

#include "cli/command.h"

struct command_flag {
    char name[32];
    struct phrase placeholder; /* empty if it takes no value */
    const char *fallback;      /* or NULL */
    const char *help;          /* NULL for a setting that the command has no use for */

    /* One of these says what it is. */
    const struct flag *setting, *own;
    const struct query_option *option;

    const char *given; /* its last value on the command line, or NULL */
};

struct command_flags {
    size_t count;
    struct command_flag list[MOST_FLAGS];
};

void flags_gather(struct command_flags *flags, const struct invocation *invocation);

/* Fills the invocation from what was given. On failure it has said why on stderr. */
bool flags_apply(const struct command_flags *flags, struct invocation *invocation);
