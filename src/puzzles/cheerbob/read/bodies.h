#pragma once

#include "api/call.h"
#include "puzzles/cheerbob/solver/game.h"

struct cheerbob_case {
    struct squares list;
    size_t reveal;
    bool with_preferences, with_trace;
};

extern const struct option_spec cheerbob_options[];

/* Reads a `struct cases` of `struct cheerbob_case`. */
extern const struct body_format cheerbob_format;

/* Reads the call's body as the contest's input, which is exactly one case. */
bool cheerbob_read_one(struct call *call, struct cases *cases);

/* The game that a list and a player's moves make; or a program's answer. */
struct cheerbob_attempt {
    size_t reveal; /* the caller sets its default */
    struct game game;
    struct buffer claim; /* as text; its `data` is NULL if there is none */
};

/* Reads a `struct cheerbob_attempt`. */
extern const struct body_format cheerbob_attempt_format;
