#pragma once

#include "api/call.h"
#include "puzzles/cheerbob/solver/game.h"

/* Tells a person why the finished game `best` is the answer, on the call's reply. */
void cheerbob_explain(const struct game *best, struct call *call);
