#pragma once

#include "judge/judge.h"

/* Looks for an input on which the program fails, shrinks it, and works out why. */
void judge_search(struct judge *judge);
