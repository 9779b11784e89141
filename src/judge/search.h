#pragma once

#include "judge/state.h"

/* Runs tests until there is a verdict, and keeps the failure, if any, as it was found. */
void judge_search(struct judge *judge);
