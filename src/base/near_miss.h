/* "Did you mean…", by one rule for every kind of name. */
#pragma once

#include "base/text.h"

/* Starts zeroed but for `typed`. */
struct near_miss {
    struct span typed;
    size_t distance;
    char name[64]; /* the nearest so far, or empty */
};

/* A name is near if it takes one slip of the keys to get there, or two for a long one, or if it has
 * all that was typed within it. Letter case does not count, and "-" is as good as "_". */
void near_miss_consider(struct near_miss *miss, struct span name);

/* ' Did you mean "NAME"?' with `prefix` before the name; or nothing. */
struct phrase near_miss_question(const struct near_miss *miss, const char *prefix);
