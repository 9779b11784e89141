#pragma once

#include "api/call.h"
#include "puzzles/walkout/read/case.h"

extern const struct option_spec walkout_options[];

/* Reads a `struct cases` of `struct walkout_case`. */
extern const struct body_format walkout_format;

/* Reads the call's body as cases whose grids are all at hand at once. */
bool walkout_read_cases(struct call *call, struct cases *cases);

/* A player's walk, every step of which stays on the grid; or a program's answer. */
struct walkout_attempt {
    size_t reveal; /* the caller sets its default */
    struct grid grid;
    char *path;
    struct buffer claim; /* its `data` is NULL if there is none */
};

/* Reads a `struct walkout_attempt`. */
extern const struct body_format walkout_attempt_format;
