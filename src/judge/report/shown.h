/* What both forms of the report show in the same way. */
#pragma once

#include "judge/state.h"

const char *verdict_name(enum verdict verdict);

/* A program's bytes are shown as text: all but the controls in `kept` become escapes. */
void append_shown(struct buffer *out, struct span text, const char *kept);

/* Appends as much of the failure's stderr as is worth reading. */
void append_errors(struct buffer *out, const struct judge *judge);

/* The line of the source that has the fault, without its indent. */
struct span faulty_line(const struct judge *judge);
