#include "puzzles/cheerbob/check.h"

#include "api/call.h"
#include "base/clock.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/puzzle.h"
#include "puzzles/cheerbob/read/bodies.h"
#include "puzzles/cheerbob/solver/search.h"

/* Claims */

#define GAPS WHITE_SPACE ",;()[]"

/* Takes the next move off the claim and plays it. Fails, with the verdict set, if it is no move. */
static bool play_next(struct game *game, struct span *rest, struct claim_verdict *verdict) {
    size_t number = game->your_moves.count + 1;
    struct span words[2];
    uint64_t place[2] = {0, 0};
    for (size_t i = 0; i < 2; i++) {
        words[i] = span_take_word(rest, GAPS);
    }
    struct span both = {words[0].start, words[!span_is_empty(words[1])].end};
    struct excerpt shown = excerpt(both);
    if (!span_to_number(words[0], &place[0]) || !span_to_number(words[1], &place[1])) {
        verdict_set(verdict, "not_moves",
                    "Move %zu is \"%s\", but a move is a row and a column, such as \"1 2\".",
                    number, shown.text);
        return false;
    }
    unsigned square = (unsigned)(3 * (place[0] - 1) + place[1] - 1);
    if (game_state(game) != GAME_IN_PLAY) {
        verdict_set(verdict, "illegal_move", "Move %zu comes after the end of the game.", number);
    } else if (place[0] - 1 > 2 || place[1] - 1 > 2) {
        verdict_set(verdict, "illegal_move",
                    "Move %zu, \"%s\", is off the board. Rows and columns count from 1 to 3.",
                    number, shown.text);
    } else if (!game_is_free(game, square)) {
        verdict_set(verdict, "illegal_move", "Move %zu goes to %s, which %s already taken.", number,
                    square_name(square).text, game->bob >> square & 1 ? "Bob has" : "you have");
        verdict_append(verdict, "By then Bob has played %s.", squares_name(&game->bob_moves).text);
    } else {
        game_play(game, square);
        return true;
    }
    return false;
}

static void judge_win(const struct game *game, struct claim_verdict *verdict) {
    struct game best;
    cheerbob_solve(&game->preferences, &best);
    size_t length = best.your_moves.count;
    size_t same = 0;
    while (same < length && game->your_moves.at[same] == best.your_moves.at[same]) {
        same++;
    }
    if (game->your_moves.count > length) {
        verdict_set(verdict, "too_long",
                    "Bob wins after %zu moves of yours, but %zu are enough: %s.",
                    game->your_moves.count, length, squares_name(&best.your_moves).text);
    } else if (same < length) {
        verdict_set(
            verdict, "tie_break",
            "Bob wins in the fewest moves, but this is not the game that the rule for ties picks. "
            "That one is %s. Of equally short games, each move takes the lowest row and then the "
            "lowest column, so move %zu must be %s and not %s.",
            squares_name(&best.your_moves).text, same + 1,
            square_name(best.your_moves.at[same]).text,
            square_name(game->your_moves.at[same]).text);
    } else {
        verdict_set(verdict, NULL, "That is the answer.");
    }
}

void cheerbob_judge_claim(const struct squares *preferences, struct span claim, struct game *game,
                          struct claim_verdict *verdict) {
    game_init(game, preferences);
    /* Once you have a line, that is the fault, whatever follows. */
    while (!span_is_empty(span_skip(claim, GAPS)) && game_state(game) != GAME_YOU_WIN) {
        if (!play_next(game, &claim, verdict)) {
            return;
        }
    }
    size_t moves = game->your_moves.count;
    switch (game_state(game)) {
    case GAME_YOU_WIN:
        verdict_set(verdict, "own_line",
                    "Move %zu gives you %s. That ends the game, and Bob has lost.", moves,
                    line_name(line_within(game->you)));
        break;
    case GAME_BOB_WINS:
        judge_win(game, verdict);
        break;
    default:
        if (moves == 0) {
            verdict_set(
                verdict, "unfinished",
                "There is no move in it. Every list has a game that Bob wins, in two to four "
                "moves of yours.");
            break;
        }
        verdict_set(verdict, "unfinished",
                    "After %zu move%s of yours Bob has played %s, and has no line of three.%s",
                    moves, plural(moves), squares_name(&game->bob_moves).text,
                    game_state(game) == GAME_DRAW ? " The board is full, so it is a draw." : "");
    }
}

/* The operation */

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
    if (!call_read_query(call, &attempt) || !call_read(call, &cheerbob_attempt_format, &attempt)) {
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
