/* The kinds of value that an option can have. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum value_kind {
    VALUE_COUNT,   /* size_t */
    VALUE_SIZE,    /* size_t; takes K, M and G */
    VALUE_SECONDS, /* int64_t, in nanoseconds; takes decimals */
    VALUE_CHOICE,  /* size_t, an index */
    VALUE_HOST,    /* struct sockaddr_storage; a number or "localhost", never looked up */
    VALUE_ORIGINS, /* const char * */
};

struct value_type {
    enum value_kind kind;
    size_t least, most;  /* for seconds, in milliseconds */
    const char *choices; /* "a|b|c" */
};

bool value_parse(const struct value_type *type, const char *text, void *out);

/* "N", "SIZE" and so on, for --help. */
const char *value_placeholder(const struct value_type *type);

/* What `value_parse` accepts, to follow "must be". */
void value_describe(const struct value_type *type, char *out, size_t size);
