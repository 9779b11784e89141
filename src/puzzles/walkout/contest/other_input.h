#pragma once

#include "diagnosis/exam.h"

/* Whether the output is well formed, but seems to have nothing to do with this input. */
bool fits_other_input(const struct exam *exam);
