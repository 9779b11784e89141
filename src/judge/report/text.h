/* What the judge has to say of one program, to a person. */
#pragma once

#include "judge/state.h"

/* Before the trial: what is to be run, and the limits. */
void report_opening(const struct judge *judge, struct buffer *out);
void report_class_opening(const struct judge_settings *settings, size_t count, struct buffer *out);

/* It needs a verdict. */
void report_as_text(const struct judge *judge, bool in_colour, struct buffer *out);
