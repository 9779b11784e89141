#include "api/grid_output.h"
#include "api/operations.h"
#include "api/solve.h"
#include "input/walkout_input.h"
#include "walkout/walkout.h"

struct result {
    struct walkout_solution solution;
    struct grid grid; /* its cells are freed unless they were asked for */
};

static bool solve(void *item, bool with_grid, struct memory *memory, void *out) {
    struct walkout_case *puzzle = item;
    struct result *result = out;
    result->grid = puzzle->grid;
    bool ok = walkout_solve(&puzzle->grid, memory, puzzle->with_path, &result->solution);
    if (!with_grid) {
        grid_finish(&result->grid, memory);
    }
    return ok;
}

static void add_json(const void *item, cJSON *object) {
    const struct result *result = item;
    json_add_text(object, "answer", result->solution.answer);
    json_add_count(object, "rows", result->grid.rows);
    json_add_count(object, "cols", result->grid.cols);
    if (result->solution.path) {
        json_add_text(object, "path", result->solution.path);
    }
    if (result->grid.words) {
        json_add_grid(object, &result->grid);
    }
}

static void print_text(const void *item, struct buffer *out) {
    const struct result *result = item;
    buffer_append_text(out, result->solution.answer);
    if (result->solution.path) {
        buffer_append_text(out, " ");
        buffer_append_text(out, result->solution.path);
    }
    buffer_append_text(out, "\n");
}

static bool run(struct call *call) {
    static const struct puzzle puzzle = {
        .format = &walkout_format,
        .case_size = sizeof(struct walkout_case),
        .result_size = sizeof(struct result),
        .solve = solve,
        .add_json = add_json,
        .print_text = print_text,
        .between_texts = "",
    };
    return solve_cases(call, &puzzle);
}

const struct operation solve_walkout = {.run = run};
