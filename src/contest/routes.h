/* What the operations /diagnose and /tests do, for any contest. */
#pragma once

#include "contest/contest.h"

bool reply_with_diagnosis(struct call *call, const struct contest *contest);

extern const struct option_spec round_options[];

bool reply_with_round(struct call *call, const struct contest *contest);
