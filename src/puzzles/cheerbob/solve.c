#include "api/solve.h"
#include "puzzles/cheerbob/operations.h"
#include "puzzles/cheerbob/output.h"
#include "puzzles/cheerbob/read/bodies.h"
#include "puzzles/cheerbob/solver/search.h"

static bool solve(void *preferences, struct memory *memory, void *game) {
    (void)memory;
    cheerbob_solve(preferences, game);
    return true;
}

static void add_json(const void *result, cJSON *object) {
    const struct game *game = result;
    json_add(object, "answer", squares_to_json(&game->your_moves));
    json_add_game(object, game);
}

static void print_text(const void *result, struct buffer *out) {
    const struct game *game = result;
    squares_print(&game->your_moves, out);
}

static bool run(struct call *call) {
    static const struct solver solver = {
        .body = &cheerbob_format,
        .case_size = sizeof(struct squares),
        .result_size = sizeof(struct game),
        .solve = solve,
        .add_json = add_json,
        .printers = {[FORMAT_TEXT] = {print_text, "\n"}},
    };
    return solve_cases(call, &solver, &(struct squares){0});
}

const struct operation solve_cheerbob = {
    .run = run,
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT),
    .negotiates = true,
};
