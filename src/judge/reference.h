/* The puzzle's own word on a contest input. */
#pragma once

#include "api/puzzle.h"

/* Starts a call of the solver with a copy of `input` for its body. The caller finishes it. */
void reference_init(struct call *call, const struct puzzle *puzzle,
                    const struct input_settings *settings, struct span input);

/* Appends the contest's output for one of the judge's own inputs. */
void reference_solve(const struct puzzle *puzzle, const struct input_settings *settings,
                     struct span input, struct buffer *out);
