/* What the judge makes of a program's output. */
#pragma once

#include "judge/judge.h"

/* Diagnoses the output for that input, appends the detail to `detail` unless that is NULL, and
 * returns the cause: NULL if it is right. */
const char *find_cause(const struct judge *judge, struct span input, struct span output,
                       struct buffer *detail);

/* Writes the diagnosis of a wrong answer. */
void diagnose_answer(struct judge *judge);
