#pragma once

#include "cli/flags.h"

/* Each prints on stdout. The overview ends with the flags of `usual`, the default command. */
void help_print_overview(const struct command *usual);
void help_print_command(const struct invocation *invocation);

/* What follows "puzzled" to name the command. Where a puzzle has yet to be named,
 * all that it suits. */
struct phrase command_title(const struct invocation *invocation);
