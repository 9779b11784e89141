#pragma once

#include "judge/judge.h"

/* Writes the diagnosis of a limit: whether the answers were right, what the program needed, and
 * what would help one in its language. */
void advise_on_limits(struct judge *judge);
