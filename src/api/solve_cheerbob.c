#include "api/game_output.h"
#include "api/operations.h"
#include "api/solve.h"
#include "cheerbob/search.h"
#include "input/cheerbob_input.h"

static bool solve(void *preferences, bool with_grid, struct memory *memory, void *game) {
    (void)with_grid;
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
    static const struct puzzle puzzle = {
        .format = &cheerbob_format,
        .case_size = sizeof(struct squares),
        .result_size = sizeof(struct game),
        .solve = solve,
        .add_json = add_json,
        .print_text = print_text,
        .between_texts = "\n",
    };
    return solve_cases(call, &puzzle);
}

const struct operation solve_cheerbob = {.run = run};
