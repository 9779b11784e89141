#include "puzzles/cheerbob/solver/game.h"

static void take(struct squares *moves, unsigned *taken, unsigned square) {
    moves->at[moves->count++] = (uint8_t)square;
    *taken |= 1U << square;
}

static void play_bob(struct game *game) {
    take(&game->bob_moves, &game->bob, bob_picks(&game->preferences, game->bob | game->you));
}

void game_init(struct game *game, const struct squares *preferences) {
    *game = (struct game){.preferences = *preferences};
    play_bob(game);
}

void game_play(struct game *game, unsigned square) {
    take(&game->your_moves, &game->you, square);
    if (!line_within(game->you)) {
        play_bob(game);
    }
}

enum game_state game_state(const struct game *game) {
    if (line_within(game->you)) {
        return GAME_YOU_WIN;
    }
    if (line_within(game->bob)) {
        return GAME_BOB_WINS;
    }
    return game->bob_moves.count + game->your_moves.count == SQUARES ? GAME_DRAW : GAME_IN_PLAY;
}

struct squares squares_shuffled(struct random *random) {
    struct squares squares = {.count = SQUARES};
    for (uint32_t square = 0; square < SQUARES; square++) {
        uint32_t place = random_below(random, square + 1);
        squares.at[square] = squares.at[place];
        squares.at[place] = (uint8_t)square;
    }
    return squares;
}
