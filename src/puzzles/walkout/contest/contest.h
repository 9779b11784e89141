/* Walk Out's contest, and the parts that it is made of. */
#pragma once

#include "contest/contest.h"
#include "puzzles/walkout/read/case.h"

/* The contest's limits. */
#define MAX_CASES ((size_t)10)
#define MAX_CONTEST_SIDE ((size_t)1000)

#define NAMED_SMALL_TESTS 20
#define NAMED_LARGE_TESTS 37
#define ROUNDS 3
#define SAMPLE_CASES 2

static inline struct grid *grid_at(const struct cases *cases, size_t index) {
    return &((struct walkout_case *)cases_at(cases, index))->grid;
}

/* tests.c: the inputs that a program is tried on. */
extern const struct round walkout_rounds[ROUNDS];
size_t walkout_round_size(size_t number); /* in cases; the number counts from 1 */
void *walkout_plan_tests(struct memory *memory, uint64_t seed);
void walkout_make_test(void *plan, enum test_size size, size_t index, struct test *test);

/* shrink.c: drops cases, rows and columns, and turns zeros into ones. */
void walkout_shrink(struct cases *cases, struct memory *memory, struct shrinking *shrinking);

/* mistakes.c: what the usual ones would have printed. */
void walkout_find_mistake(struct diagnosis *diagnosis);
