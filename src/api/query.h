/* A call's query parameters. */
#pragma once

#include "api/call.h"

/* Describes one parameter. Exactly one of the three targets is set, and holds the default. */
struct query_option {
    const char *name;
    bool *flag;
    uint64_t *number;
    uint64_t least;
    size_t *choice;
    const char *const *choices; /* ends with NULL */
};

/* Reads the parameters into their targets. Warns of unknown ones; fails on a bad value or a repeat.
 */
bool query_read(struct call *call, const struct query_option *options, size_t count);

enum {
    FORMAT_JSON,
    FORMAT_TEXT
};

/* The option `format`, which chooses between those two. */
struct query_option query_format(size_t *format);
