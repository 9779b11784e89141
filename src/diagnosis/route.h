#pragma once

#include "diagnosis/exam.h"

/* Runs a diagnosing operation, whose body holds an input and a program's output for it. */
bool diagnose_request(struct call *call, const struct examiner *examiner,
                      const struct problem_kind *invalid);
