#pragma once

#include "api/check.h"
#include "puzzles/cheerbob/solver/game.h"

/* Says whether `claim`, a row and a column for each move, is the answer, and why not. */
void cheerbob_judge_claim(const struct squares *preferences, struct span claim,
                          struct claim_verdict *verdict);
