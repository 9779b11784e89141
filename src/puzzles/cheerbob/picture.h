#pragma once

#include "base/buffer.h"
#include "puzzles/cheerbob/solver/game.h"

/* Draws a game that Bob has won as SVG, with each move numbered. */
void cheerbob_draw(const struct game *game, struct buffer *out);

/* The empty board, with each square's place on the list. */
void cheerbob_draw_list(const struct squares *list, struct buffer *out);
