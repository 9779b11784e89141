/* Reading what a program or its compiler wrote to stderr. */
#pragma once

#include "base/buffer.h"
#include "judge/program/languages.h"
#include "judge/program/run.h"

/* Appends the run's stderr, with the temporary folder taken out of any path. */
void errors_copy(const struct run *run, struct buffer *out);

/* Appends the first `head` and the last `tail` lines, once repeats have been folded. Runtimes
 * differ in which end has the cause. */
void errors_shorten(struct span errors, size_t head, size_t tail, struct buffer *out);

/* The innermost line of `file` that a stack trace names; or 0. */
size_t errors_find_line(struct span errors, const struct trace_format *trace, const char *file);

/* The line of a stack trace that says what went wrong; or empty. */
struct span errors_find_message(struct span errors, const struct trace_format *trace);

/* The first line that has `text`; or empty. */
struct span errors_line_with(struct span errors, const char *text);
