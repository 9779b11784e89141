/* Options, wherever they come from: a query parameter, a form's field, a JSON member, a flag or a
 * variable of the environment. One row of a table says what an option takes and where it goes. */
#pragma once

#include "base/json.h"
#include "base/text.h"

enum option_kind {
    OPTION_SWITCH,  /* bool */
    OPTION_COUNT,   /* size_t */
    OPTION_SIZE,    /* size_t; takes K, M and G */
    OPTION_SECONDS, /* int64_t, in nanoseconds; takes decimals */
    OPTION_CHOICE,  /* size_t, an index */
    OPTION_SEED,    /* uint64_t: a number as it is, or a hash of any other short text */
    OPTION_TEXT,    /* const char *; only for the command line, whose texts last and end in NUL */
};

struct text_rule {
    const char *placeholder; /* for --help */
    const char *expected;    /* to follow "must be" */
    bool (*accepts)(const char *text);
    bool repeats; /* its flag may be given many times */
};

#define AUTO "auto" /* as a default, it leaves the value for the program to choose */

/* A table of these ends with one that has no name. */
struct option_spec {
    const char *name; /* max_body, for --max-body and PUZZLED_MAX_BODY */
    enum option_kind kind;
    size_t offset; /* of its value, in the structure that the table fills */

    uint64_t min, max;            /* seconds are in milliseconds here; a `max` of 0 is no limit */
    const char *const *choices;   /* ends with NULL */
    const struct text_rule *rule; /* for a text */

    const char *default_text; /* a flag's default; NULL leaves the value as it is */
    const char *help;         /* an operation's option is a flag too if it has this */
};

/* The option of that name in any letter case, or NULL. The table may be NULL too. */
const struct option_spec *option_named(const struct option_spec *options, struct span name);

/* Reads `text` into the option's place in `values`. */
bool option_read(const struct option_spec *option, struct span text, void *values);

/* What `option_read` accepts: in words that follow "must be", and as "N" or "a|b" for --help. A
 * switch's placeholder is empty. */
struct phrase option_expected(const struct option_spec *option);
struct phrase option_placeholder(const struct option_spec *option);

/* Its value, with sizes in bytes and times in seconds. */
cJSON *option_to_json(const struct option_spec *option, const void *values);
