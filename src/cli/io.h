/* What the commands read and print. */
#pragma once

#include <stdio.h>

#include "api/call.h"
#include "base/util.h"

#define EXIT_USAGE 2

/* Says what went wrong, as one line on stderr. Returns false. */
PRINTF_LIKE(1) bool print_error(const char *format, ...);

/* Whether stdout is a terminal whose user has not turned colour off. */
bool wants_colour(void);

/* On failure it has said why on stderr. */
bool print_text(struct span text);

/* Prints the warnings of a call that has run, and then its reply or its problem. */
bool print_outcome(const struct call *call);

/* Makes the file the call's body, within its limits. NULL and "-" are stdin. On failure the call's
 * problem says why. */
bool read_file(struct call *call, const char *path);

/* Writes `text` to a file that fopen has just opened or failed to, and closes it. On failure it has
 * said why on stderr. */
bool write_and_close(FILE *file, const char *path, struct span text);
