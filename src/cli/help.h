#pragma once

#include "cli/flags.h"

/* Each prints on stdout. */
void help_print_overview(void);
void help_print_command(const struct invocation *invocation);

/* What follows "puzzled" to name the command. Where a puzzle has yet to be named, all that it
 * suits.
 */
struct phrase command_title(const struct invocation *invocation);
