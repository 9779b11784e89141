#include "puzzles/cheerbob/solver/search.h"

#define MOST_MOVES 4U

/* Whether Bob can have a line within `moves` of yours, of which the first takes `square`. The
 * recursion is four deep at most. NOLINTNEXTLINE(misc-no-recursion) */
static bool wins_within(const struct squares *preferences, unsigned bob, unsigned you,
                        unsigned square, unsigned moves) {
    you |= 1U << square;
    if (line_within(you)) {
        return false;
    }
    bob |= 1U << bob_picks(preferences, bob | you);
    if (line_within(bob)) {
        return true;
    }
    if (moves == 1 || !line_within(~you)) {
        return false; /* out of moves, or you stand on every line */
    }
    for (unsigned free = ~(bob | you) & 0777; free; free &= free - 1) {
        if (wins_within(preferences, bob, you, (unsigned)__builtin_ctz(free), moves - 1)) {
            return true;
        }
    }
    return false;
}

unsigned cheerbob_moves_to_win(const struct game *game, unsigned square) {
    for (unsigned moves = 1; moves <= MOST_MOVES; moves++) {
        if (wins_within(&game->preferences, game->bob, game->you, square, moves)) {
            return moves;
        }
    }
    return 0;
}

/* Plays the first move that lets Bob win within `moves`, if there is one. */
static bool play_towards_win(struct game *game, unsigned moves) {
    for (unsigned square = 0; square < SQUARES; square++) {
        if (game_is_free(game, square) &&
            wins_within(&game->preferences, game->bob, game->you, square, moves)) {
            game_play(game, square);
            return true;
        }
    }
    return false;
}

void cheerbob_solve(const struct squares *preferences, struct game *game) {
    game_init(game, preferences);
    /* Bob needs three squares, so you make at least two moves. */
    unsigned moves = 2;
    while (moves <= MOST_MOVES && !play_towards_win(game, moves)) {
        moves++;
    }
    while (--moves > 0) {
        play_towards_win(game, moves);
    }
}
