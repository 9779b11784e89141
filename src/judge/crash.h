/* Finding the line at which a program goes wrong. These may run it again. */
#pragma once

#include "judge/judge.h"

/* Writes the diagnosis of a runtime error, and sets the judge's fault if a line is to blame. */
void diagnose_crash(struct judge *judge);

/* A wrong answer or an endless loop may come of a bad access, or of a thread that died. If so, this
 * sets the judge's fault, with a warning. */
void look_for_hidden_crash(struct judge *judge);
