/* Why a program's whole output is not the right one.
 *
 * A cause is named only if the output is exactly what that one mistake would have printed.
 * Otherwise the diagnosis gives facts: the smallest wrong case, if it is beyond doubt which line is
 * whose, and what is there that does not belong. */
#pragma once

#include "contest/answers.h"

enum cause {
    CAUSE_NONE,
    CAUSE_LINE_BREAKS,
    CAUSE_LABELS,
    CAUSE_EXTRA_LINES,
    CAUSE_MISSING_LINE,
    CAUSE_STOPPED_EARLY,
    CAUSE_OTHER_INPUT,
    CAUSE_OVERFLOW,
    CAUSE_DECIMAL,
    CAUSE_SWAPPED,
    CAUSE_ZERO_BASED,
    CAUSE_ORDER,
    CAUSE_WRONG_ANSWER,
    CAUSES,
};

struct cause_name {
    const char *code; /* which never changes; NULL for none */
    const char *in_words;
};

extern const struct cause_name cause_names[CAUSES];

struct diagnosis {
    /* The caller fills these, and zeroes the rest. */
    const struct contest *contest;
    struct memory *memory; /* for all that follows */
    const struct cases *cases;
    struct span input, output; /* as the program read and printed them */

    struct answers expected;
    struct answers printed; /* only those up to MAX_SURPLUS past the expected are kept */
    bool is_unambiguous;    /* no other line could be one of those answers */
    struct answers numbers; /* the lines that hold only numbers, be those well-formed or not */
    /* If as many are printed as expected: how many differ, and which of those surely stand for
     * their own case. */
    size_t differing;
    bool *is_surely_wrong;

    bool right; /* as the judge decides it */
    enum cause cause;
    size_t blamed;        /* the case, from 1; 0 if none is to blame */
    struct buffer detail; /* sentences for a person */
};

#define MAX_SURPLUS 9

void diagnose(struct diagnosis *diagnosis);

/* For a contest: adds a sentence to the detail. */
PRINTF_LIKE(2) void diagnosis_say(struct diagnosis *diagnosis, const char *format, ...);
