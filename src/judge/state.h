/* The state of one program while it is judged. */
#pragma once

#include "api/puzzle.h"
#include "contest/diagnosis.h"
#include "judge/program/program.h"

enum verdict {
    VERDICT_ACCEPTED,
    VERDICT_TIME_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_WRONG_ANSWER,
    VERDICT_RUNTIME_ERROR,
    VERDICT_COMPILE_ERROR,
    VERDICT_NONE, /* a command could not be started */
};

static inline bool is_limit(enum verdict verdict) {
    return verdict == VERDICT_TIME_LIMIT || verdict == VERDICT_MEMORY_LIMIT;
}

/* The same for each program of a folder. */
struct judge_settings {
    const struct puzzle *puzzle;
    const struct input_settings *input;
    struct limits limits;
    int64_t budget;     /* nanoseconds, for the random tests */
    int64_t extra_time; /* nanoseconds, for testing past a limit, and for the sanitizers */
    size_t seed;
    bool exact;
    struct runner *runner;
    struct toolchain *toolchains; /* for each language, as far as they have been needed */
    const struct test *given;     /* the user's own inputs */
    size_t given_count;
    void (*show_progress)(const char *what); /* or NULL */
};

/* How one run went. */
struct outcome {
    enum verdict verdict;
    enum run_end end;
    int status;
    bool finished;    /* it came to its own end, and not to that of its time or memory */
    bool out_of_heap; /* its runtime said so */
    bool had_too_many_threads;
    int64_t cpu;
    size_t memory;
    size_t errors_written;
};

/* A run that is worth remembering. */
struct record {
    struct test_name test; /* empty if there is none */
    struct outcome outcome;
};

/* What the search has tried. */
struct coverage {
    size_t given, tests[TEST_SIZES], cases;
    const char *topics[32];
    size_t topic_count;
    size_t finished, unfinished;    /* tests */
    struct record slowest, largest; /* of the finished ones */
    struct record stopped;          /* the first unfinished one */
};

struct failure {
    struct record run;
    size_t number; /* of the test, from 1 */
    struct cases cases;
    struct buffer input, expected, got, errors, diagnosis;
    struct phrase summary;    /* of a crash or a failed build, in a few words */
    struct phrase files_left; /* in the folder of its test */
    size_t first_length;      /* of the input, before shrinking */
    size_t shrinking_runs;
    bool needs_several_cases; /* shrinking found each of them right alone */
};

/* The line of the source at which the program went wrong. */
struct fault {
    size_t line;         /* from 1; 0 if none is known */
    struct phrase error; /* what the sanitizers call it; empty if a stack trace gave the line */
};

enum build_state {
    BUILD_UNTRIED,
    BUILD_MADE,
    BUILD_FAILED,
};

struct judge {
    /* The caller fills these, and zeroes the rest. */
    const struct judge_settings *settings;
    const struct program *program;

    struct memory memory; /* the caller releases it */
    size_t heap;          /* what its runtime is told: the limit, or more once that fell short */
    enum build_state sanitized_build;
    enum verdict verdict;
    enum cause cause; /* of a wrong output */
    struct coverage coverage;
    struct failure failure;
    struct fault fault;
    struct buffer warnings; /* one to a line */
};

static inline const struct contest *judge_contest(const struct judge *judge) {
    return judge->settings->puzzle->contest;
}

/* What the program must keep within. */
static inline struct resources judge_allowed(const struct judge *judge) {
    return program_resources(judge->program, judge->settings->limits);
}

static inline size_t judge_test_count(const struct judge *judge) {
    const struct coverage *coverage = &judge->coverage;
    return coverage->given + coverage->tests[TEST_SMALL] + coverage->tests[TEST_LARGE];
}

/* The most that any test took. Of one that was stopped, it counts what it had taken by then. */
static inline int64_t judge_worst_cpu(const struct judge *judge) {
    int64_t finished = judge->coverage.slowest.outcome.cpu;
    int64_t stopped = judge->coverage.stopped.outcome.cpu;
    return finished > stopped ? finished : stopped;
}

static inline size_t judge_worst_memory(const struct judge *judge) {
    return max_size(judge->coverage.largest.outcome.memory, judge->coverage.stopped.outcome.memory);
}

/* Whether every possible input was tried. */
static inline bool judge_is_exhaustive(const struct judge *judge) {
    size_t all = judge_contest(judge)->all_inputs;
    return all > 0 && judge->coverage.tests[TEST_SMALL] == all;
}

/* How many of the named tests have not been run. */
static inline size_t judge_tests_missed(const struct judge *judge) {
    size_t missed = 0;
    for (size_t size = 0; size < TEST_SIZES; size++) {
        size_t named = judge_contest(judge)->named[size];
        missed += named - min_size(named, judge->coverage.tests[size]);
    }
    return missed;
}

/* Whether the program has answered some tests, and has printed nothing wrong on any. */
static inline bool judge_answers_right(const struct judge *judge) {
    return (judge->verdict == VERDICT_ACCEPTED || is_limit(judge->verdict)) &&
           judge->coverage.finished > 0;
}
