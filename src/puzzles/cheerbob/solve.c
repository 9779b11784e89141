/* POST /cheerbob: solving, and each format of its reply. */
#include <stdio.h>

#include "api/check.h"
#include "api/solve.h"
#include "base/buffer.h"
#include "puzzles/cheerbob/explain.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/puzzle.h"
#include "puzzles/cheerbob/read/bodies.h"
#include "puzzles/cheerbob/solver/game.h"
#include "puzzles/cheerbob/solver/search.h"
#include "puzzles/svg.h"

/* Pictures */

#define SIDE 80U /* of a square */
#define BOARD                                                                                      \
    "<path d='M80 0V240M160 0V240M0 80H240M0 160H240' stroke='#cbd5e1' stroke-width='2'/>\n"

static unsigned centre(unsigned row_or_col) {
    return SIDE * row_or_col + SIDE / 2;
}

/* The two players' moves are numbered together, in the order played. */
static void draw_moves(const struct squares *moves, size_t first_number, const char *mark,
                       struct buffer *out) {
    for (size_t i = 0; i < moves->count; i++) {
        buffer_printf(out,
                      "<g transform='translate(%u %u)'>%s<text x='-30' y='-24' font-size='13' "
                      "fill='" SVG_FAINT "'>%zu</text></g>\n",
                      centre(moves->at[i] % 3), centre(moves->at[i] / 3), mark,
                      first_number + 2 * i);
    }
}

/* The empty board, with each square's place on the list. */
static void cheerbob_draw_list(const struct squares *list, struct buffer *out) {
    svg_open(out, 3 * SIDE, 3 * SIDE, "Bob's squares, best first");
    buffer_append_text(out, BOARD);
    for (size_t i = 0; i < list->count; i++) {
        buffer_printf(out, "<text x='%u' y='%u' font-size='32' fill='" SVG_INK "'>%zu</text>\n",
                      centre(list->at[i] % 3), centre(list->at[i] / 3) + 11, i + 1);
    }
    svg_close(out);
}

/* Draws a game that Bob has won as SVG, with each move numbered. */
static void cheerbob_draw(const struct game *game, struct buffer *out) {
    char caption[48];
    snprintf(caption, sizeof caption, "X wins after %zu moves of O", game->your_moves.count);
    svg_open(out, 3 * SIDE, 3 * SIDE, caption);
    unsigned line = line_within(game->bob);
    unsigned first = (unsigned)__builtin_ctz(line);
    unsigned last = 31 - (unsigned)__builtin_clz(line);
    buffer_printf(
        out,
        BOARD "<path d='M%u %uL%u %u' stroke='#fde68a' stroke-width='56' stroke-linecap='round' "
              "opacity='.7'/>\n",
        centre(first % 3), centre(first / 3), centre(last % 3), centre(last / 3));
    draw_moves(&game->bob_moves, 1,
               "<path d='M-16-16 16 16M16-16-16 16' stroke='" SVG_INK
               "' stroke-width='6' stroke-linecap='round'/>",
               out);
    draw_moves(&game->your_moves, 2,
               "<circle r='18' fill='none' stroke='" SVG_ACCENT "' stroke-width='6'/>", out);
    svg_close(out);
}

/* The operation */

#define MAX_TRACED_CASES 10

struct result {
    struct game game;
    const struct cheerbob_case *asked;
    struct buffer tries; /* of `struct try`; none unless a trace was asked for */
};

static bool admit(const struct cases *cases, struct call *call) {
    size_t reveal = REVEAL_ALL;
    size_t traced = 0;
    for (size_t i = 0; i < cases->count; i++) {
        const struct cheerbob_case *item = cases_at(cases, i);
        reveal = min_size(reveal, item->reveal);
        traced += item->with_trace && call->format == FORMAT_JSON;
    }
    reveal_warn_unless_drawn(call, reveal);
    return traced <= MAX_TRACED_CASES ||
           problem_over_limit(&call->problem, "The trace", MAX_TRACED_CASES, "cases", "with_trace");
}

static void keep_try(void *tries, const struct try *try) {
    buffer_append(tries, try, sizeof *try);
}

static void solve(void *item, struct call *call, void *out) {
    const struct cheerbob_case *puzzle = item;
    struct result *result = out;
    bool traced = puzzle->with_trace && call->format == FORMAT_JSON;
    result->asked = puzzle;
    result->tries = (struct buffer){.memory = &call->memory};
    cheerbob_solve_observed(&puzzle->list, &result->game,
                            (struct observer){traced ? keep_try : NULL, &result->tries});
}

static cJSON *try_to_json(const struct squares *list, const struct try *try) {
    static const char *const ends[] = {
        [TRY_BOB_WINS] = "bob_wins",
        [TRY_OWN_LINE] = "own_line",
        [TRY_NO_LINE_LEFT] = "no_line_left",
        [TRY_OUT_OF_MOVES] = "out_of_moves",
    };
    struct game game;
    game_init(&game, list);
    for (size_t i = 0; i < try->moves.count; i++) {
        game_play(&game, try->moves.at[i]);
    }
    cJSON *object = cJSON_CreateObject();
    json_add_count(object, "limit", try->limit);
    json_add(object, "moves", squares_to_json(&game.your_moves));
    json_add(object, "bob", squares_to_json(&game.bob_moves));
    json_add_text(object, "end", ends[try->end]);
    return object;
}

static void add_json(const void *item, cJSON *object) {
    const struct result *result = item;
    json_add(object, "answer", squares_to_json(&result->game.your_moves));
    json_add_game(object, &result->game);
    if (result->asked->with_preferences) {
        json_add(object, "preferences", squares_to_json(&result->game.preferences));
    }
    if (result->tries.length > 0) {
        const struct try *tries = (const void *)result->tries.data;
        cJSON *games =
            json_add(json_add(object, "trace", cJSON_CreateObject()), "games", cJSON_CreateArray());
        for (size_t i = 0; i < result->tries.length / sizeof *tries; i++) {
            cJSON_AddItemToArray(games, try_to_json(&result->game.preferences, &tries[i]));
        }
    }
}

static void print_text(const void *item, struct call *call) {
    squares_print(&((const struct result *)item)->game.your_moves, &call->reply);
}

static void print_explanation(const void *item, struct call *call) {
    cheerbob_explain(&((const struct result *)item)->game, call);
}

static void print_picture(const void *item, struct call *call) {
    const struct result *result = item;
    if (result->asked->reveal == REVEAL_ALL) {
        cheerbob_draw(&result->game, &call->reply);
    } else {
        cheerbob_draw_list(&result->asked->list, &call->reply);
    }
}

static bool run(struct call *call) {
    static const struct solver solver = {
        .body = &cheerbob_format,
        .case_size = sizeof(struct cheerbob_case),
        .result_size = sizeof(struct result),
        .admit = admit,
        .solve = solve,
        .add_json = add_json,
        .printers =
            {
                [FORMAT_TEXT] = {print_text, .between = "\n"},
                [FORMAT_EXPLAIN] = {print_explanation, "\n", .has_heading = true},
                [FORMAT_SVG] = {.print = print_picture},
            },
    };
    return solve_cases(call, &solver, &(struct cheerbob_case){.reveal = REVEAL_ALL});
}

const struct operation solve_cheerbob = {
    .run = run,
    .field = "preferences",
    .field_example = "1,2/3,3/3,1/1,1/2,2/2,3/3,2/2,1/1,3",
    .options = cheerbob_options,
    .formats =
        OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT) | OFFERS(FORMAT_EXPLAIN) | OFFERS(FORMAT_SVG),
    .negotiates = true,
};
