#include "api/solve.h"
#include "puzzles/cheerbob/explain.h"
#include "puzzles/cheerbob/operations.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/read/bodies.h"
#include "puzzles/cheerbob/solver/search.h"

static bool solve(void *preferences, struct call *call, void *game) {
    (void)call;
    cheerbob_solve(preferences, game);
    return true;
}

static void add_json(const void *result, cJSON *object) {
    const struct game *game = result;
    json_add(object, "answer", squares_to_json(&game->your_moves));
    json_add_game(object, game);
}

static void print_text(const void *result, struct call *call) {
    const struct game *game = result;
    squares_print(&game->your_moves, &call->reply);
}

static void print_explanation(const void *game, struct call *call) {
    cheerbob_explain(game, call);
}

static bool run(struct call *call) {
    static const struct solver solver = {
        .body = &cheerbob_format,
        .case_size = sizeof(struct squares),
        .result_size = sizeof(struct game),
        .solve = solve,
        .add_json = add_json,
        .printers = {[FORMAT_TEXT] = {print_text, "\n"},
                     [FORMAT_EXPLAIN] = {print_explanation, "\n", .is_headed = true}},
    };
    return solve_cases(call, &solver, &(struct squares){0});
}

const struct operation solve_cheerbob = {
    .run = run,
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT) | OFFERS(FORMAT_EXPLAIN),
    .negotiates = true,
};
