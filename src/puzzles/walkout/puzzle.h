/* What can be asked about Walk Out. openapi.yaml describes each. */
#pragma once

#include "api/call.h"

extern const struct operation solve_walkout, check_walkout, generate_walkout, diagnose_walkout,
    tests_walkout;
extern const struct contest walkout_contest;
