/* Cheer Up Bob: how to lose to him soonest. */
#pragma once

#include "puzzles/cheerbob/solver/game.h"

/* Plays the shortest game that Bob wins; among equals, each of your moves takes the first square in
 * reading order. Every list has such a game. */
void cheerbob_solve(const struct squares *preferences, struct game *game);

/* How many moves of yours, this one included, Bob needs to win if you take the free `square` now.
 * 0 if he then cannot. */
unsigned cheerbob_moves_to_win(const struct game *game, unsigned square);
