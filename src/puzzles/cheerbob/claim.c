#include "puzzles/cheerbob/claim.h"

#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/solver/search.h"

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
        claim_say(verdict, "not_moves",
                  "Move %zu is \"%s\", but a move is a row and a column, such as \"1 2\".", number,
                  shown.text);
        return false;
    }
    unsigned square = (unsigned)(3 * (place[0] - 1) + place[1] - 1);
    if (game_state(game) != GAME_IN_PLAY) {
        claim_say(verdict, "illegal_move", "Move %zu comes after the end of the game.", number);
    } else if (place[0] - 1 > 2 || place[1] - 1 > 2) {
        claim_say(verdict, "illegal_move",
                  "Move %zu, \"%s\", is off the board. Rows and columns count from 1 to 3.", number,
                  shown.text);
    } else if (!game_is_free(game, square)) {
        claim_say(verdict, "illegal_move", "Move %zu goes to %s, which %s already taken.", number,
                  square_name(square).text, game->bob >> square & 1 ? "Bob has" : "you have");
        claim_add(verdict, "By then Bob has played %s.", squares_name(&game->bob_moves).text);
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
        claim_say(verdict, "too_long", "Bob wins after %zu moves of yours, but %zu are enough: %s.",
                  game->your_moves.count, length, squares_name(&best.your_moves).text);
    } else if (same < length) {
        claim_say(
            verdict, "tie_break",
            "Bob wins in the fewest moves, but this is not the game that the rule for ties picks. "
            "That one is %s. Of equally short games, each move takes the lowest row and then the "
            "lowest column, so move %zu must be %s and not %s.",
            squares_name(&best.your_moves).text, same + 1,
            square_name(best.your_moves.at[same]).text,
            square_name(game->your_moves.at[same]).text);
    } else {
        claim_say(verdict, NULL, "That is the answer.");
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
        claim_say(verdict, "own_line",
                  "Move %zu gives you %s. That ends the game, and Bob has lost.", moves,
                  line_name(line_within(game->you)));
        break;
    case GAME_BOB_WINS:
        judge_win(game, verdict);
        break;
    default:
        if (moves == 0) {
            claim_say(verdict, "unfinished",
                      "There is no move in it. Every list has a game that Bob wins, in two to four "
                      "moves of yours.");
            break;
        }
        claim_say(verdict, "unfinished",
                  "After %zu move%s of yours Bob has played %s, and has no line of three.%s", moves,
                  plural(moves), squares_name(&game->bob_moves).text,
                  game_state(game) == GAME_DRAW ? " The board is full, so it is a draw." : "");
    }
}
