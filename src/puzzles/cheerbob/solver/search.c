#include "puzzles/cheerbob/solver/search.h"

#define MIN_MOVES 2U /* since Bob needs three squares */
#define MAX_MOVES 4U

struct search {
    const struct squares *preferences;
    struct try try; /* the game at hand, which stays there if Bob wins it */
    struct observer observer;
};

static bool end_try(struct search *search, enum try_end end) {
    if (search->observer.on_game) {
        search->try.end = end;
        search->observer.on_game(search->observer.context, &search->try);
    }
    return end == TRY_BOB_WINS;
}

/* Whether Bob can have a line within the limit if you go on with one of the free `choices`, which
 * are tried in reading order. The recursion is four deep at most.
 * NOLINTNEXTLINE(misc-no-recursion) */
static bool finds_win(struct search *search, unsigned bob, unsigned you, unsigned choices) {
    struct squares *moves = &search->try.moves;
    for (moves->count++; choices; choices &= choices - 1) {
        unsigned square = (unsigned)__builtin_ctz(choices);
        unsigned yours = you | 1U << square;
        unsigned his = bob | 1U << bob_picks(search->preferences, bob | yours);
        moves->at[moves->count - 1] = (uint8_t)square;
        bool won = line_within(yours)     ? end_try(search, TRY_OWN_LINE)
                   : line_within(his)     ? end_try(search, TRY_BOB_WINS)
                   : !line_within(~yours) ? end_try(search, TRY_NO_LINE_LEFT)
                   : moves->count == search->try.limit
                       ? end_try(search, TRY_OUT_OF_MOVES)
                       : finds_win(search, his, yours, ~(his | yours) & 0777);
        if (won) {
            return true;
        }
    }
    moves->count--;
    return false;
}

/* Deepens the search from `limit`. Returns the moves of the first win, or none. */
static struct squares find_shortest(const struct game *game, unsigned choices, unsigned limit,
                                    struct observer observer) {
    struct search search = {&game->preferences, {.limit = limit}, observer};
    while (search.try.limit <= MAX_MOVES && !finds_win(&search, game->bob, game->you, choices)) {
        search.try.limit++;
    }
    return search.try.moves;
}

unsigned cheerbob_moves_to_win(const struct game *game, unsigned square) {
    return (unsigned)find_shortest(game, 1U << square, 1, (struct observer){0}).count;
}

void cheerbob_solve_observed(const struct squares *preferences, struct game *game,
                             struct observer observer) {
    game_init(game, preferences);
    struct squares moves = find_shortest(game, ~game->bob & 0777, MIN_MOVES, observer);
    for (size_t i = 0; i < moves.count; i++) {
        game_play(game, moves.at[i]);
    }
}

void cheerbob_solve(const struct squares *preferences, struct game *game) {
    cheerbob_solve_observed(preferences, game, (struct observer){0});
}
