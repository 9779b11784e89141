#include "puzzles/cheerbob/contest/traits.h"

#include "base/util.h"
#include "puzzles/cheerbob/solver/search.h"

/* Other rules for choosing among equally short games. */
enum {
    BY_COLUMNS,
    LAST_FOUND,
    BY_SORTED_MOVES,
    BY_LAST_MOVE_FIRST,
    RIVAL_RULES
};

/* Plays out every game that is no longer than the best, as if a line of yours did not end it. */
struct survey {
    struct traits *traits;
    struct game best;
    struct squares moves;
    bool past_best; /* whether the search has come by the best game yet */
    struct {
        unsigned key;
        struct squares moves;
    } rivals[RIVAL_RULES];
};

/* Your first line in a game: the squares, and the move that made it. Zero if there is none. */
struct own_line {
    unsigned squares;
    unsigned move;
};

static void add(struct traits *traits, enum trait_kind kind, unsigned value) {
    uint16_t trait = (uint16_t)((kind * 3 + traits->length - 2) * TRAIT_VALUES + value);
    for (size_t i = 0; i < traits->count; i++) {
        if (traits->at[i] == trait) {
            return;
        }
    }
    if (traits->count < ARRAY_SIZE(traits->at)) {
        traits->at[traits->count++] = trait;
    }
}

/* The rule prefers the game with the lower key. */
static unsigned key_by(unsigned rule, const struct squares *moves) {
    unsigned key = 0;
    for (size_t i = 0; i < moves->count; i++) {
        unsigned square = moves->at[rule == BY_LAST_MOVE_FIRST ? moves->count - 1 - i : i];
        key = rule == BY_SORTED_MOVES ? key - (256U >> square)
              : rule == BY_COLUMNS    ? 9 * key + square % 3 * 3 + square / 3
              : rule == LAST_FOUND    ? 9 * key + 8 - square
                                      : 9 * key + square;
    }
    return key;
}

static unsigned index_of_line(unsigned squares) {
    unsigned index = 0;
    while (line_squares(index) != squares) {
        index++;
    }
    return index;
}

static void note_win(struct survey *survey, struct own_line own) {
    const struct squares *moves = &survey->moves;
    if (own.squares) {
        if (moves->count < survey->traits->length || !survey->past_best) {
            add(survey->traits, TRAIT_OWN_LINE,
                index_of_line(own.squares) + LINES * (own.move + 5 * (unsigned)moves->count));
        }
        return;
    }
    for (unsigned rule = 0; rule < RIVAL_RULES; rule++) {
        unsigned key = key_by(rule, moves);
        if (!survey->past_best || key < survey->rivals[rule].key) {
            survey->rivals[rule].key = key;
            survey->rivals[rule].moves = *moves;
        }
    }
    survey->past_best = true;
}

/* It is your turn. The recursion is four deep at most. NOLINTNEXTLINE(misc-no-recursion) */
static void play_out(struct survey *survey, unsigned bob, unsigned you, struct own_line own) {
    struct squares *moves = &survey->moves;
    for (unsigned free = ~(bob | you) & 0777; free; free &= free - 1) {
        unsigned square = (unsigned)__builtin_ctz(free);
        unsigned yours = you | 1U << square;
        unsigned his = bob | 1U << bob_picks(&survey->best.preferences, bob | yours);
        moves->at[moves->count++] = (uint8_t)square;
        struct own_line first =
            own.squares ? own : (struct own_line){line_within(yours), (unsigned)moves->count};
        if (line_within(his)) {
            note_win(survey, first);
        } else if (moves->count < survey->traits->length) {
            play_out(survey, his, yours, first);
        }
        moves->count--;
    }
}

static size_t length_of_first_win(const struct squares *list) {
    struct game game;
    for (game_init(&game, list); game_state(&game) == GAME_IN_PLAY;) {
        unsigned square = 0;
        while (!game_is_free(&game, square) || !cheerbob_moves_to_win(&game, square)) {
            square++;
        }
        game_play(&game, square);
    }
    return game.your_moves.count;
}

static void describe_best(struct traits *traits, const struct game *best) {
    unsigned lines = 0;
    unsigned ranks = 0;
    for (unsigned i = 0; i < SQUARES; i++) {
        lines |= (unsigned)(i < LINES && (best->bob & line_squares(i)) == line_squares(i)) << i;
        ranks |= (best->bob >> best->preferences.at[i] & 1) << i;
    }
    add(traits, TRAIT_BOBS_LINE, lines);
    add(traits, TRAIT_RANKS_TAKEN, ranks);
    unsigned blocks = 0;
    unsigned taken = 0;
    for (unsigned i = 0; i < traits->length; i++) {
        unsigned square = best->your_moves.at[i];
        taken |= 1U << best->bob_moves.at[i];
        blocks |= (unsigned)(bob_picks(&best->preferences, taken) == square) << i;
        taken |= 1U << square;
        add(traits, TRAIT_MOVE, SQUARES * i + square);
    }
    add(traits, TRAIT_BLOCKS, blocks);
}

struct traits traits_of(const struct squares *list) {
    struct traits traits = {.list = *list};
    struct survey survey = {.traits = &traits};
    cheerbob_solve(list, &survey.best);
    traits.length = (uint8_t)survey.best.your_moves.count;
    describe_best(&traits, &survey.best);
    add(&traits, TRAIT_FIRST_FOUND, (unsigned)length_of_first_win(list));
    play_out(&survey, 1U << list->at[0], 0, (struct own_line){0, 0});
    for (unsigned rule = 0; rule < RIVAL_RULES; rule++) {
        unsigned same = 0;
        while (same < traits.length &&
               survey.rivals[rule].moves.at[same] == survey.best.your_moves.at[same]) {
            same++;
        }
        add(&traits, TRAIT_TIE, RIVAL_RULES * same + rule);
    }
    return traits;
}
