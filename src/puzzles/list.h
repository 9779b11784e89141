/* Every puzzle that the program knows. CONTRIBUTING.md says how to add one. */
#pragma once

#include "api/puzzle.h"

/* Ends with NULL. */
extern const struct puzzle *const puzzles[];
extern const size_t puzzle_count;

/* NULL if none has that name. */
const struct puzzle *puzzle_named(const char *name);
