/* POST /cheerbob/check: scoring a player's moves, or a program's answer. */
#pragma once

#include "api/check.h"
#include "puzzles/cheerbob/solver/game.h"

/* Says whether `claim`, a row and a column for each move, is the answer, and why not. `game` is
 * left as far as the moves could be played. */
void cheerbob_judge_claim(const struct squares *preferences, struct span claim, struct game *game,
                          struct claim_verdict *verdict);
