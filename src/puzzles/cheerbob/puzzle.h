/* What can be asked about Cheer Up Bob. openapi.yaml describes each. */
#pragma once

#include "api/call.h"

extern const struct operation solve_cheerbob, check_cheerbob, generate_cheerbob, diagnose_cheerbob,
    tests_cheerbob;
extern const struct contest cheerbob_contest;
