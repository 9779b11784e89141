#pragma once

#include "api/contest.h"

extern const struct contest walkout_contest;
