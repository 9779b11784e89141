#include "puzzles/cheerbob/contest/examiner.h"

#include <inttypes.h>

#include "puzzles/cheerbob/claim.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/read/bodies.h"
#include "puzzles/cheerbob/solver/search.h"

#define MOST_MOVES 4

/* A program's moves as it wrote them, which may be off the board. */
struct moves {
    size_t count;
    uint64_t row[SQUARES], col[SQUARES];
};

static const struct squares *list_of(const struct exam *exam) {
    return &((struct cheerbob_case *)exam->cases.items)->list;
}

static bool solve(struct call *call, struct exam *exam) {
    struct game best;
    if (!cheerbob_read_one(call, &exam->cases)) {
        return false;
    }
    cheerbob_solve(list_of(exam), &best);
    squares_print(&best.your_moves, &exam->key);
    return true;
}

/* There are none if one of them is not two whole numbers. */
static struct moves moves_of(const struct answers *answers) {
    struct moves moves = {0};
    for (; moves.count < min_size(answers->count, SQUARES); moves.count++) {
        const struct span *numbers = answers->at[moves.count].numbers;
        if (!span_to_number(numbers[0], &moves.row[moves.count]) ||
            !span_to_number(numbers[1], &moves.col[moves.count])) {
            return (struct moves){0};
        }
    }
    return moves;
}

/* A 0 shows that they count from it, unless there is a 3 too. */
static bool count_from_zero(const struct moves *moves) {
    bool has_zero = false;
    for (size_t i = 0; i < moves->count; i++) {
        if (moves->row[i] > 2 || moves->col[i] > 2) {
            return false;
        }
        has_zero |= moves->row[i] == 0 || moves->col[i] == 0;
    }
    return has_zero;
}

static struct moves rewritten(struct moves moves, bool swapped, uint64_t added) {
    for (size_t i = 0; i < moves.count; i++) {
        uint64_t row = moves.row[i];
        moves.row[i] = (swapped ? moves.col[i] : row) + added;
        moves.col[i] = (swapped ? row : moves.col[i]) + added;
    }
    return moves;
}

/* Where in `moves` move `index` of `other` is; or their count. */
static size_t place_of(const struct moves *moves, const struct moves *other, size_t index) {
    size_t place = 0;
    while (place < moves->count &&
           (moves->row[place] != other->row[index] || moves->col[place] != other->col[index])) {
        place++;
    }
    return place;
}

static bool has_squares(struct moves moves, const struct moves *right, bool in_order) {
    bool has = moves.count == right->count;
    for (size_t i = 0; has && i < right->count; i++) {
        size_t place = place_of(&moves, right, i);
        has = in_order ? place == i : place < moves.count;
    }
    return has;
}

static bool is_sorted(const struct moves *moves) {
    bool sorted = true;
    for (size_t i = 1; i < moves->count; i++) {
        sorted &= 3 * moves->row[i - 1] + moves->col[i - 1] < 3 * moves->row[i] + moves->col[i];
    }
    return sorted;
}

static struct span first_line(const struct exam *exam) {
    struct span rest =
        span_skip((struct span){exam->output.start + exam->echoed, exam->output.end}, WHITE_SPACE);
    return span_cut(&rest, '\n');
}

/* The moves as a claim: without their labels, and counted from 1. */
static struct span claim_of(const struct exam *exam) {
    struct moves moves = moves_of(&exam->pairing.printed);
    struct buffer text = {.memory = exam->memory};
    moves = rewritten(moves, false, count_from_zero(&moves));
    for (size_t i = 0; i < moves.count; i++) {
        buffer_printf(&text, "%" PRIu64 " %" PRIu64 "\n", moves.row[i], moves.col[i]);
    }
    return moves.count > 0 ? buffer_span(&text) : first_line(exam);
}

/* Returns whether a slip in writing the right moves down accounts for them. Moves that make a
 * sound game could as well come of a faulty search, so then it is less sure. */
static bool blame_notation(struct exam *exam, const struct moves *moves, bool is_sound) {
    struct moves right = moves_of(&exam->right);
    bool swapped = has_squares(rewritten(*moves, true, 0), &right, true);
    bool reordered = has_squares(*moves, &right, false);
    bool from_zero = has_squares(rewritten(*moves, false, 1), &right, true);
    bool both = has_squares(rewritten(*moves, true, 1), &right, true) && count_from_zero(moves);
    struct game best;
    cheerbob_solve(list_of(exam), &best);
    struct phrase answer = squares_name(&best.your_moves);
    if (reordered && is_sound) {
        return false; /* a wrong rule for ties does just that, and the claim gives the order */
    }
    if (reordered && (!swapped || is_sorted(moves))) {
        exam->diagnosis.cause = "order";
        exam_say(
            exam,
            "These are the right squares, in another order%s. Print them in the order in which "
            "you play them: %s.",
            is_sorted(moves) ? ", as if they had been sorted" : "", answer.text);
    } else if (swapped) {
        exam->diagnosis.cause = "swapped";
        exam_say(exam, "It %s the column first. With the row first, these are the right moves: %s.",
                 is_sound || reordered ? "may print" : "prints", answer.text);
    } else if (from_zero || both) {
        exam->diagnosis.cause = "zero_based";
        exam_say(exam, "It %s rows and columns from 0%s. Counted from 1, the moves are right: %s.",
                 count_from_zero(moves) ? "counts" : "may count",
                 from_zero ? "" : ", and puts the column first", answer.text);
    }
    return exam->diagnosis.cause != NULL;
}

/* Whether Bob wins if all of the set `squares` are played in some order.
 * The recursion is four deep at most. NOLINTNEXTLINE(misc-no-recursion) */
static bool wins_in_some_order(struct game game, unsigned squares) {
    bool wins = squares == 0 && game_state(&game) == GAME_BOB_WINS;
    for (unsigned square = 0; square < SQUARES && game_state(&game) == GAME_IN_PLAY; square++) {
        if (squares >> square & 1 && game_is_free(&game, square)) {
            struct game next = game;
            game_play(&next, square);
            wins = wins || wins_in_some_order(next, squares ^ 1U << square);
        }
    }
    return wins;
}

/* Sorting can hide a game that is good, though not the one that the rule for ties picks. */
static bool may_be_sorted(const struct exam *exam, const struct moves *moves) {
    struct game game;
    unsigned squares = 0;
    for (size_t i = 0; i < moves->count && moves->row[i] - 1 < 3 && moves->col[i] - 1 < 3; i++) {
        squares |= 1U << (3 * (moves->row[i] - 1) + moves->col[i] - 1);
    }
    game_init(&game, list_of(exam));
    return moves->count == exam->right.count &&
           (size_t)__builtin_popcount(squares) == moves->count && is_sorted(moves) &&
           wins_in_some_order(game, squares);
}

static bool examine(struct exam *exam) {
    struct moves moves = moves_of(&exam->pairing.printed);
    struct claim_verdict verdict;
    struct game game;
    cheerbob_judge_claim(list_of(exam), claim_of(exam), &game, &verdict);
    bool is_sound = verdict.reason && strcmp(verdict.reason, "tie_break") == 0;
    if (blame_notation(exam, &moves, is_sound && !count_from_zero(&moves))) {
        return true;
    }
    exam->diagnosis.cause = WRONG_ANSWER;
    exam->diagnosis.blamed = 1;
    if (count_from_zero(&moves)) {
        exam_say(exam, "It has a 0, but rows and columns count from 1. With 1 added to each "
                       "number, the moves are still wrong.");
    }
    exam_say(exam, "%s",
             verdict.reason ? verdict.detail
                            : "The moves are right, but each must be only its row, a space and its "
                              "column, on a line of its own.");
    if (game_state(&game) != GAME_BOB_WINS && may_be_sorted(exam, &moves)) {
        exam_say(exam, "The moves may also have been sorted: in another order, they let Bob win.");
    }
    return true;
}

static void add_json(const struct exam *exam, cJSON *object) {
    struct claim_verdict verdict;
    struct game game;
    cheerbob_judge_claim(list_of(exam), claim_of(exam), &game, &verdict);
    cJSON *played = json_add(object, "game", cJSON_CreateObject());
    json_add(played, "moves", squares_to_json(&game.your_moves));
    json_add_game(played, &game);
}

const struct examiner cheerbob_examiner = {
    .example = "{\"input\": \"1 2\\n3 3\\n…\", \"output\": \"1 1\\n2 2\\n2 3\\n\"}",
    .width = 2,
    .unit = "move",
    .most_lines = MOST_MOVES,
    .solve = solve,
    .examine = examine,
    .add_json = add_json,
};
