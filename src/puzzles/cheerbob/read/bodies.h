#pragma once

#include "input/body.h"

/* Reads a `struct cases` of `struct squares`, each a list of preferences. */
extern const struct body_format cheerbob_format;

/* Reads a list and a player's moves into the `struct game` that they make. */
extern const struct body_format cheerbob_attempt_format;
