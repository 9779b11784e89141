#pragma once

#include "input/body.h"
#include "puzzles/cheerbob/solver/game.h"

struct cheerbob_case {
    struct squares list;
    bool with_preferences, with_trace;
};

/* Reads a `struct cases` of `struct cheerbob_case`. */
extern const struct body_format cheerbob_format;

/* The game that a list and a player's moves make; or a program's answer. */
struct cheerbob_attempt {
    size_t reveal; /* the caller sets its default */
    struct game game;
    struct buffer claim; /* as text; its `data` is NULL if there is none */
};

/* Reads a `struct cheerbob_attempt`. */
extern const struct body_format cheerbob_attempt_format;
