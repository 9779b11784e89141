/* The process that starts the program, watches it, and leaves nothing of it behind. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "judge/program/run.h"

/* For each byte that comes from `judge`, does what `run` asks for with the file `input` as stdin,
 * fills in the rest of `run`, and sends a byte back. When `judge` closes, in the middle of a run
 * too, it removes the run's folder and returns. */
void supervisor_serve(int judge, int input, struct run *run);

/* Removes the run's folder with all that is in it, if it has one. Then it has none. */
void remove_run_folder(struct run *run);
