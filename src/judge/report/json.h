/* What the judge has to say to a program: one line of JSON. docs/judge.md lists the members. */
#pragma once

#include "judge/state.h"

/* It needs a verdict. `file` is the name within a folder, or NULL. */
void report_as_json(const struct judge *judge, const char *file, struct buffer *out);

/* For a file of a folder that got no verdict. */
void report_unjudged_as_json(const char *file, const char *why, struct buffer *out);
