/* Flags, and the kinds of value that they can have. */
#pragma once

#include "base/json.h"

enum value_kind {
    VALUE_COUNT,   /* size_t */
    VALUE_SIZE,    /* size_t; takes K, M and G */
    VALUE_SECONDS, /* int64_t, in nanoseconds; takes decimals */
    VALUE_CHOICE,  /* size_t, an index */
    VALUE_HOST,    /* struct sockaddr_storage; a number or "localhost", never looked up */
    VALUE_ORIGINS, /* const char * */
    VALUE_FILE,    /* const char * */
    VALUE_FILES,   /* const char *, the last; the invocation's `files` has them all */
    VALUE_SWITCH,  /* bool; the flag takes no value */
};

struct value_type {
    enum value_kind kind;
    size_t least, most;  /* for seconds, in milliseconds */
    const char *choices; /* "a|b|c" */
};

bool value_parse(const struct value_type *type, const char *text, void *out);

/* "N", "SIZE" and so on, for --help; NULL for a switch. */
const char *value_placeholder(const struct value_type *type);

#define AUTO "auto" /* as a default, it leaves the value for the program to choose */

/* A flag, and where its value goes in some structure. */
struct flag {
    const char *name;
    size_t offset;
    const char *fallback; /* NULL leaves the value as it is */
    struct value_type type;
    const char *help;
};

/* Reads `text`, or the default if that is NULL, into `values`. `variable` is where the text came
 * from, if not from the flag. On failure it has said why on stderr. */
bool flag_read(const struct flag *flag, const char *text, const char *variable, void *values);

/* The same for a table that ends with a flag of no name, with the text `given`
 * for each, or NULL. */
bool flags_read(const struct flag *flags, const char *const *given, void *values);

/* The value of a setting, in bytes or seconds. */
cJSON *flag_to_json(const struct flag *flag, const void *values);
