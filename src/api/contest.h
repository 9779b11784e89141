/* What a puzzle knows about testing a program that was written for its contest. Inputs and outputs
 * here are the contest's own text. */
#pragma once

#include "api/call.h"

enum test_size {
    TEST_SMALL, /* for faults of logic; even a slow program answers at once */
    TEST_LARGE, /* for what breaks only with size */
    TEST_SIZES,
};

struct test_name {
    char text[80];
};

struct test {
    struct test_name name; /* of letters, digits and hyphens, unless it is a user's file */
    const char *topic;     /* what it covers, for a list in a sentence */
    struct buffer input;
    size_t cases;
};

struct round {
    const char *topic;
    size_t end; /* how many named tests there are in it and before it */
};

/* The judge's side of shrinking. */
struct trial {
    /* Whether the program fails on `input` as it did at first. If so, that is now the failure. */
    bool (*still_fails)(struct trial *trial, struct span input);
    bool passed;              /* whether the program was right in the latest run */
    bool is_over;             /* set when the time for it has run out */
    bool needs_several_cases; /* the shrinker's finding: each case that is left passes alone */
};

struct contest {
    size_t memory_limit;

    /* The tests of each size are a series. It starts with this many that were chosen for what they
     * show and are the same for every seed; a series with none of those is empty. */
    size_t named[TEST_SIZES];
    /* After this many small tests, every possible input has been tried; 0 if they never end. */
    size_t all_inputs;

    /* Returns what `write_test` needs, in `memory`. */
    void *(*plan)(struct memory *memory, uint64_t seed);
    /* Fills a test whose input is empty. A named one can be asked for by itself; the others come
     * in order, each once. */
    void (*write_test)(void *plan, enum test_size size, size_t index, struct test *test);

    /* Reads the call's body in any form, and fills the input and `cases` of `test` with it as the
     * contest would write it. Fails, with the call's problem set, if the contest could not. */
    bool (*adopt)(struct call *call, struct test *test);

    /* Tries ever simpler legal inputs than the call's body. NULL if inputs come in one size. */
    void (*shrink)(struct call *call, struct trial *trial);

    const struct examiner *examiner; /* says why an output is wrong */

    /* If an input's first line counts its cases, a round is several named tests as one input. With
     * NULL, each named test is a round. */
    const struct round *rounds;
    size_t round_count;
};

static inline size_t contest_named_count(const struct contest *contest) {
    return contest->named[TEST_SMALL] + contest->named[TEST_LARGE];
}

/* The named tests as one series, the small ones first. */
static inline void contest_write_named(const struct contest *contest, void *plan, size_t index,
                                       struct test *test) {
    size_t small = contest->named[TEST_SMALL];
    contest->write_test(plan, index < small ? TEST_SMALL : TEST_LARGE,
                        index < small ? index : index - small, test);
}
