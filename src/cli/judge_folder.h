#pragma once

#include "judge/judge.h"

/* Judges each source file in the folder, in order of name, and prints a line for each as it goes.
 * Returns the exit status. */
int judge_folder(const struct judge_settings *settings, struct runner *runner, const char *folder,
                 bool as_json);
