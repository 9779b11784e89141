/* A second build of a C or C++ source, which stops at the first bad access or undefined operation.
 * It needs far more time, memory and stack than the real one, so it explains a verdict and never
 * gives one. For any other program these do nothing. */
#pragma once

#include "judge/judge.h"

/* Runs the failing input, and sets the judge's fault if there is an error. Running out of stack
 * counts as one only if the real build `may_lack_stack`. */
void sanitize_failure(struct judge *judge, bool may_lack_stack);

static inline bool is_stack_overflow(const struct fault *fault) {
    return strcmp(fault->error.text, "stack-overflow") == 0;
}

/* Runs the user's and the named tests, within the extra time. The first error becomes the judge's
 * fault, with a warning. */
void sanitize_named_tests(struct judge *judge);
