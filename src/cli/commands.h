/* The list of commands, and finding the one that the arguments ask for. */
#pragma once

#include "cli/command.h"

/* Ends with NULL. The first is the default. */
extern const struct command *const commands[];

/* Sets the invocation's command and puzzle from the first word that is not a flag or a flag's
 * value. Returns that word, or NULL if there is none. The command stays NULL if it is unknown. */
const char *commands_find(struct invocation *invocation, char **arguments);
