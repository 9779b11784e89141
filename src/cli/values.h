/* Flags, and the kinds of value that they can have. */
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

#define AUTO "auto" /* as a default, it leaves the value 0 for the program to choose */

/* A flag, and where its value goes in some structure. */
struct flag {
    const char *name;
    size_t offset;
    const char *fallback;
    struct value_type type;
    const char *help;
};

/* Reads `text`, or the default if that is NULL, into `values`. `variable` is where the text came
 * from, if not from the flag. On failure it has said why on stderr. */
bool flag_read(const struct flag *flag, const char *text, const char *variable, void *values);
