#pragma once

#include "judge/judge.h"

/* Grades a school class: judges each submission that the paths hold, and prints a line for each as
 * it goes. Returns the exit status. */
int judge_class(const struct judge_settings *settings, char *const *paths, bool as_json);

bool is_folder(const char *path);
