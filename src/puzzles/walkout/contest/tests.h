/* The inputs that a program for Walk Out is tried on. */
#pragma once

#include "api/contest.h"

/* The contest's limits. */
#define MOST_CASES ((size_t)10)
#define LONGEST_SIDE ((size_t)1000)

#define NAMED_SMALL_TESTS 20
#define NAMED_LARGE_TESTS 37

#define ROUNDS 3
extern const struct round walkout_rounds[ROUNDS];

void *walkout_plan_tests(struct memory *memory, uint64_t seed);
void walkout_write_test(void *plan, enum test_size size, size_t index, struct test *test);
