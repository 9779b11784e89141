/* Normalising a text: this undoes what copying from a web page, a chat or an old editor does to it,
 * and what typing it on one line does. */
#pragma once

#include "base/span.h"

/* Makes odd spaces and tab indents plain spaces, and drops invisible marks, a last Ctrl-Z and the
 * lines of a code fence. The text is changed in place and keeps its lines. Returns its new length,
 * which is no greater. */
size_t tidy(char *text, size_t length);

/* Only the part that makes spaces of the tabs before a line's cells. */
void tidy_indents(char *text, size_t length);

/* If the text is one line, makes a line break of each "/" in it, and returns true. */
bool break_at_slashes(char *text, size_t length);
