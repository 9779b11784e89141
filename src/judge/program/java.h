#pragma once

#include "base/span.h"
#include "judge/program/names.h"

/* Java wants a file named after its public class, and is started by the full name of the class that
 * has `main`. This finds both. What it does not find stays as it is. */
void java_find_names(struct span source, struct source_names *names);
