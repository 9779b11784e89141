/* What the commands print, and where. */
#pragma once

#include "api/call.h"

/* Whether stdout is a terminal whose user has not turned colour off. */
bool wants_colour(void);

/* Each of these has said why on stderr if it fails. */

bool print_text(struct span text);

/* Prints the warnings of a call that has run, and then its reply or its problem. */
bool print_outcome(const struct call *call);
