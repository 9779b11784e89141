#include <string.h>

#include "puzzles/cheerbob/solver/search.h"
#include "unit.h"

/* The oracle plays out every game, with no pruning. */
struct oracle {
    const uint8_t *list;
    bool own_line_ends_game;
    struct squares moves, best;
};

static bool has_line[1 << SQUARES]; /* by set of squares */

static int find_lines(void **state) {
    (void)state;
    for (unsigned set = 0; set < 1 << SQUARES; set++) {
        unsigned rows[3] = {0}, cols[3] = {0}, falling = 0, rising = 0;
        for (unsigned square = 0; square < SQUARES; square++) {
            unsigned row = square / 3, col = square % 3, taken = set >> square & 1;
            rows[row] += taken;
            cols[col] += taken;
            falling += taken && row == col;
            rising += taken && row + col == 2;
            has_line[set] |= rows[row] == 3 || cols[col] == 3 || falling == 3 || rising == 3;
        }
    }
    return 0;
}

/* It is Bob's turn. NOLINTNEXTLINE(misc-no-recursion) */
static void play_out(struct oracle *oracle, unsigned bob, unsigned you) {
    if (oracle->own_line_ends_game && has_line[you]) {
        return;
    }
    const uint8_t *pick = oracle->list;
    while ((bob | you) >> *pick & 1) {
        pick++;
    }
    bob |= 1U << *pick;
    bool won = has_line[bob];
    if (won && (oracle->best.count == 0 || oracle->moves.count < oracle->best.count)) {
        oracle->best = oracle->moves;
    }
    for (unsigned free = won ? 0 : 0777 & ~(bob | you); free; free &= free - 1) {
        oracle->moves.at[oracle->moves.count++] = (uint8_t)__builtin_ctz(free);
        play_out(oracle, bob, you | (free & -free));
        oracle->moves.count--;
    }
}

static struct squares oracle_solve(const struct squares *list, bool own_line_ends_game) {
    struct oracle oracle = {.list = list->at, .own_line_ends_game = own_line_ends_game};
    play_out(&oracle, 0, 0);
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
    play_out(&oracle, game->bob, game->you | 1U << square);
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
    return cmocka_run_group_tests(tests, find_lines, NULL);
}
