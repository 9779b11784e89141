/* POST /walkout/check: scoring a player's walk, or a program's answer. */
#pragma once

#include "api/check.h"
#include "puzzles/walkout/solver/grid.h"

/* Says whether `claim`, with any white space around it, is the answer, and why not. */
void walkout_judge_claim(const struct grid *grid, struct memory *memory, struct span claim,
                         struct claim_verdict *verdict);
