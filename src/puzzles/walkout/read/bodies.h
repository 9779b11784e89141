#pragma once

#include "input/body.h"
#include "puzzles/walkout/read/case.h"

/* Reads a `struct cases` of `struct walkout_case`. */
extern const struct body_format walkout_format;

/* A player's walk, every step of which stays on the grid. */
struct walkout_attempt {
    struct grid grid;
    char *path;
};

/* Reads a `struct walkout_attempt`. */
extern const struct body_format walkout_attempt_format;
