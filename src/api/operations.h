/* Everything that the service can be asked to work out. openapi.yaml describes each. */
#pragma once

#include "api/call.h"

extern const struct operation solve_walkout, check_walkout, generate_walkout;
extern const struct operation solve_cheerbob, check_cheerbob, generate_cheerbob;
