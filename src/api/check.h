/* What checking a player's own moves has in common for every puzzle. */
#pragma once

#include "base/problem.h"

/* The puzzle is sound, but the moves break its rules. */
extern const struct problem_kind problem_invalid_moves;
