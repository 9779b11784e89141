#include "puzzles/cheerbob/explain.h"

#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/solver/search.h"

/* How many moves the whole game takes at best if you take `square` now; 0 if Bob then cannot
 * win. */
static size_t length_through(const struct game *game, unsigned square) {
    size_t moves = cheerbob_moves_to_win(game, square);
    return moves ? game->your_moves.count + moves : 0;
}

static void draw_ranks(const struct squares *list, struct buffer *out) {
    for (unsigned square = 0; square < SQUARES; square++) {
        const uint8_t *place = memchr(list->at, (int)square, SQUARES);
        buffer_printf(out, "%s%td%s", square % 3 ? " " : "    ", place - list->at + 1,
                      square % 3 == 2 ? "\n" : "");
    }
}

static void draw_options_row(const struct game *game, unsigned row, struct call *call) {
    for (unsigned square = 3 * row; square < 3 * row + 3; square++) {
        bool is_free = game_is_free(game, square);
        buffer_printf(&call->reply, " %s%c%s", is_free ? STYLE(call, "36") : "",
                      is_free ? "-1234"[length_through(game, square)] : game_mark(game, square),
                      STYLE(call, "0"));
    }
}

/* The squares in the set `fresh` stand out. */
static void draw_board_row(const struct game *game, unsigned row, unsigned fresh,
                           struct call *call) {
    for (unsigned square = 3 * row; square < 3 * row + 3; square++) {
        buffer_printf(&call->reply, " %s%c%s", fresh >> square & 1 ? STYLE(call, "1;32") : "",
                      game_mark(game, square), STYLE(call, "0"));
    }
}

/* On the left what each free square leads to, and on the right the board after both have moved. */
static void draw_turn(const struct game *before, const struct game *after, struct call *call) {
    unsigned fresh = (after->bob | after->you) & ~(before->bob | before->you);
    for (unsigned row = 0; row < 3; row++) {
        buffer_append_text(&call->reply, "   ");
        draw_options_row(before, row, call);
        buffer_append_text(&call->reply, row == 1 ? "   -> " : "      ");
        draw_board_row(after, row, fresh, call);
        buffer_append_text(&call->reply, "\n");
    }
}

static void tell_why_not(const struct game *game, unsigned square, struct buffer *out) {
    size_t length = length_through(game, square);
    unsigned own = line_within(game->you | 1U << square);
    buffer_printf(out, "    Not %s: ", square_name(square).text);
    if (own) {
        buffer_printf(out, "that gives you %s, and ends the game.\n", line_name(own));
    } else if (length == 0) {
        buffer_append_text(out, "Bob could then no longer win.\n");
    } else {
        buffer_printf(out, "the game would then take %zu moves.\n", length);
    }
}

static void tell_turn(struct game *game, unsigned square, struct call *call) {
    const struct game before = *game;
    struct buffer *out = &call->reply;
    game_play(game, square);
    buffer_printf(out, "\n%sMove %zu.%s You take %s, and Bob takes %s.\n\n", STYLE(call, "1"),
                  game->your_moves.count, STYLE(call, "0"), square_name(square).text,
                  square_name(game->bob_moves.at[game->bob_moves.count - 1]).text);
    draw_turn(&before, game, call);
    const char *gap = "\n";
    for (unsigned earlier = 0; earlier < square; earlier++) {
        if (game_is_free(&before, earlier)) {
            buffer_append_text(out, gap);
            tell_why_not(&before, earlier, out);
            gap = "";
        }
    }
}

void cheerbob_explain(const struct game *best, struct call *call) {
    struct buffer *out = &call->reply;
    size_t length = best->your_moves.count;
    struct game game;
    game_init(&game, &best->preferences);
    buffer_printf(out,
                  "Cheer Up Bob.\nThe answer is %s%s%s.\n\n"
                  "Bob is X, and always takes the free square that he ranks best:\n\n",
                  STYLE(call, "1"), squares_name(&best->your_moves).text, STYLE(call, "0"));
    draw_ranks(&best->preferences, out);
    buffer_append_text(out, "\n");
    buffer_paragraph(
        out, "",
        "He opens on (row,column) %s. Before each of your moves, a number on a free square "
        "is how many moves you make in the shortest game that he wins if you go there, "
        "and - means that he then cannot win. You take the lowest number, and of equal "
        "ones the first in reading order.",
        square_name(game.bob_moves.at[0]).text);
    for (size_t i = 0; i < length; i++) {
        tell_turn(&game, best->your_moves.at[i], call);
    }
    buffer_append_text(out, "\n");
    if (length == 2) {
        buffer_paragraph(out, "", "Bob has %s. No game is shorter, because he needs three squares.",
                         line_name(line_within(best->bob)));
    } else {
        buffer_paragraph(
            out, "",
            "Bob has %s. No game is shorter: the first board has no number below %zu, "
            "because whichever %zu moves you make, either he has no line yet or you have one.",
            line_name(line_within(best->bob)), length, length - 1);
    }
}
