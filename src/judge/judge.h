/* All that is known of one program's trial. search.c fills it. */
#pragma once

#include "api/puzzle.h"
#include "judge/runner.h"

enum verdict {
    VERDICT_ACCEPTED,
    VERDICT_WRONG_ANSWER,
    VERDICT_RUNTIME_ERROR,
    VERDICT_TIME_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_NONE, /* the program could not be started, or the judge ran out of memory */
};

struct judge_settings {
    struct limits limits;
    int64_t budget; /* nanoseconds, for the search and again for shrinking */
    size_t seed;
    bool exact;
};

/* What the search has tried. */
struct coverage {
    size_t tests[TEST_SIZES], cases;
    const char *topics[32];
    size_t topic_count;
    int64_t worst_cpu;
    size_t worst_memory;
};

struct failure {
    char test[sizeof((struct test *)0)->name];
    struct buffer input, expected, got, errors, diagnosis;
    enum run_end end;
    int status;
    int64_t cpu;
    size_t first_length; /* of the input, before shrinking */
    size_t shrinking_runs;
};

struct judge {
    /* The caller fills these, and zeroes the rest. */
    const struct puzzle *puzzle;
    const struct input_settings *input_settings;
    struct judge_settings settings;
    struct runner *runner;
    void (*show_progress)(const char *what); /* or NULL */

    struct memory memory; /* the caller releases it */
    enum verdict verdict;
    struct coverage coverage;
    struct failure failure;
};

/* Whether every possible input was tried. */
static inline bool judge_is_exhaustive(const struct judge *judge) {
    size_t all = judge->puzzle->contest->all_inputs;
    return all > 0 && judge->coverage.tests[TEST_SMALL] == all;
}

/* How many of the named tests of one size the budget left no time for. */
static inline size_t judge_tests_missed(const struct judge *judge, enum test_size size) {
    size_t named = judge->puzzle->contest->named[size];
    return named - min_size(named, judge->coverage.tests[size]);
}
