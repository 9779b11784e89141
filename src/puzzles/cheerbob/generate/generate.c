/* GET /cheerbob/generate: random lists, and levels. */
#include "generate/generate.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/puzzle.h"
#include "puzzles/cheerbob/solver/game.h"
#include "puzzles/cheerbob/solver/search.h"

/* Levels
 *
 * Lists that are meant to be played against.
 *
 * In edition 1 a level takes two, three or four moves. In edition 2 it is rated by the chance that
 * a simple player finds a shortest game. That one plays at random, but never makes a line. */

/* The player has 8 moves to choose from, then 6, then 3 or 4, then 1 or 2. So this many players
 * always split evenly, and the count is exact. */
#define PLAYERS (8 * 6 * 12 * 2)

/* A win in two moves can be rare at random, but is the first thing that a person looks for. */
static const struct {
    unsigned min, max; /* per cent */
    size_t min_moves;
} bands[] = {
    [DIFFICULTY_EASY] = {35, 100, 2},
    [DIFFICULTY_MEDIUM] = {12, 30, 2},
    [DIFFICULTY_HARD] = {0, 10, 3},
};

/* How many of `players` lose to Bob within `moves` more. The recursion is four deep at most.
 * NOLINTNEXTLINE(misc-no-recursion) */
static unsigned count_losing_players(const struct game *game, unsigned players, size_t moves) {
    if (moves == 0 || game_state(game) != GAME_IN_PLAY) {
        return game_state(game) == GAME_BOB_WINS ? players : 0;
    }
    struct squares choices = {0};
    for (uint8_t square = 0; square < SQUARES; square++) {
        if (game_is_free(game, square) && !line_within(game->you | 1U << square)) {
            choices.at[choices.count++] = square;
        }
    }
    unsigned losers = 0;
    for (size_t i = 0; i < choices.count; i++) {
        struct game next = *game;
        game_play(&next, choices.at[i]);
        losers += count_losing_players(&next, players / (unsigned)choices.count, moves - 1);
    }
    return losers;
}

/* Whether the list is a level of that difficulty in that edition. */
static bool list_is_level(const struct squares *list, enum difficulty difficulty,
                          enum edition edition) {
    struct game game;
    cheerbob_solve(list, &game);
    size_t moves = game.your_moves.count;
    if (edition == EDITION_1) {
        return moves == 2 + difficulty;
    }
    if (moves < bands[difficulty].min_moves) {
        return false;
    }
    game_init(&game, list);
    unsigned losers = count_losing_players(&game, PLAYERS, moves);
    return 100 * losers >= bands[difficulty].min * PLAYERS &&
           100 * losers <= bands[difficulty].max * PLAYERS;
}

/* The operation */

struct generator {
    struct generate_options options;
    struct random random;
};

static struct squares draw(struct generator *generator) {
    enum difficulty difficulty = (enum difficulty)generator->options.difficulty;
    enum edition edition = (enum edition)generator->options.edition;
    struct squares list;
    do {
        list = squares_shuffled(&generator->random);
    } while (difficulty != DIFFICULTY_ANY && !list_is_level(&list, difficulty, edition));
    return list;
}

static bool read_query(struct call *call, struct generate_options *options) {
    *options = GENERATE_DEFAULTS;
    if (!generate_read_options(call, options)) {
        return false;
    }
    if (options->cases && call->format == FORMAT_TEXT) {
        return problem_set(&call->problem, &problem_bad_request,
                           "The format text holds only one of Bob's lists. For several cases, ask "
                           "for the format json.");
    }
    return check_case_count(call->settings, &call->problem, generate_count(options));
}

static void fill_json(void *generator, cJSON *object) {
    struct squares list = draw(generator);
    json_add(object, "preferences", squares_to_json(&list));
}

static bool run(struct call *call) {
    struct generate_options options;
    if (!read_query(call, &options)) {
        return false;
    }
    struct generator generator = {options, {options.seed}};
    if (call->format == FORMAT_JSON) {
        return generate_reply_json(call, &options, fill_json, &generator);
    }
    struct squares list = draw(&generator);
    squares_print(&list, &call->reply);
    return call_check_generated_size(call, call->reply.length);
}

static const struct option_spec table[] = {GENERATE_OPTIONS, {0}};

const struct operation generate_cheerbob = {
    .run = run,
    .takes_no_body = true,
    .options = table,
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT),
};
