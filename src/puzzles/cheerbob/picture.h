#pragma once

#include "base/buffer.h"
#include "puzzles/cheerbob/solver/game.h"

/* Draws a game that Bob has won as SVG, with each move numbered. */
void cheerbob_draw(const struct game *game, struct buffer *out);
