#pragma once

#include "input/reader.h"

/* For a text that no reader could read. Some slips spoil all of it, and would only confuse if they
 * were reported as one bad cell, so this rewrites the problem to name them. `form` is an example of
 * a body that needs no quotes, or NULL. */
void name_the_cause(struct reader *reader, struct span text, const char *form);
