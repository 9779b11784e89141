/* What the judge says of a failure. It names a cause only if an experiment or an exact match proves
 * it. Otherwise it gives the facts, and no advice. */
#pragma once

#include "judge/state.h"

/* Writes the failure's diagnosis, and sets `judge->fault` if a line of the source is to blame. It
 * may run the program again. */
void write_findings(struct judge *judge);
