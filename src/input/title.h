#pragma once

#include "base/span.h"

/* Whether a line starts as a title does: with a non-ASCII letter, or with a word that cannot be
 * mistyped digits. */
bool starts_as_title(struct span line);

/* Whether `text` is written as `row` is, but for which cells are 1, and for one character. */
bool is_written_like(struct span text, struct span row);

/* Whether it starts with True or False, but for one character at most. */
bool starts_nearly_as_boolean(struct span text);

/* Whether it is "#" alone, or "# " and anything. */
bool is_comment(struct span line);

/* Whether a field could be a column's name: it starts with a letter, and is not what programs write
 * in place of a number. */
bool is_name(struct span field);
