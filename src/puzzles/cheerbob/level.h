/* Lists that are meant to be played against. */
#pragma once

#include "api/generate.h"
#include "puzzles/cheerbob/solver/game.h"

/* Whether the list is a level of that difficulty in that edition. */
bool list_is_level(const struct squares *list, enum difficulty difficulty, enum edition edition);
