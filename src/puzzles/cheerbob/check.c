#include "api/query.h"
#include "base/clock.h"
#include "puzzles/cheerbob/claim.h"
#include "puzzles/cheerbob/operations.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/read/bodies.h"
#include "puzzles/cheerbob/solver/search.h"

static const char *const state_names[] = {
    [GAME_IN_PLAY] = "in_play",
    [GAME_BOB_WINS] = "bob_wins",
    [GAME_YOU_WIN] = "you_win",
    [GAME_DRAW] = "draw",
};

struct options {
    struct squares free;
    unsigned moves_to_win[SQUARES];
};

static struct options find_options(const struct game *game) {
    struct options options = {0};
    for (unsigned square = 0; square < SQUARES && game_state(game) == GAME_IN_PLAY; square++) {
        if (game_is_free(game, square)) {
            options.moves_to_win[options.free.count] = cheerbob_moves_to_win(game, square);
            options.free.at[options.free.count++] = (uint8_t)square;
        }
    }
    return options;
}

static cJSON *options_to_json(const struct options *options) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < options->free.count; i++) {
        cJSON *option = cJSON_CreateObject();
        json_add(option, "square", square_to_json(options->free.at[i]));
        json_add(option, "moves_to_win", json_count_or_null(options->moves_to_win[i]));
        cJSON_AddItemToArray(array, option);
    }
    return array;
}

/* Your first move, from 1, after which Bob can no longer win in `fewest`; 0 if there is none. */
static size_t find_first_mistake(const struct game *played, size_t fewest) {
    struct game game;
    game_init(&game, &played->preferences);
    for (size_t i = 0; i < played->your_moves.count; i++) {
        unsigned square = played->your_moves.at[i];
        size_t left = cheerbob_moves_to_win(&game, square);
        if (left == 0 || i + left > fewest) {
            return i + 1;
        }
        game_play(&game, square);
    }
    return 0;
}

/* The first option that wins in `moves_left`, or null. */
static cJSON *hint_to_json(const struct options *options, size_t moves_left) {
    for (size_t i = 0; i < options->free.count; i++) {
        if (options->moves_to_win[i] == moves_left) {
            cJSON *hint = cJSON_CreateObject();
            json_add(hint, "square", square_to_json(options->free.at[i]));
            json_add_count(hint, "moves_left", moves_left);
            return hint;
        }
    }
    return cJSON_CreateNull();
}

static bool run(struct call *call) {
    struct cheerbob_attempt attempt = {.reveal = REVEAL_ALL};
    if (!query_read(call, &attempt) || !call_read(call, &cheerbob_attempt_format, &attempt)) {
        return false;
    }
    int64_t started = work_clock();
    const struct game game = attempt.game;
    struct game best;
    cheerbob_solve(&game.preferences, &best);
    struct options options = find_options(&game);
    size_t first_mistake = find_first_mistake(&game, best.your_moves.count);
    enum game_state state = game_state(&game);
    bool optimal = state == GAME_BOB_WINS && game.your_moves.count == best.your_moves.count;
    struct claim_verdict claim;
    if (attempt.claim.data) {
        struct game claimed;
        cheerbob_judge_claim(&game.preferences, buffer_span(&attempt.claim), &claimed, &claim);
    }
    call_solved(call, work_clock() - started);

    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    if (attempt.reveal == REVEAL_ALL) {
        json_add(document, "answer", squares_to_json(&best.your_moves));
    }
    json_add_game(document, &game);
    json_add_text(document, "state", state_names[state]);
    json_add(document, "optimal", cJSON_CreateBool(optimal));
    if (attempt.reveal >= REVEAL_HINT) {
        json_add(document, "options", options_to_json(&options));
        json_add(document, "first_mistake", json_count_or_null(first_mistake));
        json_add(document, "hint",
                 first_mistake
                     ? cJSON_CreateNull()
                     : hint_to_json(&options, best.your_moves.count - game.your_moves.count));
    }
    if (attempt.claim.data) {
        json_add_claim(document, &claim, (enum reveal)attempt.reveal);
    }
    call_reply(call, document);
    json_scope_finish(&scope);
    return true;
}

const struct operation check_cheerbob = {.run = run, .options = check_options};
