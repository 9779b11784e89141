/* Whole files, in and out. */
#pragma once

#include <stdio.h>

#include "api/call.h"

/* Makes the file the call's body, within its limits. NULL and "-" are stdin. On failure the call's
 * problem says why. */
bool read_file(struct call *call, const char *path);

/* Writes `text` to a file that fopen has just opened or failed to, and closes it. On failure it has
 * said why on stderr. */
bool write_and_close(FILE *file, const char *path, struct span text);
