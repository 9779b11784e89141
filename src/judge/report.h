/* What the judge has to say, for a person or for a program. */
#pragma once

#include "judge/judge.h"

/* Before the search: what is to be run, and the limits. */
void report_opening(const struct judge *judge, const char *program, struct buffer *out);

/* Each of these needs a verdict. */
void report_as_text(const struct judge *judge, bool in_colour, struct buffer *out);
void report_as_json(const struct judge *judge, struct buffer *out);
