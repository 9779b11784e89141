/* The slips that a program for any puzzle can make: in what stands around its answers, and in how
 * many of them there are. */
#pragma once

#include "diagnosis/exam.h"

/* If such slips account for the whole output, this sets the cause, says it, and returns true. */
bool blame_a_slip(struct exam *exam);

/* Tells of them after some other cause; of missing and surplus answers only `with_count`. */
void mention_slips(struct exam *exam, bool with_count);
