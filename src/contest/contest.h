/* What a puzzle knows about testing a program that was written for its contest. Inputs and outputs
 * here are the contest's own text. */
#pragma once

#include "api/call.h"

struct answer;
struct diagnosis;

enum test_size {
    TEST_SMALL, /* for logic errors; even a slow program answers at once */
    TEST_LARGE, /* for what breaks only with size */
    TEST_SIZES,
};

struct test_name {
    char text[80];
};

struct test {
    struct memory *memory; /* of its cases */
    struct test_name name; /* of letters, digits and hyphens, unless it is a user's file */
    const char *topic;     /* what it covers, for a list in a sentence */
    struct cases cases;
};

/* Several named tests as one input, for a person who runs a program by hand. */
struct round {
    const char *topic;
    size_t end; /* how many named tests there are in it and before it */
};

/* The judge's side of shrinking, which is reducing a failing input, as in delta debugging. */
struct shrinking {
    /* Whether the program fails on these cases as it did at first. */
    bool (*still_fails)(struct shrinking *shrinking, const struct cases *cases);
    bool passed;              /* whether the program was right in the latest run */
    bool is_over;             /* set when the time for it has run out */
    bool needs_several_cases; /* the shrinker's finding: each case that is left passes alone */
};

struct contest {
    size_t memory_limit;

    /* Reads the call's body, in any form, as one input. Fails having set the problem. */
    bool (*read)(struct call *call, struct cases *cases);
    /* Refuses cases that the contest could not have. NULL if it could have any that are read. */
    bool (*check)(struct call *call, const struct cases *cases);
    /* Gives a case that was copied byte for byte its own parts. NULL if it has none. */
    void (*copy_parts)(void *item, struct memory *memory);
    void (*print_input)(const struct cases *cases, struct buffer *out);
    void (*print_output)(const struct cases *cases, struct buffer *out);

    /* The tests of each size are a series. It starts with this many that were chosen for what they
     * show and are the same for every seed; a series with none of those is empty. */
    size_t named[TEST_SIZES];
    /* After this many small tests, every possible input has been tried; 0 if they never end. */
    size_t all_inputs;
    /* Returns what `make_test` needs, in `memory`. */
    void *(*plan)(struct memory *memory, uint64_t seed);
    /* Fills a test that has only its memory. A named one can be asked for by itself; the others
     * come in order, each once. */
    void (*make_test)(void *plan, enum test_size size, size_t index, struct test *test);
    const struct round *rounds; /* with NULL, each named test is a round */
    size_t round_count;

    /* Makes the cases ever simpler, for as long as they fail. NULL if inputs come in one size. */
    void (*shrink)(struct cases *cases, struct memory *memory, struct shrinking *shrinking);

    /* For the diagnosis. An answer is what the contest wants on one line. */
    size_t answer_width;     /* in numbers */
    const char *answer_name; /* what a line is for, as "case" or "move" */
    bool (*could_be_answer)(const struct answer *answer);
    /* Is called if the answers differ from the right ones in more than their layout. */
    void (*find_mistake)(struct diagnosis *diagnosis);
    /* Adds the members that show the blamed case. */
    void (*add_json)(const struct diagnosis *diagnosis, cJSON *object);
    const char *example;                /* of a request for a diagnosis */
    const struct problem_kind *invalid; /* for one that is not like that */
};

static inline size_t contest_named_count(const struct contest *contest) {
    return contest->named[TEST_SMALL] + contest->named[TEST_LARGE];
}

/* The named tests as one series, the small ones first. */
struct test contest_named_test(const struct contest *contest, void *plan, size_t index,
                               struct memory *memory);

static inline size_t contest_round_count(const struct contest *contest) {
    return contest->rounds ? contest->round_count : contest_named_count(contest);
}

/* `number` counts from 1. */
struct test contest_round(const struct contest *contest, size_t number, struct memory *memory);

struct cases contest_copy(const struct contest *contest, const struct cases *cases,
                          struct memory *memory);
