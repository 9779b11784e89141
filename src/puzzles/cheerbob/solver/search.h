/* Cheer Up Bob: how to lose to him soonest, by iterative deepening. */
#pragma once

#include "puzzles/cheerbob/solver/game.h"

/* Plays the shortest game that Bob wins; among equals, each of your moves takes the first square in
 * reading order. Every list has such a game. */
void cheerbob_solve(const struct squares *preferences, struct game *game);

/* Why the search went no further in a game. */
enum try_end {
    TRY_BOB_WINS,
    TRY_OWN_LINE,
    TRY_NO_LINE_LEFT, /* you stand on all eight */
    TRY_OUT_OF_MOVES,
};

struct try {
    unsigned limit;       /* on your moves, in this round of the search */
    struct squares moves; /* yours */
    enum try_end end;
};

struct observer {
    void (*on_game)(void *context, const struct try *try);
    void *context;
};

/* The same search, which tells the observer of each game that it tries. */
void cheerbob_solve_observed(const struct squares *preferences, struct game *game,
                             struct observer observer);

/* How many moves of yours, this one included, Bob needs to win if you take the free `square` now. 0
 * if he then cannot. */
unsigned cheerbob_moves_to_win(const struct game *game, unsigned square);
