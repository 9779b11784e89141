/* One thing that a puzzle can be asked to work out, and the options that steer it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "api/format.h"

struct call;

enum query_kind {
    QUERY_FLAG,   /* bool */
    QUERY_NUMBER, /* uint64_t */
    QUERY_CHOICE, /* size_t, an index */
    QUERY_SEED,   /* uint64_t: a number as it is, or a hash of any other short text */
};

/* A query parameter, and where its value goes in a structure of the operation's own. */
struct query_option {
    const char *name;
    enum query_kind kind;
    size_t offset;
    uint64_t least;
    const char *const *choices; /* ends with NULL */
    const char *help;           /* makes it a flag of the operation's command too */
};

struct operation {
    /* Fails having set the problem. */
    bool (*run)(struct call *call);

    bool takes_no_body; /* then its reply follows from its options alone */

    /* The name under which an address or a form may hold the body, and an example; or NULL. */
    const char *field, *field_example;

    const struct query_option *options; /* ends with one that has no name; or NULL */
    unsigned formats;                   /* what the parameter `format` offers; 0 if there is none */
    bool negotiates;                    /* whether an Accept header may choose among them too */
};

static inline bool operation_takes_body(const struct operation *operation) {
    return !operation->takes_no_body;
}
