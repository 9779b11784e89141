/* A second build of a C or C++ source, which stops at the first bad access or undefined operation.
 * It needs far more time, memory and stack than the real one, so it explains a verdict and never
 * gives one. For any other program these do nothing. */
#pragma once

#include "judge/state.h"

/* Runs the failing input, and sets `judge->fault` if there is an error. It gets ample stack, unless
 * the real build `lacks_stack`: then this finds the line at which that runs out. */
void rerun_failure_with_sanitizers(struct judge *judge, bool lacks_stack);

/* Runs the user's and the named tests, within the extra time. The first error becomes
 * `judge->fault`, with a warning. */
void rerun_tests_with_sanitizers(struct judge *judge);
