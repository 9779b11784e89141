#pragma once

#include "base/span.h"

/* Whether a line starts as a title does: with a non-ASCII letter, or with a word that cannot be a
 * slip for digits. */
bool starts_as_title(struct span line);

/* Whether it is "#" alone, or "# " and anything. */
bool is_comment(struct span line);

/* Whether a field could be a column's name: it starts with a letter, and is not what programs write
 * in place of a number. */
bool is_name(struct span field);
