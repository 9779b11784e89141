/* The solver's steps as JSON, for a lesson to replay. */
#pragma once

#include "base/json.h"
#include "puzzles/walkout/solver/walkout.h"

#define MOST_TRACED_CELLS 10000 /* in one request */

/* Adds `trace`. It uses up the steps' `flooded`. */
void json_add_trace(cJSON *object, const struct walkout_steps *steps);
