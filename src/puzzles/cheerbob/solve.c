#include "api/solve.h"
#include "api/check.h"
#include "puzzles/cheerbob/explain.h"
#include "puzzles/cheerbob/operations.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/picture.h"
#include "puzzles/cheerbob/read/bodies.h"
#include "puzzles/cheerbob/solver/search.h"

#define MOST_TRACED_CASES 10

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
    return traced <= MOST_TRACED_CASES ||
           problem_over_limit(&call->problem, "The trace", MOST_TRACED_CASES, "cases",
                              "with_trace");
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
    cheerbob_solve_watched(&puzzle->list, &result->game,
                           (struct watcher){traced ? keep_try : NULL, &result->tries});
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
                [FORMAT_EXPLAIN] = {print_explanation, "\n", .is_headed = true},
                [FORMAT_SVG] = {.print = print_picture},
            },
    };
    return solve_cases(call, &solver, &(struct cheerbob_case){.reveal = REVEAL_ALL});
}

static const struct query_option options[] = {
    {"with_preferences", QUERY_FLAG, .offset = offsetof(struct cheerbob_case, with_preferences)},
    {"with_trace", QUERY_FLAG, .offset = offsetof(struct cheerbob_case, with_trace)},
    {"reveal", QUERY_CHOICE, offsetof(struct cheerbob_case, reveal), .choices = reveal_names},
    {0},
};

const struct operation solve_cheerbob = {
    .run = run,
    .field = "preferences",
    .field_example = "1,2/3,3/3,1/1,1/2,2/2,3/3,2/2,1/1,3",
    .options = options,
    .formats =
        OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT) | OFFERS(FORMAT_EXPLAIN) | OFFERS(FORMAT_SVG),
    .negotiates = true,
};
