/* Tic-tac-toe against Bob, who is X, moves first, and takes the first free square on his list.
 * Squares are 0 to 8 in reading order, and a set of squares is the bits of an unsigned. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/random.h"

#define SQUARES 9

/* Squares in order: a list of preferences, or the moves of one player. */
struct squares {
    size_t count;
    uint8_t at[SQUARES];
};

enum game_state {
    GAME_IN_PLAY,
    GAME_BOB_WINS,
    GAME_YOU_WIN,
    GAME_DRAW,
};

/* Between calls, it is your turn or the game is over. */
struct game {
    struct squares preferences;
    struct squares bob_moves, your_moves;
    unsigned bob, you;
};

/* Plays Bob's opening. `preferences` holds each square once. */
void game_init(struct game *game, const struct squares *preferences);

/* Takes a free square for you in a game that is in play. Bob replies unless that ends the game. */
void game_play(struct game *game, unsigned square);

enum game_state game_state(const struct game *game);

/* All nine squares in a random order. */
struct squares squares_shuffled(struct random *random);

#define LINES 8

/* The squares of each line, in the order rows, columns, diagonals. */
static inline unsigned line_squares(size_t index) {
    /* In octal a digit is a row of the board, the top row last. */
    static const unsigned lines[LINES] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    return lines[index];
}

/* The first line within `taken` in the order rows, columns, diagonals; 0 if there is none. */
static inline unsigned line_within(unsigned taken) {
    for (size_t i = 0; i < LINES; i++) {
        if ((taken & line_squares(i)) == line_squares(i)) {
            return line_squares(i);
        }
    }
    return 0;
}

/* The square that Bob takes next. One must be free. */
static inline unsigned bob_picks(const struct squares *preferences, unsigned taken) {
    const uint8_t *square = preferences->at;
    while (taken >> *square & 1) {
        square++;
    }
    return *square;
}

static inline bool game_is_free(const struct game *game, unsigned square) {
    return !((game->bob | game->you) >> square & 1);
}
