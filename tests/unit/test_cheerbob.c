#include <string.h>

#include "cheerbob/search.h"
#include "unit.h"

/* The oracle plays out every game on a board of characters, with no pruning. */
struct oracle {
    const uint8_t *list;
    bool own_line_ends_game;
    char board[SQUARES];
    struct squares moves, best;
};

static bool has_line(const char *b, char mark) {
    for (size_t i = 0; i < 3; i++) {
        if ((b[3 * i] == mark && b[3 * i + 1] == mark && b[3 * i + 2] == mark) ||
            (b[i] == mark && b[i + 3] == mark && b[i + 6] == mark)) {
            return true;
        }
    }
    return b[4] == mark && ((b[0] == mark && b[8] == mark) || (b[2] == mark && b[6] == mark));
}

/* It is Bob's turn. NOLINTNEXTLINE(misc-no-recursion) */
static void play_out(struct oracle *oracle) {
    if (oracle->own_line_ends_game && has_line(oracle->board, 'O')) {
        return;
    }
    const uint8_t *pick = oracle->list;
    while (oracle->board[*pick]) {
        pick++;
    }
    oracle->board[*pick] = 'X';
    bool won = has_line(oracle->board, 'X');
    if (won && (oracle->best.count == 0 || oracle->moves.count < oracle->best.count)) {
        oracle->best = oracle->moves;
    }
    for (uint8_t square = 0; square < SQUARES && !won; square++) {
        if (!oracle->board[square]) {
            oracle->board[square] = 'O';
            oracle->moves.at[oracle->moves.count++] = square;
            play_out(oracle);
            oracle->moves.count--;
            oracle->board[square] = 0;
        }
    }
    oracle->board[*pick] = 0;
}

static struct squares oracle_solve(const struct squares *list, bool own_line_ends_game) {
    struct oracle oracle = {.list = list->at, .own_line_ends_game = own_line_ends_game};
    play_out(&oracle);
    return oracle.best;
}

static struct squares nth_list(unsigned index) {
    struct squares list = {SQUARES, {0, 1, 2, 3, 4, 5, 6, 7, 8}};
    for (unsigned i = 0; i < SQUARES; index /= SQUARES - i, i++) {
        uint8_t *other = &list.at[i + index % (SQUARES - i)];
        uint8_t square = *other;
        *other = list.at[i];
        list.at[i] = square;
    }
    return list;
}

static bool are_equal(struct squares a, struct squares b) {
    return a.count == b.count && memcmp(a.at, b.at, a.count) == 0;
}

TEST(every_list) {
    size_t by_length[5] = {0};
    size_t changed_by_own_line = 0;
    for (unsigned index = 0; index < 362880; index++) {
        struct squares list = nth_list(index);
        struct game game;
        cheerbob_solve(&list, &game);
        assert_int_equal(game_state(&game), GAME_BOB_WINS);
        assert_true(are_equal(game.your_moves, oracle_solve(&list, true)));
        by_length[game.your_moves.count]++;
        /* A line of yours takes three moves, so it cannot matter to a game of two. */
        changed_by_own_line +=
            game.your_moves.count > 2 && !are_equal(game.your_moves, oracle_solve(&list, false));
    }
    assert_int_equal(by_length[2], 164352);
    assert_int_equal(by_length[3], 197632);
    assert_int_equal(by_length[4], 896);
    assert_int_equal(changed_by_own_line, 23130);
}

static size_t oracle_moves_to_win(const struct game *game, uint8_t square) {
    struct oracle oracle = {game->preferences.at, true, .moves = {1, {square}}};
    for (size_t i = 0; i < game->bob_moves.count; i++) {
        oracle.board[game->bob_moves.at[i]] = 'X';
    }
    for (size_t i = 0; i < game->your_moves.count; i++) {
        oracle.board[game->your_moves.at[i]] = 'O';
    }
    oracle.board[square] = 'O';
    play_out(&oracle);
    return oracle.best.count;
}

TEST(hints_in_random_games) {
    struct random random = {11};
    size_t endings[4] = {0};
    for (int round = 0; round < 20000; round++) {
        struct squares list = squares_shuffled(&random);
        struct squares mine = squares_shuffled(&random);
        struct game game;
        for (game_init(&game, &list); game_state(&game) == GAME_IN_PLAY;) {
            for (uint8_t square = 0; square < SQUARES; square++) {
                if (game_is_free(&game, square)) {
                    assert_int_equal(cheerbob_moves_to_win(&game, square),
                                     oracle_moves_to_win(&game, square));
                }
            }
            game_play(&game, bob_picks(&mine, game.bob | game.you));
        }
        endings[game_state(&game)]++;
    }
    /* Random play ends 58.5%, 28.8% and 12.7% in these ways. */
    assert_in_range(endings[GAME_BOB_WINS], 11400, 12000);
    assert_in_range(endings[GAME_YOU_WIN], 5500, 6000);
    assert_in_range(endings[GAME_DRAW], 2350, 2750);
}

TEST(of_two_lines_rows_come_before_columns_and_diagonals) {
    assert_int_equal(line_within(0117), 0007);
    assert_int_equal(line_within(0531), 0111);
    assert_int_equal(line_within(0525), 0421);
    assert_int_equal(line_within(0356), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_list),
        cmocka_unit_test(hints_in_random_games),
        cmocka_unit_test(of_two_lines_rows_come_before_columns_and_diagonals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
