/* The process that starts the program, watches it, and leaves nothing of it running. */
#pragma once

#include "judge/run.h"

/* For each byte that comes from `judge`, runs `command` on the file `input` within `run->limits`,
 * fills `run`, and sends a byte back. Returns when `judge` closes, in the middle of a run too. */
void supervisor_serve(char *const *command, int judge, int input, struct run *run);
