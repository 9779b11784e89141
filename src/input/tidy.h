/* What copying from a web page, a chat or an old editor does to a text. */
#pragma once

#include "base/span.h"

/* Makes odd spaces plain ones, and drops invisible marks, a last Ctrl-Z, the lines of a code fence
 * and tabs that only indent. The text is changed in place, and keeps its lines and a NUL after it.
 * Returns whether it needed any of that. */
bool tidy(char *text, size_t *length);
