#pragma once

#include "judge/state.h"

/* Builds the program if it is source, looks for an input on which it fails, shrinks that, and works
 * out why. With VERDICT_NONE, the runner's last run tells whether it could not be started. */
void judge_program(struct judge *judge);
