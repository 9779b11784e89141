/* The judge's named tests, for a person who runs a program by hand. */
#pragma once

#include "api/contest.h"

extern const struct query_option round_options[];

/* Runs the operation that replies with one round. */
bool reply_with_round(struct call *call, const struct contest *contest);
