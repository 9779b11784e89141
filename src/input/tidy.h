/* What copying from a web page, a chat or an old editor does to a text. */
#pragma once

#include "base/span.h"

/* Makes odd spaces plain ones, and drops invisible marks, a last Ctrl-Z and the lines of a code
 * fence. The text is changed in place, and keeps its lines and a NUL after it. Returns whether it
 * needed any of that. */
bool tidy(char *text, size_t *length);

/* Likewise makes spaces of the tabs before a line's cells, unless tabs stand between them too. */
bool tidy_indents(char *text, size_t length);
