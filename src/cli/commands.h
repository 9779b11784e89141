/* The list of commands, and finding the one that the arguments ask for. */
#pragma once

#include "cli/command.h"

/* Ends with NULL. The first is the default. */
extern const struct command *const commands[];

/* Sets the invocation's command and puzzle from the first words that are not a flag or a setting's
 * value. Either stays NULL if it is unknown. Returns the first word, or NULL if there is none. */
const char *commands_find(struct invocation *invocation, char **arguments);
