#pragma once

#include "api/contest.h"

extern const struct contest cheerbob_contest;
