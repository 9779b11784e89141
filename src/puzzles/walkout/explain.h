#pragma once

#include "api/call.h"
#include "puzzles/walkout/solver/walkout.h"

/* Tells a person why the answer is right, on the call's reply. */
void walkout_explain(const struct grid *grid, const struct walkout_steps *steps, struct call *call);
